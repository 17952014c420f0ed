"""Each candidate is a hidden version, so that tables, labels and promotion work on it."""

import asyncio
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from sqlmodel import Session, select

from promptgrove.core.optimizer.state import Candidate
from promptgrove.db.database import Database
from promptgrove.db.tables.datasets import Dataset
from promptgrove.db.tables.prompts import Version
from promptgrove.prompts.service import texts_of, version_name
from promptgrove.runs.subjects import Subject, subject_of


@dataclass
class CandidateVersions:
    database: Database
    dataset: Dataset
    optimization_id: int
    baseline: Version
    _subjects: dict[int, asyncio.Task[Subject]] = field(default_factory=dict)

    async def subject(self, candidate: Candidate) -> Subject:
        if candidate.id not in self._subjects:
            stored = asyncio.to_thread(self._find_or_add, candidate)
            self._subjects[candidate.id] = asyncio.create_task(stored)
        return await asyncio.shield(self._subjects[candidate.id])

    def _find_or_add(self, candidate: Candidate) -> Subject:
        with self.database.write() as session:
            version = candidate_version(
                session, self.baseline, self.optimization_id, candidate.id, candidate.texts
            )
        return subject_of(self.dataset, version)


def candidate_version(
    session: Session,
    baseline: Version,
    optimization_id: int,
    candidate_id: int,
    texts: Mapping[str, str],
) -> Version:
    identity: dict[str, Any] = {"optimization_id": optimization_id, "candidate_id": candidate_id}
    if version := session.exec(select(Version).filter_by(**identity)).first():
        if texts_of(version) == texts:
            return version
        # A killed attempt gave this number to another prompt before its state was saved.
        version.optimization_id = None
        session.flush()
    agent = {"agent": baseline.agent, "user": baseline.user, "files": dict(texts)}
    content: Mapping[str, Any] = agent if baseline.agent else texts
    version = Version(
        **identity,
        **content,
        dataset_id=baseline.dataset_id,
        parent_id=baseline.id,
        model=baseline.model,
        tuned=baseline.tuned or candidate_id > 0,
        note=f"Candidate {candidate_id} of optimizer run {optimization_id}, "
        f"from {version_name(baseline)}",
    )
    session.add(version)
    session.flush()
    return version
