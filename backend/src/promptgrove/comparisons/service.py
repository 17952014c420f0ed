"""Starting comparisons. A set-up never changes: another set-up is another comparison."""

from sqlmodel import Session, col, func, select

from promptgrove.comparisons.job import KIND
from promptgrove.comparisons.planning import Plan, plan_comparison
from promptgrove.comparisons.results import Conclusion
from promptgrove.comparisons.schemas import Judging, NewComparison, Setup
from promptgrove.core.text.digests import fingerprint
from promptgrove.db.database import require
from promptgrove.db.tables.comparisons import Comparison
from promptgrove.db.tables.datasets import Dataset
from promptgrove.db.tables.jobs import Job
from promptgrove.db.tables.results import Output
from promptgrove.evaluators.grading import check_scorers
from promptgrove.evaluators.schemas import judge_model
from promptgrove.jobs.service import add_job, revision_in_identity
from promptgrove.prompts.service import version_name
from promptgrove.runs.reuse import Reuse
from promptgrove.runs.subjects import Target, check_target, target_of
from promptgrove.workspace.folder import Workspace


def prepare_comparison(
    workspace: Workspace, plan: Plan, reuse: Reuse = Reuse.ALL
) -> tuple[Comparison, bool]:
    """The comparison with this set-up, new or not, and whether its job has work to do."""
    setup, dataset = plan.setup, plan.dataset
    check_scorers(workspace, dataset, setup.scorers)
    _check_models(workspace, plan)
    regenerations = select(func.max(Output.generation)).where(
        col(Output.version_id).in_((setup.baseline, setup.challenger))
    )
    with workspace.db.read() as session:
        generation = session.exec(regenerations).one() or 0
    rows = revision_in_identity(workspace.db, dataset)
    identity = fingerprint(dataset.id, KIND, setup.model_dump(mode="json"), generation, *rows)
    with workspace.db.write() as session:
        require(session, Dataset, dataset.id, lock=True)
        if reuse is Reuse.ALL:
            same = select(Comparison, Job).join(Job).where(Job.fingerprint == identity)
            if earlier := session.exec(same).first():
                stored, job = earlier
                return stored, job.status != "completed" or _has_rows_to_retry(stored)
        elif (latest := _latest(session, plan)) and reuse.resumes(latest[1]):
            return latest[0], True
        names = f"{version_name(plan.challenger)} with {version_name(plan.baseline)}"
        title = f"Compare {names} on {dataset.name}"
        job = add_job(session, dataset, KIND, title, identity)
        if reuse is not Reuse.ALL:  # its id is the generation of the outputs that it will write
            job.params = {"fresh": True}
            job.fingerprint = fingerprint(
                dataset.id, KIND, setup.model_dump(mode="json"), job.id, *rows
            )
        stored = Comparison(
            dataset_id=dataset.id, job_id=job.id, setup=setup.model_dump(mode="json")
        )
        session.add(stored)
        return stored, True


def plan_judging_again(workspace: Workspace, comparison_id: int, judging: Judging) -> Plan:
    """The same versions, order and test, on the outputs that exist."""
    with workspace.db.read() as session:
        source = require(session, Comparison, comparison_id)
    setup = Setup.model_validate(source.setup)
    new = NewComparison(
        baseline=setup.baseline,
        challenger=setup.challenger,
        options=setup.options,
        generate=False,
        **vars(judging),
    )
    return plan_comparison(workspace, source.dataset_id, new)


def _latest(session: Session, plan: Plan) -> tuple[Comparison, Job] | None:
    own = select(Comparison, Job).join(Job).where(Comparison.dataset_id == plan.dataset.id)
    own = own.where(Job.revision == plan.dataset.revision)
    setup = plan.setup.model_dump(mode="json")
    newest_first = session.exec(own.order_by(col(Comparison.id).desc()))
    return next(((stored, job) for stored, job in newest_first if stored.setup == setup), None)


def _has_rows_to_retry(stored: Comparison) -> bool:
    """A sequential decision stands: taking it again with other rows would be a second look.

    One that counted a failure as the worst score does not, since the failure may have passed.
    """
    result = Conclusion.model_validate(stored.result)
    if any(side.cut_off or side.failed for side in (result.baseline, result.challenger)):
        return True
    is_decided = result.ending in ("boundary", "no_difference")
    return bool(result.missing or result.standing.errors) and not is_decided


def _check_models(workspace: Workspace, plan: Plan) -> None:
    setup = plan.setup
    models: list[Target | None] = [judge_model(scorer.definition) for scorer in setup.scorers]
    models += [setup.pairwise.model] if setup.pairwise else []
    if setup.generate:
        models += [target_of(v) for v in plan.versions if v.output_column is None]
    for model in filter(None, models):
        check_target(workspace, model, setup.options.max_cost)
