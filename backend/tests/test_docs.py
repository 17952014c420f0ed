"""The manual's examples work, and its links lead somewhere."""

import re
from pathlib import Path

import pytest
import yaml
from typer.main import get_command
from typer.testing import CliRunner

from promptgrove.cli.main import app
from promptgrove.core.schemas.validation import validate
from promptgrove.core.scoring.rubrics import Rubric
from promptgrove.experiments.files import read_experiment
from promptgrove.tabular.yaml_text import load_yaml
from support.product import csv_text

ROOT = Path(__file__).parents[2]
PAGES = sorted(
    path
    for pattern in ("*.md", "docs/*.md", "evaluations/*.md", "examples/**/*.md")
    for path in ROOT.glob(pattern)
)
every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))

REFERRED = {
    "md": "A text.",
    "json": '[{"name": "find_order"}]',
    "schema.json": '{"type": "object"}',
}


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"))


@every_page
def test_links_lead_to_files_and_headings(page):
    for path, heading in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        if heading:
            titles = re.findall(r"(?m)^#+ (.*)", target.read_text())
            assert heading in [re.sub(r"[^\w -]", "", t).lower().replace(" ", "-") for t in titles]


@every_page
def test_commands_and_their_options_exist(page):
    for line in re.findall(r"(?m)(?:^|`|run: |bin/)promptgrove ([a-z][^`\n#|]*)", page.read_text()):
        command, words = get_command(app), line.split()
        while words and hasattr(command, "commands"):
            command = command.commands[words.pop(0)]
        known = {name for option in command.params for name in option.opts + option.secondary_opts}
        assert set(re.findall(r"--[a-z-]+", line)) <= known | {"--help"}, line


def test_the_help_lists_every_command_once():
    printed = CliRunner().invoke(app, "--help").output
    assert sorted(re.findall(r"(?m)^  ([a-z][a-z-]+)  ", printed)) == sorted(
        get_command(app).commands
    )


@every_page
def test_yaml_examples_are_valid(page, tmp_path):
    rubric = {"dimensions": [{"name": "Tone", "levels": [{"score": 1}, {"score": 2}]}]}
    for level in rubric["dimensions"][0]["levels"]:
        level["description"] = "A level."
    for block in blocks(page, "yaml"):
        shown = load_yaml(block)
        if "dimensions" in shown:
            validate(Rubric, shown)
        elif "on" not in shown and "jobs" not in shown and "steps" not in shown:  # a CI workflow
            for name in re.findall(r"rubric: (\S+\.yaml)", block):
                (tmp_path / name).write_text(yaml.safe_dump(rubric))
            for name in re.findall(r'file://([^"\s]+)', block):
                (tmp_path / name).parent.mkdir(exist_ok=True)
                (tmp_path / name).write_text(REFERRED[Path(name).name.partition(".")[2]])
            rest = {} if "agent" in shown else {"prompt": {"user": "{{q}}"}, "model": "m"}
            path = tmp_path / "experiment.yaml"
            path.write_text(yaml.safe_dump({"dataset": "rows.csv", **rest, **shown}))
            read_experiment(path)


EXPERIMENTS = sorted(
    [*ROOT.glob("examples/*/experiment.yaml"), *ROOT.glob("examples/*/*_vs_*.yaml")]
)


@pytest.mark.parametrize("path", EXPERIMENTS, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_example_experiments_are_valid(path):
    file = read_experiment(path)
    assert (file.folder / file.experiment.dataset.path).is_file()


def test_the_python_example_runs_the_example_file(project):
    page = ROOT / "docs" / "experiments.md"
    experiment = load_yaml(blocks(page, "yaml")[0]) | {"model": project.model()}
    (project.folder / "experiment.yaml").write_text(yaml.safe_dump(experiment))
    rows = [(f"Ticket {number}", "billing") for number in range(24)]
    (project.folder / "tickets.csv").write_text(csv_text(("ticket", "queue"), *rows))
    project.provider.respond = lambda body: (
        '{"verdict": "pass"}' if "single word" in str(body) else "billing"
    )
    names = {}
    exec(blocks(page, "python")[0], names)
    assert names["messages"][-1] == {"role": "user", "content": "I was charged twice."}
    assert names["result"].test.baseline == 1
