"""Listing, renaming and deleting datasets."""

from sqlmodel import col, func, select

from promptgrove.core.errors import ConflictError
from promptgrove.datasets.schemas import Category, DatasetView
from promptgrove.datasets.states import is_live
from promptgrove.db.database import require
from promptgrove.db.files import forget_unused_files
from promptgrove.db.tables.datasets import Dataset, DatasetRow
from promptgrove.db.tables.prompts import Promotion, Version
from promptgrove.jobs.service import active_jobs
from promptgrove.llm.ledger import forget_calls
from promptgrove.workspace.folder import Workspace

MOST_CATEGORIES_LISTED = 500


def list_datasets(workspace: Workspace) -> list[DatasetView]:
    with workspace.db.read() as session:
        newest_first = session.exec(select(Dataset).order_by(col(Dataset.id).desc()))
        return [DatasetView.model_validate(dataset) for dataset in newest_first]


def get_dataset(workspace: Workspace, dataset_id: int) -> DatasetView:
    with workspace.db.read() as session:
        return DatasetView.model_validate(require(session, Dataset, dataset_id))


def list_categories(workspace: Workspace, dataset_id: int) -> list[Category]:
    query = (
        select(DatasetRow.category, func.count())
        .where(DatasetRow.dataset_id == dataset_id, col(DatasetRow.category).is_not(None))
        .group_by(col(DatasetRow.category))
        .order_by(func.count().desc(), col(DatasetRow.category))
        .limit(MOST_CATEGORIES_LISTED)
    )
    with workspace.db.read() as session:
        dataset = require(session, Dataset, dataset_id)
        if not dataset.roles["category"]:  # finding none would take a pass over all rows
            return []
        live = query.where(is_live(dataset))
        return [Category(name=name, rows=rows) for name, rows in session.exec(live)]


def rename_dataset(workspace: Workspace, dataset_id: int, name: str) -> DatasetView:
    with workspace.db.write() as session:
        dataset = require(session, Dataset, dataset_id)
        dataset.name = name
        return DatasetView.model_validate(dataset)


def delete_dataset(workspace: Workspace, dataset_id: int) -> None:
    """Delete its rows, versions, results, labels, files and recorded replies. Evaluators stay."""
    with workspace.db.write() as session:
        dataset = require(session, Dataset, dataset_id, lock=True)
        if running := active_jobs(session, dataset_id):
            raise ConflictError(f'Stop the job "{running[0].title}" before deleting its dataset.')
        promoted = select(Promotion.name).join(Version).where(Version.dataset_id == dataset_id)
        if name := session.exec(promoted).first():
            raise ConflictError(
                f'An application may be using this dataset\'s prompt "{name}". '
                "Withdraw that name before deleting the dataset."
            )
        forget_calls(session, dataset_id)
        session.delete(dataset)
        forget_unused_files(session)
    workspace.db.scrub()
