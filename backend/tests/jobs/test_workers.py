"""Each process sends a key of its own, so the provider knows who asked for what."""

import time
from collections import Counter
from datetime import timedelta

import pytest
from sqlalchemy import update

from promptgrove.db.tables.base import now
from promptgrove.db.tables.jobs import Shard
from promptgrove.db.tables.results import Output
from promptgrove.jobs.service import stop_job
from support.product import ok
from support.server import wait_until
from support.site import echo_rows, on

ROWS = 1600  # four shards, of which a command takes three at once


def experiment(site, rows=None, **settings):
    model = site.project.model(api_key_env="WHO", **settings)
    return site.project.write(rows or echo_rows(ROWS), model=model)


def calls_by(site):
    return Counter(r.headers["Authorization"].split()[1] for r in list(site.provider.requests))


def start_held(site, file, *callers):
    site.hold_after(len(site.provider.requests))
    before = calls_by(site)
    command = site.start("eval", file, "--json", WHO="command")
    wait_until(lambda: set(calls_by(site) - before) >= set(callers))
    return command


@on("postgresql")
@pytest.mark.parametrize("folder", ["home", "elsewhere"])
def test_two_workers_finish_a_run_although_one_is_killed(site, folder):
    # One worker takes two shards at most, which leaves some for the other.
    site.worker(WHO="survivor")
    victim = site.worker(site.project.folder / folder, WHO="victim")
    command = start_held(site, experiment(site, echo_rows(2600)), "survivor", "victim")

    victim.kill()
    victim.wait()
    if folder == "elsewhere":  # known dead only by its silence, which this brings forward
        with site.workspace.db.write() as session:
            session.connection().execute(update(Shard).values(heartbeat_at=now() - timedelta(1)))
    site.release()

    assert command.wait() == 0, command.stderr.read()
    assert '"scored":2600' in command.stdout.read()
    job, calls = site.job(), calls_by(site)
    assert (job.done, job.total, job.spend["task_calls"]) == (2600, 2600, 2600)
    assert calls["command"] + calls["survivor"] == 2600
    assert calls["survivor"] >= 100
    assert len(site.stored(Output.id)) == 2600
    assert site.stored(Shard) == []


@on("postgresql")
def test_stopping_a_shared_run_stops_its_workers_and_loses_no_reply(site):
    site.worker(WHO="helper")
    file = experiment(site)
    command = start_held(site, file, "command", "helper")

    stop_job(site.workspace, site.job().id)
    time.sleep(0.5)  # for both processes to notice
    site.release()

    assert command.wait() == 1
    job = site.job()
    assert job.status == "stopped"
    assert job.spend["task_calls"] == len(site.provider.requests) < ROWS
    assert site.run("eval", file, "--json", WHO="command").json["scored"] == ROWS
    assert site.job().spend["task_calls"] == len(site.provider.requests) == ROWS


def test_a_worker_without_the_key_gives_its_shards_back(site):
    worker = site.worker()
    command = start_held(site, experiment(site), "command")
    assert "WHO, which is not set" in worker.stderr.readline()
    site.release()

    assert command.wait() == 0
    assert calls_by(site) == {"command": ROWS}


def test_a_cap_on_calls_in_flight_keeps_a_run_in_one_process(site):
    site.worker(WHO="helper")
    assert site.run("eval", experiment(site, max_concurrency=20), WHO="command").code == 0
    assert calls_by(site) == {"command": ROWS}


@on("postgresql")
def test_a_call_that_two_processes_both_paid_for_is_counted_twice(site):
    site.worker(WHO="helper")
    rows = [("q", "a", "n"), *((f"row {n % 10}", f"row {n % 10}", n) for n in range(ROWS))]
    command = start_held(site, experiment(site, rows), "command", "helper")
    site.release()

    assert command.wait() == 0, command.stderr.read()
    assert site.job().spend["task_calls"] == len(site.provider.requests) > 10


@on("postgresql")
def test_a_worker_takes_over_the_job_of_a_killed_server(site):
    site.hold_after(5)
    with site.serving() as (product, server):
        version = product.version(product.dataset(*echo_rows(50)))
        ok(product.http.post(f"/versions/{version}/run"))
        wait_until(lambda: len(site.recorded()) == 5)
        worker = site.worker()
        server.kill()

    wait_until(lambda: site.job().status == "completed")
    assert sorted(site.recorded()) == sorted(site.asked())
    worker.terminate()
    assert worker.wait() == 0
