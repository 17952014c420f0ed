"""Insights as results that print, show in a notebook and become frames."""

from collections.abc import Sequence

from pydantic import BaseModel

from promptgrove.api.layout import Block, Line
from promptgrove.api.records import Records
from promptgrove.api.results import Shown
from promptgrove.core.text.excerpts import shorten
from promptgrove.core.text.formats import count
from promptgrove.core.text.tables import Table
from promptgrove.insights.schemas import FoundKinds, Insights, Kind, Kinds, Suspect, Suspects
from promptgrove.insights.tables import tables_of

SUSPECTS_SHOWN = 10


class InsightsResult(Shown, Insights):
    """`to_pandas()` has the confusion matrix, with a row for each expected label."""


class KindsResult(Shown, FoundKinds):
    """`to_pandas()` has a row for each kind."""


class SuspectsResult(Shown, Suspects):
    """`to_pandas()` has a row for each suspect."""


def shown_insights(found: Insights) -> InsightsResult:
    blocks: list[Block] = [
        Line(f"{found.version} fails on {count(found.failures, 'row')}", "headline"),
        *tables_of(found),
        *(_of_kinds(found.kinds) if found.kinds.kinds else ()),
        *_of_suspects(found.suspects),
        *(Line(notice, "notice") for notice in found.notices),
    ]
    names = [own.label for own in found.confusion.labels] if found.confusion else []
    matrix = found.confusion.matrix if found.confusion else []
    return InsightsResult.of(found, blocks, Records(names, matrix, names))


def shown_kinds(found: FoundKinds) -> KindsResult:
    return KindsResult.of(found, _of_kinds(found), _records(Kind, found.kinds))


def shown_suspects(found: Suspects) -> SuspectsResult:
    return SuspectsResult.of(found, _of_suspects(found), _records(Suspect, found.rows))


def _of_kinds(found: Kinds) -> list[Block]:
    blocks: list[Block] = []
    for kind in found.kinds:
        blocks.append(Line(f"Kind {kind.id}, {count(kind.rows, 'row')}: {kind.name}", "headline"))
        blocks.append(Line(f"{kind.description} {kind.remedy}"))
    sorted_ = f"{found.sorted:,} of {count(found.failures, 'failure')} on search rows were sorted."
    return [*blocks, Line(sorted_, "aside")]


def _of_suspects(found: Suspects) -> list[Block]:
    lines = [
        [str(own.position), *(shorten(text, 40) for text in (own.input, own.expected, own.likely))]
        for own in found.rows[:SUSPECTS_SHOWN]
    ]
    table = [Table("", ["Row", "Input", "Expected", "Likely"], lines)] if lines else []
    return [Line(count(found.total, "suspect row"), "headline"), *table]


def _records(shape: type[BaseModel], items: Sequence[BaseModel]) -> Records:
    return Records(list(shape.model_fields), [list(item.model_dump().values()) for item in items])
