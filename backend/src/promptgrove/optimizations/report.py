"""A run as a Markdown document, and the difference between two of its candidates."""

from collections.abc import Iterable

from promptgrove.core.errors import ConflictError, NotFoundError
from promptgrove.core.text.diffs import diff_texts
from promptgrove.core.text.formats import count, dollars, fenced, markdown_text, percent
from promptgrove.db.database import require
from promptgrove.db.tables.optimizations import Optimization
from promptgrove.jobs.schemas import describe_spend
from promptgrove.optimizations.history import earlier_results
from promptgrove.optimizations.schemas import (
    CandidateDetail,
    CandidateView,
    OptimizationView,
    RunVerdict,
)
from promptgrove.optimizations.views import get_candidate, get_optimization, leaderboard
from promptgrove.prompts.service import get_version
from promptgrove.workspace.folder import Workspace

LEADERS_REPORTED = 10
SEARCH_SCORES_RUN_HIGH = "Search scores come from the rows that chose the winner, so they run high."
LEADER_HEADERS = ["Candidate", "Edit", "Parents", "Search score", "Rows", "Cost a row", "Length"]
VERDICT_HEADERS = ["Verdict", "Budget in calls", "Candidate", "Test rows", "Result"]


def diff_candidates(workspace: Workspace, optimization_id: int, old_id: int, new_id: int) -> str:
    old, new = (_parts(get_candidate(workspace, optimization_id, c)) for c in (old_id, new_id))
    return diff_texts(old, new, f"candidate {old_id}", f"candidate {new_id}")


def _parts(candidate: CandidateDetail) -> dict[str, str]:
    return candidate.texts | ({"worked examples": candidate.examples} if candidate.examples else {})


def leader_cells(view: OptimizationView, candidate: CandidateView) -> list[str]:
    marks = ["best"] if candidate.id == view.best_id else []
    marks += ["cost front"] if candidate.id in view.cost_front else []
    return [
        f"{candidate.id} ({', '.join(marks)})" if marks else str(candidate.id),
        candidate.edit,
        ", ".join(map(str, candidate.parents)),
        f"{percent(candidate.score)} ± {100 * (candidate.uncertainty or 0):.1f}",
        str(candidate.rows),
        dollars(candidate.cost),
        f"{candidate.length:,}",
    ]


def markdown_report(workspace: Workspace, optimization_id: int, number: int | None = None) -> str:
    """Of the run's latest verdict, or of the one with this number."""
    view = get_optimization(workspace, optimization_id)
    if not view.verdicts:
        raise ConflictError(f"Run {view.id} is {view.job.status}, and has no verdict yet.")
    number = number or len(view.verdicts)
    if number > len(view.verdicts):
        raise NotFoundError(f"Run {view.id} has {count(len(view.verdicts), 'verdict')}.")
    with workspace.db.read() as session:
        earlier = earlier_results(require(session, Optimization, view.id))
    test, people = view.verdicts[number - 1].test, view.verdicts[number - 1].people
    parts = [
        f"# {markdown_text(view.job.title)}",
        f"**{test.sentence}**",
        f"On {count(test.rows, 'test row')}, the baseline scored {percent(test.baseline)} "
        f"and the winner {percent(test.candidate)}: {test.improved} improved and "
        f"{test.regressed} regressed.",
        *test.caveats,
    ]
    if people:
        parts += ["## People's blind verdict", f"**{people.sentence}**", people.warning or ""]
    if len(view.verdicts) > 1:
        parts += [
            "## Every verdict of this run",
            f"This report is of verdict {number}.",
            _table(VERDICT_HEADERS, map(verdict_cells, view.verdicts)),
        ]
    is_latest = number > len(earlier)
    parts.append(search_report(workspace, view) if is_latest else earlier[number - 1].report)
    return "\n\n".join(filter(None, parts)) + "\n"


def outcome_words(verdict: RunVerdict) -> str:
    words = verdict.test.verdict + (f"; people: {verdict.people.verdict}" if verdict.people else "")
    return words.replace("_", " ")


def verdict_cells(verdict: RunVerdict) -> list[str]:
    test = verdict.test
    return [
        str(verdict.number),
        f"{verdict.max_calls:,}",
        str(test.best_id),
        f"{percent(test.baseline)} to {percent(test.candidate)} on {test.rows:,}",
        outcome_words(verdict),
    ]


def search_report(workspace: Workspace, view: OptimizationView) -> str:
    """The part of a report that changes when the search goes on."""
    baseline = get_version(workspace, view.versions[0])
    kind, target = "Agent" if baseline.agent else "Model", baseline.agent or baseline.model
    leaders = (leader_cells(view, candidate) for candidate in leaderboard(view, LEADERS_REPORTED))
    parts = ["## The best prompt"]
    for name, text in _parts(get_candidate(workspace, view.id, view.best_id)).items():
        title = name if baseline.agent else name[:1].upper() + name[1:]
        parts += [f"{markdown_text(title)}:", fenced(text)] if text else []
    if view.best_id:
        parts += [
            "## What changed",
            "\n".join(f"- {markdown_text(change)}" for change in view.changes),
            fenced(diff_candidates(workspace, view.id, 0, view.best_id), "diff"),
        ]
    if view.shorter:
        parts += ["## A shorter prompt", view.shorter.sentence]
    parts += [
        "## Leaders",
        SEARCH_SCORES_RUN_HIGH,
        _table(LEADER_HEADERS, leaders),
        "## The run",
        f"- Started: {view.created_at:%Y-%m-%d %H:%M} UTC, with seed {view.options.seed}\n"
        f"- {kind}: {markdown_text(target.name if target else '')}\n"
        f"- Dataset: revision {view.test.revision if view.test else view.job.revision}\n"
        f"- Search: {count(view.search_rows, 'row')}, {count(view.rounds, 'round')}, "
        f"{count(len(view.candidates), 'candidate')}, {len(view.rejections)} more dropped before "
        f"any call. {view.ending}\n"
        f"- Spend: {describe_spend(view.job.spend)}",
        *map(markdown_text, view.notices),
    ]
    return "\n\n".join(parts)


def _table(headers: list[str], rows: Iterable[list[str]]) -> str:
    return "\n".join(
        f"| {' | '.join(cells)} |" for cells in (headers, ["---"] * len(headers), *rows)
    )
