"""Pydantic's findings as sentences."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, Field, ValidationError

from promptgrove.core.errors import InputError, did_you_mean
from promptgrove.core.schemas.base import View

Model = TypeVar("Model", bound=BaseModel)

MOST_PROBLEMS_SHOWN = 5
# By Pydantic's type of problem. The gaps are filled from its context.
_FOR_A_FORM = {
    "missing": "Fill this in",
    "string_too_short": "Fill this in",
    "greater_than": "Must be more than {gt:,.12g}",
    "greater_than_equal": "Must be at least {ge:,.12g}",
    "less_than": "Must be less than {lt:,.12g}",
    "less_than_equal": "Must be at most {le:,.12g}",
    "int_from_float": "Must be a whole number",
    "int_parsing": "Must be a whole number",
    "int_type": "Must be a whole number",
    "float_parsing": "Must be a number",
    "float_type": "Must be a number",
    "string_too_long": "Can have at most {max_length:,} characters",
    "string_pattern_mismatch": "Has a character that cannot be used here",
    "too_short": "Give at least {min_length:,}",
    "too_long": "Give at most {max_length:,}",
}


class FieldProblem(View):
    path: list[str | int] = Field(description="From `body`, `query` or `path` down to the field.")
    message: str = Field(description="To stand beside the field, which it does not name.")


def validate(model: type[Model], value: object) -> Model:
    try:
        return model.model_validate(value)
    except ValidationError as error:
        raise InputError(explain(error.errors(), model)) from None


def explain(problems: Iterable[Mapping[str, Any]], model: type[BaseModel] | None = None) -> str:
    """With `model`, an unknown key is answered with the nearest known one."""
    # A misspelt key also makes the right one missing; the misspelling is the cause.
    ordered = sorted(problems, key=lambda problem: problem["type"] != "extra_forbidden")
    return " ".join(_sentence(problem, model) for problem in ordered[:MOST_PROBLEMS_SHOWN])


def field_problem(problem: Mapping[str, Any]) -> FieldProblem:
    wording = _FOR_A_FORM.get(problem["type"])
    message = wording.format_map(problem.get("ctx", {})) if wording else _cause(problem)
    return FieldProblem(path=list(problem["loc"]), message=f"{message}.")


def _cause(problem: Mapping[str, Any]) -> str:
    return str(problem["msg"]).removeprefix("Value error, ").rstrip(".")


def _sentence(problem: Mapping[str, Any], model: type[BaseModel] | None) -> str:
    *parents, last = problem["loc"] or [""]
    if problem["type"] == "extra_forbidden":
        place = f" in {_path(parents)}" if parents else ""
        return f'Unknown key "{last}"{place}.{did_you_mean(str(last), _keys(model, parents))}'
    path = _path(problem["loc"])
    if problem["type"] == "missing":
        return f"{path} is missing."
    if problem["type"] in ("model_type", "model_attributes_type"):
        return f"{path or 'The whole'} should be a mapping of keys to values."
    return f"{path}: {_cause(problem)}." if path else f"{_cause(problem)}."


def _path(steps: Iterable[str | int]) -> str:
    return "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in steps)[1:]


def _keys(model: type[BaseModel] | None, path: list[str | int]) -> list[str]:
    for step in path:
        if model is not None and step in model.model_fields:
            model = _model_in(model.model_fields[str(step)].annotation)
    return list(model.model_fields) if model else []


def _model_in(annotation: Any) -> type[BaseModel] | None:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return annotation
    return next(filter(None, map(_model_in, get_args(annotation))), None)
