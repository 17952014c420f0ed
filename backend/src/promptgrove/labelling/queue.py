"""The next outputs for one person to label. It reads only as many rows as that takes."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from sqlalchemy import Select, exists, func, select
from sqlmodel import Session, col

from promptgrove.annotations.verdicts import Text
from promptgrove.core.label_queue import doubt, mix, random_order
from promptgrove.core.outputs import OutputStatus
from promptgrove.datasets.rows import PAGE_ROWS, load_rows
from promptgrove.db.database import require
from promptgrove.db.tables.annotations import Annotation
from promptgrove.db.tables.datasets import Dataset, DatasetRow
from promptgrove.db.tables.labelling import Skip
from promptgrove.db.tables.prompts import Version
from promptgrove.db.tables.results import Output, Score
from promptgrove.evaluators.attachments import scorers_of
from promptgrove.evaluators.schemas import Scorer
from promptgrove.labelling.questions import question_of
from promptgrove.labelling.schemas import Queue, QueueItem, QueueRequest
from promptgrove.prompts.service import version_of
from promptgrove.workspace import Workspace

DEFAULT_VERSIONS = 2
OUTPUTS_WEIGHED = 1000  # the informative ones are the pick of this many
FEW_OUTPUTS = 10_000  # up to here, listing a version's rows is quicker than looking for them
ROWS_SEARCHED = 10_000  # for unlabelled outputs, while there are others to offer
RECENT_REASONS = 9  # one for each digit key


@dataclass(frozen=True)
class _Offer:
    output_id: int
    position: int
    digest: int
    votes: int  # other people's


def next_items(workspace: Workspace, dataset_id: int, request: QueueRequest) -> Queue:
    scorers = scorers_of(workspace, dataset_id)
    with workspace.db.read() as session:
        dataset = require(session, Dataset, dataset_id)
        shelf = _Shelf(session, dataset, request)
        order = shelf.order()
        fresh, judged = shelf.from_the_front(order)
        # From the far end, or using them to tune a judge would thin out the random sample's
        # hard cases.
        informative = shelf.most_informative(order[::-1], scorers) if scorers else []
        labelled = _count(session, Annotation, dataset_id, request.author)
        turn = labelled + _count(session, Skip, dataset_id, request.author) + len(request.held)
        chosen = mix(
            {"random": fresh, "informative": informative, "second_opinion": judged},
            request.count,
            turn,
        )
        return Queue(
            items=[_item(session, dataset, request.author, offer) for offer in chosen],
            labelled=labelled,
            recent_reasons=_recent_reasons(session, dataset_id, request.author),
        )


class _Shelf:
    """The texts that this person has yet to answer, a page of rows at a time."""

    def __init__(self, session: Session, dataset: Dataset, request: QueueRequest) -> None:
        self._run, self._dataset, self._request = session.connection().execute, dataset, request
        self._versions = [version_of(session, dataset.id, v).id for v in request.versions]
        self._versions = self._versions or _newest_with_outputs(session, dataset.id)
        held = select(col(Output.position), col(Output.digest))
        self._held = {(p, d) for p, d in self._run(held.where(col(Output.id).in_(request.held)))}

    def order(self) -> list[int]:
        order: list[int] = random_order(self._dataset.split_seed, self._dataset.row_count).tolist()
        query = select(col(Output.position)).where(col(Output.version_id).in_(self._versions))
        positions = self._run(query.limit(FEW_OUTPUTS)).scalars().all()
        if len(positions) == FEW_OUTPUTS:
            return order
        present = set(positions)
        return [position for position in order if position in present]

    def from_the_front(self, order: list[int]) -> tuple[list[_Offer], list[_Offer]]:
        """Texts that nobody has judged, and texts that others have, the least judged first."""
        fresh: list[_Offer] = []
        judged: list[_Offer] = []
        wanted = self._request.count
        for number, page in enumerate(_pages(order), 1):
            for offer in self._offers(page):
                (judged if offer.votes else fresh).append(offer)
            searched_enough = number * PAGE_ROWS >= ROWS_SEARCHED and len(judged) >= wanted
            if len(fresh) >= wanted or searched_enough:
                break
        return fresh, sorted(judged, key=lambda offer: offer.votes)

    def most_informative(self, order: list[int], scorers: Sequence[Scorer]) -> list[_Offer]:
        """Of search rows only, since labels on test rows may teach neither judge nor optimizer."""
        thresholds = {scorer.version_id: scorer.threshold for scorer in scorers}
        doubts: dict[_Offer, float] = {}
        for page in _pages(order[:ROWS_SEARCHED]):
            offers = self._offers(self._search_rows(page))
            scores = self._scores([offer.output_id for offer in offers if not offer.votes])
            for offer in offers:
                own = scores[offer.output_id].items()
                doubts[offer] = doubt([(s, thresholds[by]) for by, s in own if by in thresholds])
            if len(doubts) >= OUTPUTS_WEIGHED:
                break
        return sorted(filter(doubts.get, doubts), key=lambda offer: -doubts[offer])

    def _offers(self, positions: list[int]) -> list[_Offer]:
        """In the order of `positions`. A text that several versions wrote is offered once."""
        outputs = select(
            col(Output.position),
            col(Output.version_id),
            col(Output.id),
            col(Output.digest),
            col(Output.status),
        ).where(
            col(Output.version_id).in_(self._versions),
            col(Output.position).in_(positions),
            col(Output.repeat) == 0,
        )
        current = {
            (found[0], found[1]): found for found in sorted(self._run(outputs), key=lambda r: r[2])
        }
        texts: dict[int, dict[int, int]] = defaultdict(dict)
        for position, _, output_id, digest, status in current.values():
            if status == OutputStatus.DONE:
                texts[position][digest] = output_id
        votes, answered = self._answers(positions)
        return [
            _Offer(output_id, position, digest, votes[position, digest])
            for position in positions
            for digest, output_id in sorted(texts[position].items())  # not by version
            if (position, digest) not in answered
        ]

    def _answers(self, positions: list[int]) -> tuple[dict[Text, int], set[Text]]:
        def on_rows(table: type[Annotation] | type[Skip]) -> Select[int, int, str]:
            return select(col(table.position), col(table.digest), col(table.author)).where(
                col(table.dataset_id) == self._dataset.id, col(table.position).in_(positions)
            )

        votes: dict[Text, int] = defaultdict(int)
        thumbs = self._run(on_rows(Annotation).where(col(Annotation.thumb).is_not(None))).all()
        for position, digest, _ in thumbs:
            votes[position, digest] += 1
        answers = [*thumbs, *self._run(on_rows(Skip))]
        own = {(p, digest) for p, digest, author in answers if author == self._request.author}
        return votes, own | self._held

    def _search_rows(self, positions: list[int]) -> list[int]:
        query = select(col(DatasetRow.position)).where(
            col(DatasetRow.dataset_id) == self._dataset.id,
            col(DatasetRow.position).in_(positions),
            col(DatasetRow.is_test),
        )
        test = set(self._run(query).scalars())
        return [position for position in positions if position not in test]

    def _scores(self, output_ids: Collection[int]) -> dict[int, dict[int, float]]:
        query = select(col(Score.output_id), col(Score.evaluator_version_id), col(Score.score))
        wanted = query.where(col(Score.output_id).in_(output_ids)).order_by(col(Score.id))
        scores: dict[int, dict[int, float]] = defaultdict(dict)
        for output_id, scored_by, score in self._run(wanted):
            if score is not None:
                scores[output_id][scored_by] = score
        return scores


def _pages(order: list[int]) -> Iterator[list[int]]:
    return (order[start : start + PAGE_ROWS] for start in range(0, len(order), PAGE_ROWS))


def _newest_with_outputs(session: Session, dataset_id: int) -> list[int]:
    query = select(col(Version.id)).where(
        col(Version.dataset_id) == dataset_id,
        col(Version.number).is_not(None),
        exists().where(col(Output.version_id) == Version.id),
    )
    newest = query.order_by(col(Version.number).desc()).limit(DEFAULT_VERSIONS)
    return list(session.connection().scalars(newest))


def _count(
    session: Session, table: type[Annotation] | type[Skip], dataset_id: int, author: str
) -> int:
    query = select(func.count()).select_from(table).filter_by(dataset_id=dataset_id, author=author)
    if table is Annotation:
        query = query.where(col(Annotation.thumb).is_not(None))
    return session.connection().execute(query).scalar_one()


def _item(session: Session, dataset: Dataset, author: str, offer: _Offer) -> QueueItem:
    (row,) = load_rows(session, dataset, [offer.position])
    own_note = select(col(Annotation.note)).filter_by(
        dataset_id=dataset.id, position=offer.position, digest=offer.digest, author=author
    )
    return QueueItem(
        **vars(question_of(dataset, row)),
        output_id=offer.output_id,
        output=require(session, Output, offer.output_id).text,
        note=session.connection().scalar(own_note) or "",
    )


def _recent_reasons(session: Session, dataset_id: int, author: str) -> list[str]:
    own = select(col(Annotation.note)).filter_by(dataset_id=dataset_id, author=author, thumb="down")
    newest = own.where(col(Annotation.note) != "").order_by(col(Annotation.updated_at).desc())
    notes = session.connection().scalars(newest.limit(20 * RECENT_REASONS))
    return list(dict.fromkeys(notes))[:RECENT_REASONS]
