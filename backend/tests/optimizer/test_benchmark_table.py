import json

from benchmarks.real_model.table import print_tables


def test_a_difference_takes_in_every_seed_and_counts_a_row_once(tmp_path, capsys):
    runs = {
        ("ours200", 0): [1, 1, 1, 1],
        ("ours200", 1): [1, 1, 0, 0],
        ("gepa400", 0): [1, 1, 0, 0],
    }
    for (method, seed), scores in runs.items():
        run = {"task": "desk", "method": method, "seed": seed, "side": "test", "spent": {}}
        run |= {"score": sum(scores) / 4, "tokens_a_call": 10}
        run["rows"] = [{"score": score} for score in scores]
        (tmp_path / f"{method}-{seed}.run.json").write_text(json.dumps(run))
    print_tables(tmp_path)
    shown = capsys.readouterr().out
    assert "ours200 on desk, by seed: 100.0, 50.0" in shown
    assert "ours200 less gepa400: +25.0 points" in shown and "on 4 rows of desk" in shown
