"""The features through the page, from a click or the address bar to their result on screen."""

from playwright.sync_api import Page

from benchmarks.browsing import FIRST_ROW, seconds_to_filter, seconds_to_show
from benchmarks.timing.clocks import Timings, seconds
from benchmarks.timing.project import DATASET, PROMPT, VERSIONS, Project

VERDICT = "[aria-label=Verdict]"


def timings(project: Project, page: Page) -> Timings:
    dataset = f"/datasets/{DATASET}"

    def press(name: str) -> None:
        page.get_by_role("button", name=name).first.click()

    def upload() -> None:
        page.set_input_files("input[type=file]", project.files[0])
        press("Import ")
        page.wait_for_selector(FIRST_ROW)

    def compare() -> None:
        press("Start comparing")
        page.wait_for_selector(VERDICT)

    def download(role: str, name: str) -> float:
        def save() -> None:
            with page.expect_download() as started:
                page.get_by_role(role, name=name).first.click()  # type: ignore[arg-type]
            started.value.path()

        return seconds(save)

    def settle(address: str) -> None:
        page.goto(address, wait_until="networkidle")

    settle("/")
    if len(project.files) == 1:
        yield "Import", seconds(upload)
    workbench = f"{dataset}?versions={','.join(map(str, VERSIONS))}"
    yield "Table page", seconds_to_show(page, workbench, FIRST_ROW)
    yield "Filter", seconds_to_filter(page, page.get_by_role("button", name="regressed").last)
    seconds_to_filter(page, page.get_by_role("button", name="Clear filters"))
    yield "Search", seconds_to_filter(page, page.get_by_role("searchbox"), "ticket 47")
    insights = f"{dataset}/insights?version={PROMPT}"
    yield "Insights", seconds_to_show(page, insights, "[aria-label='Confusion matrix']")
    yield "Suspect rows", seconds_to_show(page, f"{insights}&tab=suspects", ".suspect")
    settle(f"{dataset}/compare")
    yield "Comparison", seconds(compare)
    press("Report")
    yield "Report, HTML", download("menuitem", "HTML")
    yield "Agreement", seconds_to_show(page, f"{dataset}/evaluators", ".two-by-two")
    settle(f"{dataset}?versions={PROMPT}")
    yield "Export", download("link", "Export")
    yield "Past runs", seconds_to_show(page, f"{dataset}/runs", "td.prose")
    yield "History", seconds_to_show(page, f"{dataset}/data", ".revisions li")
    if page.request.get("/api/traces?limit=1").json()["total"]:  # the timings over HTTP send them
        yield "Production calls", seconds_to_show(page, "/production", ".call-text")
    settle(f"{dataset}/optimize")
    ring = project.doorbell.seconds_until_rung
    yield "Starting an optimization", ring(lambda: press("Start optimizing"))
