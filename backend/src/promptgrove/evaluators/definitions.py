"""What an evaluator's definition needs in order to run."""

from pathlib import Path

from promptgrove.core.errors import InputError
from promptgrove.core.judging import Judge
from promptgrove.core.scoring import Scale
from promptgrove.core.templates import variables
from promptgrove.db.tables.datasets import Dataset
from promptgrove.evaluators.schemas import Definition, FunctionDefinition, JudgeDefinition
from promptgrove.plugins.catalog import Catalog
from promptgrove.workspace import Workspace


def catalog_for(workspace: Workspace, folder: str | None = None) -> Catalog:
    own = workspace.home / "evaluations"
    return Catalog([Path(folder), own] if folder else [own])


def judge_for(definition: JudgeDefinition, columns: list[str]) -> Judge:
    scale = Scale(*definition.scale) if definition.scale else None
    return Judge(definition.judge, columns, scale)


def checked(definition: Definition, catalog: Catalog) -> Definition:
    """The definition with its defaults filled, if it could run on some dataset."""
    if isinstance(definition, JudgeDefinition):
        judge_for(definition, sorted(variables(definition.judge)))
        return definition
    config = catalog.check_config(definition.function, definition.config)
    return FunctionDefinition(function=definition.function, config=config)


def code_fingerprint(definition: Definition, catalog: Catalog) -> str:
    if isinstance(definition, JudgeDefinition):
        return ""
    return catalog.get(definition.function).fingerprint


def check_fits(definition: Definition, catalog: Catalog, dataset: Dataset) -> None:
    if isinstance(definition, JudgeDefinition):
        name, needs_expected = "The judge", judge_for(definition, dataset.columns).needs_expected
    else:
        name = f'The plugin "{definition.function}"'
        needs_expected = catalog.needs_expected(definition.function, definition.config)
    if needs_expected and not dataset.roles["expected"]:
        raise InputError(
            f"{name} compares with an expected answer, and the dataset has no "
            "expected column. Name one when importing the file, or use another evaluator."
        )
