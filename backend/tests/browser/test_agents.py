from pathlib import Path

from playwright.sync_api import expect

from support.server import run_command

EXAMPLE = Path(__file__).parents[3] / "examples/library_agent/experiment.yaml"


def test_an_agent_is_read_only_and_shows_its_chats_and_traces(page, user, product, serious_faults):
    result = run_command(product.home, "eval", EXAMPLE, "--json").json
    page.goto(f"/datasets/{result['dataset_id']}")
    pane = page.get_by_role("complementary", name="Prompt editor")
    for text in ("read-only", "agent:reply", "answers.md", "settings.yaml"):
        expect(pane).to_contain_text(text)
    expect(pane.get_by_role("textbox")).to_have_count(0)
    expect(user.row(1)).to_be_visible()
    assert serious_faults() == []

    user.press("Open row 1")
    row = product.read(result["dataset_id"], "rows/1", result["version_id"])
    (output,) = row["versions"][0]["outputs"]
    bubbles = page.locator(".chat").last.locator("[data-role]")
    expect(bubbles).to_contain_text([turn["content"] for turn in output["chat"]])
    page.get_by_text("The agent's trace").click()
    expect(page.get_by_role("dialog")).to_contain_text(output["trace"])
    assert serious_faults() == []

    page.keyboard.press("Escape")
    user.press("Write a prompt")
    expect(user.field("System prompt")).to_be_visible()
