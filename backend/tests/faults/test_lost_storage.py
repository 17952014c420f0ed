import resource
import time
from contextlib import contextmanager

import pytest

from support.postgres import outage
from support.product import ok, refusal
from support.provider import Answer, last_message
from support.server import wait_until
from support.site import BOTH, echo_rows, on

IN_FLIGHT = 8
ROWS = 400


@contextmanager
def storage_lost(site, process):
    """PostgreSQL goes away. On SQLite, every write to a file fails, as on a full disk."""
    if site.url:
        with outage(site.url):
            yield
        return
    if not hasattr(resource, "prlimit"):
        pytest.skip("Only Linux can limit the files of a running process.")
    before = resource.prlimit(process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (0, before[1]))
    yield
    if process.poll() is None:
        resource.prlimit(process.pid, resource.RLIMIT_FSIZE, before)


def held_with_all_replies_recorded(site):
    wait_until(lambda: len(site.recorded()) == 30)
    wait_until(lambda: len(site.provider.requests) == 30 + IN_FLIGHT)
    site.answer = lambda body: Answer(last_message(body), delay=0.03)  # to outlast a failed write


@on(*BOTH)
def test_a_command_stops_with_the_cause_and_resumes(site):
    file = site.project.write(echo_rows(ROWS), model=site.project.model(max_concurrency=IN_FLIGHT))
    site.hold_after(30)
    process = site.start("eval", file)
    held_with_all_replies_recorded(site)

    with storage_lost(site, process):
        site.release()
        assert process.wait() == 1

    complaint = process.stderr.read()
    assert "The database failed" in complaint and "run it again" in complaint
    assert "Traceback" not in complaint
    assert len(site.provider.requests) < ROWS
    recorded = site.recorded()
    assert site.run("eval", file, "--json").json["scored"] == ROWS
    asked = site.asked()
    assert {asked[text] for text in recorded} == {1}


@on(*BOTH)
def test_a_server_keeps_paid_replies_until_it_can_write_them(site):
    site.hold_after(30)
    with site.serving() as (product, process):
        dataset = product.dataset(*echo_rows(ROWS))
        version = product.version(dataset, model=product.model(max_concurrency=IN_FLIGHT))
        job = ok(product.http.post(f"/versions/{version}/run"))
        held_with_all_replies_recorded(site)

        with storage_lost(site, process):
            site.release()
            renaming = product.http.patch(f"/datasets/{dataset}", json={"name": "Other"})
            assert "The database failed" in refusal(renaming, 503)
            time.sleep(1.5)

        stopped = product.finish(job)
        assert stopped["status"] == "failed" and "The database failed" in stopped["error"]
        assert stopped["spend"]["task_calls"] == len(site.provider.requests) < ROWS
        resumed = product.finish(ok(product.http.post(f"/jobs/{job['id']}/resume")))
        assert resumed["status"] == "completed"
    assert len(site.provider.requests) == ROWS
