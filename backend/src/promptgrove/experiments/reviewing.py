"""What a pull request's check needs of a comparison: a short summary, and no work for no change."""

from pathlib import Path

from promptgrove.comparisons.reports.files import report_of
from promptgrove.comparisons.reports.summary import heading, markdown_summary
from promptgrove.comparisons.results import SideSummary, Standing
from promptgrove.core.errors import InputError
from promptgrove.experiments.loading import Loaded
from promptgrove.experiments.results import Compared
from promptgrove.llm.budget import Spend
from promptgrove.prompts.service import diff_versions
from promptgrove.tabular.files import write_file
from promptgrove.workspace.folder import Workspace


def unchanged(loaded: Loaded) -> Compared | None:
    """The result of comparing against a commit that holds the very same prompt and model."""
    file = loaded.file
    if not (file.earlier and loaded.earlier and loaded.earlier.id == loaded.version.id):
        return None
    what = "agent and its files" if loaded.version.agent else "prompt and the model"
    sentence = f"The {what} are as they were at {file.earlier.name}, so nothing was run."
    section = file.experiment.compare
    side = SideSummary.model_validate(
        dict.fromkeys(SideSummary.model_fields) | {"cut_off": 0, "failed": 0}
    )
    required = [name for name, field in Compared.model_fields.items() if field.is_required()]
    known = {
        "verdict": "no_worse" if section and section.margin else "not_established",
        "sentence": sentence,
        "measure": "score",
        "rows_used": 0,
        "ending": "no_difference",
        "ending_text": sentence,
        "standing": Standing.model_validate(dict.fromkeys(Standing.model_fields, 0)),
        "baseline": side,
        "challenger": side,
        "dimensions": [],
        "categories": [],
        "caveats": [],
        "revision": loaded.dataset.revision,
        "name": _title(loaded),
        "hypothesis": section.hypothesis if section else "",
        "spend": Spend(),
        "dataset_id": loaded.dataset.id,
        "notices": loaded.notices,
    }
    return Compared.model_validate(dict.fromkeys(required) | known)


def summary_paths(loaded: Loaded, summary: Path | None, report: Path | None) -> list[Path]:
    """Checked before the run, so that a mistyped name wastes none."""
    file = loaded.file
    paths = [path for path in (summary, file.earlier and report and report / "summary.md") if path]
    read = [file.path, file.dataset_path, *(origin.file for origin in file.origins.values())]
    read += (
        [file.folder / name for name in file.experiment.agent.files]
        if file.experiment.agent
        else []
    )
    for path in paths:
        if path.is_dir() or path.resolve() in [each.resolve() for each in read]:
            raise InputError(f"{path} is a folder or a part of the experiment. Name another file.")
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"Cannot make the folder {path.parent}: {error.strerror}.") from None
    return paths


def write_summary(
    workspace: Workspace, loaded: Loaded, result: Compared, paths: list[Path]
) -> None:
    if not paths:
        return
    if result.comparison_id is None:
        text = f"{heading(result.name, result.sentence, result.notices)}\n"
    else:
        report = report_of(workspace, result.comparison_id)
        view = report.comparison
        diff = diff_versions(workspace, view.challenger.id, view.baseline.id)
        title = _title(loaded) if loaded.file.earlier else result.name
        text = markdown_summary(report, title, diff, result.notices)
    for path in paths:
        write_file(path, [text.encode(errors="backslashreplace")])


def _title(loaded: Loaded) -> str:
    assert loaded.file.earlier
    return f"{loaded.file.path.name} against {loaded.file.earlier.name}"
