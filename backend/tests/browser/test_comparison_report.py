import pytest
from playwright.sync_api import expect

from support.comparing import LOSS, TIE, WIN, match, rows_of

HOSTILE = (
    "\n</pre></script><script>window.hacked = 1</script><img src=//127.0.0.1:9/x "
    'onerror="window.hacked = 1"> {% raw %} &amp; <!--'
)
TOPIC = '"><svg onload="window.hacked = 1">'


@pytest.fixture
def open_report(page, tmp_path):
    """Opens a comparison's report from disk, offline, and fails the test if it asks for more."""
    asked, path = [], tmp_path / "report.html"
    page.on("request", lambda request: asked.append(request.url))

    def opened(game, **settings):
        path.write_bytes(game.file(game.compare(**settings), "report.html").content)
        page.context.set_offline(True)
        page.goto(path.as_uri())

    yield opened
    assert asked == [path.as_uri()]


def test_it_needs_no_network_and_shows_hostile_text_as_text(product, page, open_report):
    pairs = [(f"a{HOSTILE}", "yes"), WIN, LOSS, TIE]
    rows = rows_of(pairs, topic=lambda n: TOPIC if n % 2 else "plain")
    open_report(match(product, rows, system=HOSTILE), name=TOPIC, hypothesis=HOSTILE)

    expect(page.get_by_role("heading", level=1)).to_have_text(TOPIC)
    shown = page.locator(".pair:visible")
    assert shown.locator(".baseline pre").text_content() == f"a{HOSTILE}"
    assert page.locator("pre").nth(-2).text_content() == HOSTILE
    injected = page.evaluate("[window.hacked, document.images.length, document.scripts.length]")
    assert injected == [None, 0, 1]

    page.keyboard.press("ArrowRight")
    expect(shown).to_contain_text("Row 2")
    page.get_by_label("Category").focus()
    page.get_by_label("Category").select_option(TOPIC)
    expect(page.get_by_role("status")).to_have_text("1 of 2")
    page.keyboard.press("ArrowRight")
    expect(shown).to_contain_text("Row 3")
    page.keyboard.press("ArrowLeft")
    expect(shown).to_contain_text("Row 1")
    page.get_by_label("Outcome").select_option("tie")
    expect(page.get_by_role("status")).to_have_text("No rows match")


def test_a_sequential_report_draws_its_path_and_gives_the_judges_reasons(
    product, page, open_report
):
    open_report(match(product, rows_of([WIN] * 20)), pairwise="fair", sequential=True)
    expect(page.get_by_text("Stopped at a boundary after 15 trials.")).to_be_visible()
    assert page.locator("polyline.better").evaluate("line => line.points.length") == 16
    expect(page.locator(".pair:visible .challenger")).to_contain_text("It reads better.")
