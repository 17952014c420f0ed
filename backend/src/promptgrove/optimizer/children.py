"""Turns a reflection's reply into a candidate, or records why it cannot be one."""

from collections.abc import Mapping
from dataclasses import replace

from promptgrove.core.agents.file_texts import format_of
from promptgrove.core.prompting.chat import text_of
from promptgrove.optimizer.changes import add_edit, add_whole
from promptgrove.optimizer.checks import check_echo, check_texts, quoted_rows, repeats_itself
from promptgrove.optimizer.pool import Pool, length_of
from promptgrove.optimizer.problem import ReflectionFailed
from promptgrove.optimizer.replies import NearMiss, Unreadable, Unusable, read_reply
from promptgrove.optimizer.requests import sent_back
from promptgrove.optimizer.state import Candidate, ChangeKind, Reflection, Rejection
from promptgrove.optimizer.wording import ORDERS
from promptgrove.optimizer.words import clip, wording_key

Reply = tuple[str, bool] | ReflectionFailed


def accept(pool: Pool, asked: Reflection, reply: Reply) -> bool:
    """False for a reply that cannot be read."""
    is_readable = True
    if isinstance(reply, ReflectionFailed):
        pool.state.failed_reflections += 1
        reason, text = f"The reflection model gave no reply: {reply}", ""
    else:
        try:
            _add_child(pool, asked, *reply)
        except Unusable as flaw:
            reason, text = str(flaw), clip(reply[0], 1500)
            is_readable = not isinstance(flaw, Unreadable)
            if isinstance(flaw, NearMiss):
                _send_back(pool, asked, reason)
        else:
            return True
    pool.state.rejections.append(
        Rejection(
            round=asked.round, parents=asked.parents, edit=asked.edit, reason=reason, reply=text
        )
    )
    return is_readable


def _send_back(pool: Pool, asked: Reflection, reason: str) -> None:
    """Ask once more, with the reason, unless second tries have been of no use."""
    hopeless = pool.problem.reflector == "small" or pool.reflections_are_mostly_unusable
    if asked.is_second_try or asked.edit == "tidy" or hopeless or not pool.may_reflect:
        return
    messages = [{"role": "user", "content": sent_back(text_of(asked.messages[-1]), reason)}]
    due = pool.memory.step + (not pool.memory.is_waiting)
    pool.queue(asked.model_copy(update={"messages": messages, "due": due, "is_second_try": True}))


def _add_child(pool: Pool, asked: Reflection, reply: str, cut_off: bool) -> None:
    parent = pool.state.candidates[asked.parents[0]]
    old = pool.instructions(parent.changes)
    names = dict.fromkeys([asked.text, *pool.evolving] if asked.may_blame else [asked.text])
    proposal = read_reply(reply, cut_off, {name: old[name] for name in names})
    pool.memory.doubted_rows += [
        asked.rows[number - 1] for number in proposal.doubted if 0 < number <= len(asked.rows)
    ]
    written = {n: t for n, t in proposal.texts.items() if wording_key(t) != wording_key(old[n])}
    if asked.edit == "tidy" and not written:
        return
    new = {**old, **written}
    after, before = "\n".join(new.values()), "\n".join(old.values())
    check_echo(after, before, ORDERS)
    limits = pool.limits(parent.changes)
    # A first prompt over the cap may come down to it in several edits.
    limits = replace(limits, max_length=max(limits.max_length, length_of(old) - bool(written)))
    check_texts(new, pool.original(parent), limits)
    quoted = _quoted(pool, asked, after, before)
    twin = _twin(pool, parent, new)
    if twin is None:
        changes = _record(pool, asked, parent, written)
        twin = pool.holding(changes)
    if twin is not None:
        raise Unusable(f"It is the same as candidate {twin.id}.")
    child = pool.add(changes, asked.edit, asked.parents)
    child.round, child.shown_rows, child.note_ids = asked.round, asked.rows, asked.note_ids
    child.request, child.why, child.quoted_rows = (
        text_of(asked.messages[-1]),
        proposal.why,
        quoted,
    )


def _quoted(pool: Pool, asked: Reflection, new: str, old: str) -> list[int]:
    rows = pool.problem.rows
    quoted = quoted_rows(new, old, {row: rows[row] for row in asked.rows})
    if quoted:  # rows that it has not read may show that the passage is a common one
        others = {row: rows[row] for row in [*asked.rows, *pool.vocabulary.place]}
        quoted = sorted(set(quoted).intersection(quoted_rows(new, old, others)))
    if quoted and not pool.options.worked_examples:
        raise NearMiss("It copies the text of a row, and worked examples are turned off.")
    return quoted


def _twin(pool: Pool, parent: Candidate, new: Mapping[str, str]) -> Candidate | None:
    def key(texts: Mapping[str, str]) -> dict[str, int]:
        return {name: wording_key(text) for name, text in texts.items()}

    wanted = key(pool.with_examples(new, parent.changes))
    shown = parent.examples, parent.nearest
    alike = (c for c in pool.state.candidates if (c.examples, c.nearest) == shown)
    return next((c for c in alike if key(c.texts) == wanted), None)


def _record(
    pool: Pool, asked: Reflection, parent: Candidate, written: Mapping[str, str]
) -> set[int]:
    """Add the edit to the memory, in parts where they can be tested apart."""
    memory, source, changes = pool.memory, len(pool.state.candidates), set(parent.changes)
    old = pool.instructions(changes)
    for name, text in written.items():
        # A part of an edit to a JSON or YAML file might not parse.
        divisible = not asked.is_whole and not (pool.are_files and format_of(name))
        parts = (
            add_edit(memory, changes, name, text, source, pool.vocabulary) if divisible else None
        )
        if parts is None:
            whole = add_whole(memory, name, text, source, len(text) - len(old[name]))
            memory.changes[whole].kind = _kind_of_whole(
                pool, asked, repeats_itself(text, old[name])
            )
            memory.changes[whole].weight = 1 / len(written)
            parts = {*changes, whole}
        changes = parts
    return changes


def _kind_of_whole(pool: Pool, asked: Reflection, repeats: bool) -> ChangeKind:
    """Which prior belief the text starts with: that depends on who wrote it, and from what."""
    if repeats:
        return "repeat" if asked.edit == "targeted" else "whole"
    if asked.edit == "tidy":
        return "tidy"
    if pool.problem.reflector == "small":
        return "whole"
    if asked.edit in ("study", "draft") and not pool.is_hand_tuned:
        return "study" if pool.problem.reflector == "other" else "own_study"
    return "mend" if asked.is_whole and asked.edit != "shorten" else "whole"
