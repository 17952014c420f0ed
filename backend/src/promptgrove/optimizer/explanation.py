"""Says in plain words how a candidate differs from the prompt that it came from, and why."""

from collections import Counter, defaultdict

from promptgrove.core.text.excerpts import shorten
from promptgrove.core.text.formats import count
from promptgrove.optimizer.changes import base_of
from promptgrove.optimizer.state import Candidate, Change, Edit, SearchState

MOST_EDITS_TOLD = 6
_DONE: dict[Edit, str] = {
    "study": "The instructions were written after a study of {rows}.",
    "draft": "The instructions were drafted from the task's description and {rows}.",
    "targeted": "The instructions were mended after reading {rows}.",
    "rewrite": "The instructions were written anew after reading {rows}.",
    "shorten": "The instructions were shortened.",
    "merge": "Two prompts that did well on different rows were merged.",
    "tidy": "Separate edits were tidied to read as one.",
}


def explain(state: SearchState, candidate: Candidate) -> list[str]:
    """A sentence or two for each edit that it holds, oldest first. The reasons are a model's."""
    changes = state.memory.changes
    held: defaultdict[int, list[Change]] = defaultdict(list)
    for change in (changes[index] for index in candidate.changes):
        if not change.rows and change.kind != "heading":
            held[change.source].append(change)
    brought = Counter(c.source for c in changes if not c.rows and c.kind != "heading")
    bases = {base_of(state.memory, candidate.changes, name) for name in candidate.texts}
    told = []
    for source, own in sorted(held.items()):
        author = state.candidates[source]
        if author.edit == "start":
            told += ["It starts from another of the prompts that you gave."] * bool(source)
        elif author.why and len(own) == brought[source]:
            told.append(author.why)
        elif any(change.base is None for change in own) and author.edit in _DONE:
            told.append(_DONE[author.edit].format(rows=count(len(author.shown_rows), "row")))
        elif standing := [change for change in own if change.base in bases]:
            told.append(_points(standing, author))
    told = list(dict.fromkeys(told))
    if (more := len(told) - MOST_EDITS_TOLD) > 1:
        told[MOST_EDITS_TOLD:] = [f"{count(more, 'further small edit')} mended other failures."]
    if candidate.fixed_example_count:
        place = "as chat turns" if candidate.examples else "to its text"
        examples = count(candidate.fixed_example_count, "worked example")
        told.append(f"It adds {examples} from the search rows {place}, to show what is wanted.")
    if candidate.nearest:
        told.append(
            f"It holds {len(candidate.nearest)} solved rows, and shows the model the "
            f"{candidate.nearest_sent} that are most like each input. A copy of its text would "
            "lack them, so have your application fetch it by name."
        )
    return told


def dropped_proposals(state: SearchState) -> str | None:
    """Why most of the proposals were dropped before any call, if they were."""
    usable = sum(bool(candidate.request) for candidate in state.candidates)
    if len(state.rejections) <= usable:
        return None
    reason, times = Counter(r.reason for r in state.rejections).most_common(1)[0]
    return (
        f"{len(state.rejections)} of {count(len(state.rejections) + usable, 'proposal')} "
        f"could not be used. {'Most often' if times > 1 else 'The first'}: {reason}"
    )


def _points(changes: list[Change], author: Candidate) -> str:
    written = [change for change in changes if change.added]
    if not written:
        return "An instruction was removed."
    more = f" and {len(written) - 1} more" if len(written) > 1 else ""
    cause = f", after reading {count(len(author.shown_rows), 'row')}" * bool(author.shown_rows)
    return f'It now says "{shorten(" ".join(written[0].added.split()), 120)}"{more}{cause}.'
