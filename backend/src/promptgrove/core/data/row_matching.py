"""Which stored row each row of a file is.

The surest signs come first: the whole row, its id with its inputs, its inputs, its id. So ids that
only number the lines, and shift when one is removed, mislead nothing. A row that is left over may
be a stored one whose input has been corrected, which must not pass for a row that nothing has read.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import compress
from operator import itemgetter

from promptgrove.core.data.roles import snake_case

Rows = Sequence[Sequence[str]]
Key = Callable[[Sequence[str]], Hashable]

ALIKE, ROUGHLY_ALIKE = 80, 55  # percent
SMALL_GAP = 10  # rows between two that have been matched
CHARACTERS_COMPARED = 2000
MOST_WORK = 2 * 10**10  # pairs of characters, when every row left over is tried against every other
_ID = re.compile(r"(.+_)?(id|uuid|guid)|key")
_NUMBERS = re.compile(r"\d+")
_ONLY_DIGITS = bytes(byte if chr(byte) in "0123456789" else 32 for byte in range(256))


@dataclass
class Matching:
    """`stored` are forms of the stored rows under the file's columns, the likeliest first."""

    stored: Rows
    owners: Sequence[int]  # the position of the row that each is a form of
    incoming: Rows
    found: dict[int, int] = field(default_factory=dict)  # positions, by index in the file

    def by(self, places: Sequence[int], accept: Callable[[int, int], bool] | None = None) -> int:
        """Match those that are alike in these cells, in order, and tell how many there were."""
        before, taken = len(self.found), set(self.found.values())
        if not places or before == len(self.incoming):
            return 0
        key: Key = itemgetter(*places)
        forms, indexes = self._free_forms()[::-1], self._free_rows()
        offered = list(map(key, map(self.stored.__getitem__, forms)))
        wanted = list(map(key, map(self.incoming.__getitem__, indexes)))
        first = dict(zip(offered, forms, strict=True))
        later = defaultdict(list)  # only where several forms are alike, the earliest last
        for own, form in zip(offered, forms, strict=True) if len(first) < len(forms) else ():
            if form != first[own]:
                later[own].append(form)
        for index, own in compress(zip(indexes, wanted), map(first.__contains__, wanted)):  # noqa: B905
            form = first[own]
            while self.owners[form] in taken and later.get(own):
                form = first[own] = later[own].pop()
            if self.owners[form] not in taken and (accept is None or accept(form, index)):
                taken.add(position := self.owners[form])
                self.found[index] = position
        return len(self.found) - before

    def likeness(self, places: Sequence[int], form: int, index: int) -> float:
        from rapidfuzz.fuzz import ratio

        return ratio(_text(self.stored[form], places), _text(self.incoming[index], places))

    def by_likeness(self, places: Sequence[int], live: set[int]) -> None:
        """First those that are most alike, and then those that lie between the same neighbours."""
        forms = {self.owners[f]: f for f in reversed(self._free_forms()) if self.owners[f] in live}
        if not forms or len(self.found) == len(self.incoming):
            return
        from rapidfuzz.fuzz import ratio

        old = {at: _text(self.stored[form], places) for at, form in sorted(forms.items())}
        new = {index: _text(self.incoming[index], places) for index in self._free_rows()}
        for _, index, position in sorted(_nearest(old, new), reverse=True):
            if position in old:
                self.found[index] = position
                del old[position]
        if not old or len(self.found) == len(self.incoming):
            return
        taken = set(self.found.values())
        old_gaps = _gaps((at, at if at in taken else None) for at in sorted({*old, *taken}))
        new_gaps = _gaps((index, self.found.get(index)) for index in range(len(self.incoming)))
        for anchor, indexes in new_gaps.items():
            positions = old_gaps.get(anchor, [])
            in_place = len(indexes) == len(positions) <= SMALL_GAP and bool(taken)
            for index, position in zip(indexes, positions, strict=False):
                before, after = old[position], new[index]
                if (in_place or _numbers(before) == _numbers(after)) and ratio(before, after) >= (
                    ROUGHLY_ALIKE if in_place else ALIKE
                ):
                    self.found[index] = position

    def _free_forms(self) -> list[int]:
        taken = set(self.found.values())
        return [form for form, position in enumerate(self.owners) if position not in taken]

    def _free_rows(self) -> list[int]:
        return [index for index in range(len(self.incoming)) if index not in self.found]


def id_place(columns: Sequence[str], rows: Rows, among: Iterable[int]) -> int | None:
    """A column that is named like an id, and has another value in every row."""
    names = {place: snake_case(columns[place]) for place in among}
    for place in sorted(names, key=lambda place: names[place] != "id"):
        if _ID.fullmatch(names[place]) and len({row[place] for row in rows} - {""}) == len(rows):
            return place
    return None


def _gaps(items: Iterable[tuple[int, int | None]]) -> dict[int, list[int]]:
    """The items without a match, by the last match ahead of them."""
    gaps, anchor = defaultdict(list), 0
    for item, match in items:
        if match is None:
            gaps[anchor].append(item)
        else:
            anchor = match
    return gaps


def _nearest(old: dict[int, str], new: dict[int, str]) -> Iterator[tuple[float, int, int]]:
    """For each new text that is much like an old one: how much, its index, and that one's key."""
    from rapidfuzz import fuzz, process

    # Rows that are made from one pattern differ in their numbers, and are not each other.
    by_numbers: dict[tuple[bytes, ...], dict[int, str]] = defaultdict(dict)
    for position, text in old.items():
        by_numbers[_numbers(text)][position] = text
    sizes = {numbers: sum(map(len, texts.values())) for numbers, texts in by_numbers.items()}
    work = 0
    for index, text in new.items():
        work += len(text) * sizes.get(numbers := _numbers(text), 0)
        if work > MOST_WORK:
            return
        if len(alike := by_numbers.get(numbers, {})) == 1:
            ((position, other),) = alike.items()
            if likeness := fuzz.ratio(text, other, score_cutoff=ALIKE):
                yield likeness, index, position
        elif best := process.extractOne(text, alike, scorer=fuzz.ratio, score_cutoff=ALIKE):
            yield best[1], index, best[2]


def _numbers(text: str) -> tuple[bytes, ...]:
    if text.isascii():  # the same, many times as fast
        return tuple(text.encode().translate(_ONLY_DIGITS).split())
    return tuple(map(str.encode, _NUMBERS.findall(text)))


def _text(row: Sequence[str], places: Sequence[int]) -> str:
    return "\n".join([row[place][:CHARACTERS_COMPARED] for place in places]).casefold()
