from support.optimizing import prepare
from support.product import ok


def test_a_run_keeps_its_rows_and_the_next_one_tells_of_edited_test_rows(product):
    bench = prepare(product, rows=80)
    first = bench.optimize(max_calls=160, test_rows=20)
    before = [bench.get(first, path) for path in ("/grid", f"/candidates/{first['best_id']}")]
    search, test = (product.positions(bench.dataset, side=side) for side in ("search", "test"))
    edit = {
        "change": [{"position": at, "cells": {"a": "other"}} for at in (*search[2:], *test[1:3])],
        "delete": [*search[:2], test[0]],
    }
    ok(product.http.post(f"/datasets/{bench.dataset}/edits", json=edit))
    assert [
        bench.get(first, path) for path in ("/grid", f"/candidates/{first['best_id']}")
    ] == before
    assert bench.get(first)["test"] == first["test"]

    second = bench.optimize(max_calls=160, test_rows=20)
    assert [(run["test"]["revision"], run["test"]["rows"]) for run in (first, second)] == [
        (1, 20),
        (2, 19),
    ]
    assert second["search_rows"] == len(search) - 2
    assert "2 rows were edited and 1 row was deleted" in " ".join(second["test"]["caveats"])


def test_added_budget_never_searches_on_answers_that_were_corrected(product):
    bench = prepare(product, rows=60)
    first = bench.optimize(max_calls=100, test_rows=10)
    search = product.positions(bench.dataset, side="search")
    edit = {"change": [{"position": at, "cells": {"a": "corrected"}} for at in search]}
    ok(product.http.post(f"/datasets/{bench.dataset}/edits", json=edit))
    before = len(bench.calls("reflect"))

    more = product.http.post(f"/optimizations/{first['id']}/extend", json={"max_calls": 220})
    second = bench.finish(ok(more))
    assert second["id"] != first["id"] and bench.get(first)["test"] == first["test"]
    assert second["options"]["max_calls"] == 220 - first["job"]["spend"]["task_calls"]
    assert "corrected" in str(bench.calls("reflect")[before])
