"""What must come out the same on SQLite and PostgreSQL, and moving between the two."""

import json

import psycopg
import pytest
from sqlalchemy import select

from promptgrove.core.errors import ConflictError, InputError
from promptgrove.db.tables import all_tables
from promptgrove.llm.keys import KeyStore
from promptgrove.workspace.backups import back_up, restore
from promptgrove.workspace.folder import open_workspace
from promptgrove.workspace.settings import Settings
from support.arena import play
from support.postgres import new_database
from support.product import ok
from support.provider import Answer, FakeProvider, last_message
from support.site import BOTH, echo_rows, on

ROWS = [
    ("q", "a", "kind"),
    ("yes", "yes", "plain"),
    ("100% 东京 Café", "no", "odd"),
    ("broken", "no", "odd"),
    ("nul", "nul\ufffd", "plain"),
]
ROLES = {"inputs": ["q"], "expected": "a", "category": "kind"}


def contents(workspace):
    with workspace.db.read() as session:
        return {
            table.name: session.connection()
            .execute(select(table).order_by(*table.primary_key))
            .all()
            for table in all_tables().sorted_tables
        }


@on(*BOTH)
def test_the_table_its_labels_and_an_optimization(site):
    special = {"broken": Answer("Too long", status=400), "nul": "nul\0"}
    site.answer = lambda body: special.get(last_message(body), last_message(body))
    with site.serving() as (product, _):
        dataset = product.dataset(*ROWS, roles=ROLES)
        product.evaluator(dataset)
        first, second = product.version(dataset), product.version(dataset, "{{q}}!")
        assert [product.run(v)["status"] for v in (first, second)] == ["completed"] * 2
        product.label(product.cells(dataset, first)[0], thumb="down", note="Terse")

        assert product.positions(dataset, first, show="errors") == [3]
        assert product.positions(dataset, first, show="disagrees") == [1]
        assert product.positions(dataset, first, category="odd") == [2, 3]
        assert product.positions(dataset, first, second, show="regressed") == [1, 4]
        for text in ("%", "东京", "CAFÉ"):
            assert product.positions(dataset, first, text=text) == [2], text
        exported = product.http.get(f"/datasets/{dataset}/export.jsonl", params={"versions": first})
        lines = exported.text.splitlines()
        assert len(lines) == 4 and "Terse" in lines[0]
        assert "100% 东京 Café" in json.dumps(json.loads(lines[1]), ensure_ascii=False)
        ok(product.http.delete(f"/datasets/{dataset}"))

        world = FakeProvider()
        _, rows = play(world, rows=120)
        site.answer = world.respond
        dataset = product.dataset(*rows, roles={"inputs": ["q"], "expected": "a"})
        product.evaluator(dataset, name="again")
        options = {"reflection_model": product.model("reflect"), "max_calls": 400}
        new = {"versions": [product.version(dataset, system="Route it.")], "options": options}
        started = ok(product.http.post(f"/datasets/{dataset}/optimizations", json=new))
        assert product.finish(started["job"])["status"] == "completed"
        view = ok(product.http.get(f"/optimizations/{started['id']}"))
        assert view["test"]["rows"] == 30 and len(view["candidates"]) > 1
        ok(product.http.get(f"/optimizations/{started['id']}/grid"))


@on(*BOTH)
def test_a_backup_taken_during_a_run_is_whole_and_resumes(site, tmp_path):
    (site.home / "evaluations" / "mine.py").write_text("def evaluate(*_): return 1\n")
    KeyStore(site.home).set("openai", "sk-not-for-backups")
    file = site.project.write(echo_rows(300), model=site.project.model(max_concurrency=8))
    site.hold_after(100)
    command = site.start("eval", file)
    site.wait_until_held()
    site.hold_after(250)
    back_up(site.workspace, tmp_path / "backup")
    site.release()
    assert command.wait() == 0

    with open_workspace(Settings(home=tmp_path / "backup", database_url=None)) as backup:
        saved = contents(backup)
    assert {score.output_id for score in saved["score"]} <= {row.id for row in saved["output"]}
    assert len(saved["output"]) <= len(saved["call"]) < 300
    assert (tmp_path / "backup" / "evaluations" / "mine.py").exists()
    assert not (tmp_path / "backup" / "keys.json").exists()

    elsewhere = {"PROMPTGROVE_HOME": str(tmp_path / "new")}
    elsewhere["PROMPTGROVE_DATABASE_URL"] = (site.url and new_database()) or ""
    assert site.run("restore", tmp_path / "backup", **elsewhere).code == 0
    assert site.run("eval", file, "--json", **elsewhere).json["scored"] == 300
    assert len(site.provider.requests) == 300 + 300 - len(saved["call"])


@on("postgresql")
def test_everything_survives_a_trip_through_the_other_database(site, tmp_path):
    assert site.run("eval", site.project.write(ROWS)).code == 0
    assert site.run("backup", tmp_path / "backup").code == 0

    with open_workspace(Settings(home=tmp_path / "new", database_url=new_database())) as restored:
        restore(restored, tmp_path / "backup")
        assert contents(restored) == contents(site.workspace)
        with pytest.raises(ConflictError, match="not empty"):
            restore(restored, tmp_path / "backup")
        with pytest.raises(InputError, match="already exists"):
            back_up(restored, tmp_path / "backup")
        with pytest.raises(InputError, match="not a backup"):
            restore(restored, tmp_path)


@on("postgresql")
def test_a_role_that_was_granted_the_tables_still_sees_no_row(site):
    with psycopg.connect(site.url) as connection:
        connection.execute("INSERT INTO worker VALUES ('one', now())")
        connection.execute("CREATE ROLE visitor")
        connection.execute("GRANT SELECT ON ALL TABLES IN SCHEMA public TO visitor")
        connection.execute("SET ROLE visitor")
        assert connection.execute("SELECT * FROM worker").fetchall() == []
        connection.rollback()
