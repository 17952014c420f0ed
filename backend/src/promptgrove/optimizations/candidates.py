"""Each candidate is a hidden version, so that tables, labels and promotion work on it."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from sqlmodel import Session, col, select

from promptgrove.core.prompting.example_turns import with_examples, with_nearest
from promptgrove.core.prompting.prompt import Prompt
from promptgrove.datasets.rows import Row, pages
from promptgrove.db.database import Database, require
from promptgrove.db.tables.datasets import Dataset
from promptgrove.db.tables.optimizations import Optimization
from promptgrove.db.tables.prompts import Version
from promptgrove.db.tables.results import Output
from promptgrove.optimizations.added_cases import search_rows
from promptgrove.optimizations.schemas import RowSets
from promptgrove.optimizations.snapshots import (
    searched_dataset,
)
from promptgrove.optimizer.state import Candidate, Example
from promptgrove.prompts.service import texts_of, version_name
from promptgrove.prompts.stored import holds, prompt_columns, prompt_of
from promptgrove.runs.results import load_results, store_results
from promptgrove.runs.subjects import Subject, subject_of


@dataclass
class CandidateVersions:
    database: Database
    dataset: Dataset
    optimization_id: int
    _subjects: dict[int, asyncio.Task[Subject]] = field(default_factory=dict)

    async def subject(self, candidate: Candidate) -> Subject:
        if candidate.id not in self._subjects:
            stored = asyncio.to_thread(self._find_or_add, candidate)
            self._subjects[candidate.id] = asyncio.create_task(stored)
        return await asyncio.shield(self._subjects[candidate.id])

    def _find_or_add(self, candidate: Candidate) -> Subject:
        with self.database.write() as session:
            run = require(session, Optimization, self.optimization_id)
            version = candidate_version(session, run, candidate)
        return subject_of(self.dataset, version)


def candidate_version(session: Session, run: Optimization, candidate: Candidate) -> Version:
    optimization_id, candidate_id, texts = run.id, candidate.id, candidate.texts
    starts = [require(session, Version, version_id) for version_id in run.setup["versions"]]
    baseline = starts[0]
    prompt = None if baseline.agent else _prompt(session, run, starts, candidate)
    identity: dict[str, Any] = {"optimization_id": optimization_id, "candidate_id": candidate_id}
    if version := session.exec(select(Version).filter_by(**identity)).first():
        if holds(version, prompt) if prompt else texts_of(version) == texts:
            return version
        # A killed attempt gave this number to another prompt before its state was saved.
        version.optimization_id = None
        session.flush()
    agent = {"agent": baseline.agent, "user": baseline.user, "files": dict(texts)}
    content = prompt_columns(prompt) if prompt else agent
    version = Version(
        **identity,
        **content,
        dataset_id=baseline.dataset_id,
        parent_id=baseline.id,
        model=baseline.model,
        repeats=baseline.repeats,
        note=f"Candidate {candidate_id} of optimization {optimization_id}, "
        f"from {version_name(baseline)}",
    )
    session.add(version)
    session.flush()
    return version


def _prompt(
    session: Session, run: Optimization, starts: Sequence[Version], candidate: Candidate
) -> Prompt:
    def rows(indexes: list[int]) -> Sequence[Row]:
        dataset, sets = searched_dataset(session, run), RowSets.model_validate(run.rows)
        return search_rows(session, dataset, sets, indexes)

    return candidate_prompt(prompt_of(starts[candidate.start]), candidate, rows)


def candidate_prompt(
    start: Prompt, candidate: Candidate, rows: Callable[[list[int]], Sequence[Row]]
) -> Prompt:
    """The prompt that it started from, with its texts and its worked examples."""

    def solved(examples: Sequence[Example]) -> list[tuple[Mapping[str, str], str]]:
        pairs = zip(rows([example.row for example in examples]), examples, strict=True)
        return [(row.cells, example.answer) for row, example in pairs]

    prompt = start.with_texts(candidate.texts)
    if candidate.examples:
        prompt = with_examples(prompt, solved(candidate.examples))
    if candidate.nearest:
        prompt = with_nearest(prompt, solved(candidate.nearest), candidate.nearest_sent)
    return prompt


def share_with_baseline(session: Session, run: Optimization) -> None:
    """Give the user's own version the results of candidate 0, on the rows that it has not run."""
    own = select(Version.id).filter_by(optimization_id=run.id, candidate_id=0)
    hidden, baseline = session.exec(own).one(), run.setup["versions"][0]
    require(session, Version, baseline, lock=True)
    ran, has = (select(Output.position).filter_by(version_id=v) for v in (hidden, baseline))
    positions = session.exec(ran.where(col(Output.position).not_in(has)).distinct()).all()
    for page in pages(positions):
        copies = [
            replace(result, version_id=baseline)
            for result in load_results(session, hidden, page).values()
        ]
        store_results(session, [(copy, key) for copy in copies for key in (None, *copy.grades)])
