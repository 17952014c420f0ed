"""The kinds of run. A new one takes an entry in KINDS, and its name in `schemas.KindName`."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Select, exists, select
from sqlmodel import Session, col

from promptgrove.core.text.formats import count
from promptgrove.datasets.states import dataset_at
from promptgrove.db.database import Database, require
from promptgrove.db.tables.comparisons import Comparison
from promptgrove.db.tables.downsizings import Downsizing
from promptgrove.db.tables.jobs import Job
from promptgrove.db.tables.judges import Tuning
from promptgrove.db.tables.optimizations import Optimization
from promptgrove.db.tables.prompts import Version
from promptgrove.downsizing.views import summary_of
from promptgrove.optimizations.history import verdicts_of
from promptgrove.past_runs.schemas import Description, KindName, RunFinding
from promptgrove.prompts.service import version_name
from promptgrove.runs import job as evaluations
from promptgrove.runs.arrays import version_arrays
from promptgrove.runs.evaluated import Evaluated, evaluated


@dataclass(frozen=True)
class Kind:
    table: Any  # whose rows are deleted with their job
    job_id: Any  # the column
    describe: Callable[[Database, Session, Any, Job], Description]
    # Those without which a run could not be shown or resumed.
    versions_needed: Callable[[Any], Iterable[int]]
    conditions: tuple[Any, ...] = ()  # for being listed

    def ids(self) -> Select[Any, Any]:
        """Of each run, and of its job."""
        return select(self.table.id.label("id"), self.job_id.label("job_id")).where(
            *self.conditions
        )


def _evaluation(database: Database, session: Session, job: Job, _: Job) -> Description:
    version = session.get(Version, job.params["version_id"])  # a candidate may have been deleted
    page = f"/datasets/{job.dataset_id}" + (f"?versions={version.id}" if version else "")
    result = Evaluated(**job.result) if job.result else None
    if version and not result and job.status == "completed":  # from before results were stored
        params = evaluations.RunParams.model_validate(job.params)
        dataset = dataset_at(session, job.dataset_id, job.revision)
        arrays = version_arrays(database, dataset, version, params.scorers)
        result = evaluated(arrays, params.positions or range(1, dataset.row_count + 1))
    findings = []
    if result and job.status == "completed":
        by = ", ".join(scorer["name"] for scorer in job.params["scorers"] if scorer["weight"])
        rows = count(result.rows, "row") + (f" of revision {job.revision}" * (job.revision > 1))
        scored = f"{result.scored:,} of {rows} scored by {by}."
        findings.append(RunFinding(score=result.score, sentence=scored if by else "Not scored."))
    return Description(title=job.title, page=page, findings=findings)


def _comparison(_: Database, session: Session, stored: Comparison, job: Job) -> Description:
    findings = []
    if (result := stored.result) and job.status == "completed":
        findings.append(RunFinding(verdict=result["verdict"], sentence=result["sentence"]))
    return Description(
        title=stored.setup["options"]["name"] or job.title,
        page=f"/datasets/{job.dataset_id}/compare/{stored.id}",
        findings=findings,
    )


def _optimization(_: Database, session: Session, stored: Optimization, job: Job) -> Description:
    starts = (require(session, Version, start) for start in stored.setup["versions"])
    return Description(
        title=f"Optimization {stored.id}, from {', '.join(map(version_name, starts))}",
        page=f"/datasets/{job.dataset_id}/optimize/{stored.id}",
        findings=[
            RunFinding(
                verdict=own.test.verdict,
                people=own.people and own.people.verdict,
                baseline=own.test.baseline,
                score=own.test.candidate,
                sentence=own.test.sentence,
            )
            for own in verdicts_of(session, stored)
        ],
    )


def _tuning(_: Database, session: Session, stored: Tuning, job: Job) -> Description:
    result = stored.result
    return Description(
        title=f"{'Draft' if stored.setup['drafting'] else 'Improve'} “{stored.setup['name']}”",
        page=f"/datasets/{job.dataset_id}/evaluators",
        findings=[RunFinding(verdict=result["verdict"], sentence=result["sentence"])]
        if result
        else [],
    )


def _downsize(_: Database, session: Session, stored: Downsizing, job: Job) -> Description:
    findings = []
    if result := summary_of(session, stored)["result"]:
        scores = {"baseline": result.test.baseline, "score": result.test.candidate}
        findings.append(RunFinding(verdict=result.verdict, sentence=result.sentence, **scores))
    present = version_name(require(session, Version, stored.setup["version"]))
    return Description(
        title=f"Downsize {stored.id}, from {present}",
        page=f"/datasets/{job.dataset_id}/downsize/{stored.id}",
        findings=findings,
    )


def _version_left_to_run(job: Job) -> list[int]:
    is_unfinished = job.kind == evaluations.KIND and job.status != "completed"
    return [job.params["version_id"]] if is_unfinished else []


def _lists_row(place: int) -> Any:
    return col(Job.params)[("positions", place)].as_integer().is_not(None)


KINDS: dict[KindName, Kind] = {
    "evaluation": Kind(
        Job,
        Job.id,
        _evaluation,
        _version_left_to_run,
        # Running one row again is no evaluation.
        (col(Job.kind) == evaluations.KIND, ~_lists_row(0) | _lists_row(1)),
    ),
    "comparison": Kind(
        Comparison,
        Comparison.job_id,
        _comparison,
        lambda stored: [stored.setup["baseline"], stored.setup["challenger"]],
        # A downsize's final test is listed as that downsize.
        (~exists().where(col(Downsizing.job_id) == Comparison.job_id),),
    ),
    "optimization": Kind(
        Optimization, Optimization.job_id, _optimization, lambda stored: stored.setup["versions"]
    ),
    "tuning": Kind(
        Tuning,
        Tuning.job_id,
        _tuning,
        lambda stored: (stored.setup["optimize"] or {}).get("versions", []),
    ),
    "downsize": Kind(
        Downsizing, Downsizing.job_id, _downsize, lambda stored: [stored.setup["version"]]
    ),
}
