"""A table of words, which the command line, notebooks and reports each lay out."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Table:
    title: str
    headers: list[str]
    rows: list[list[str]]
    note: str = ""

    def without_empty_columns(self) -> "Table":
        """Such as the scores, where a pairwise judge was the only one."""
        columns = list(zip(self.headers, *self.rows, strict=True))
        kept = [columns[0], *(each for each in columns[1:] if set(each[1:]) != {"none"})]
        headers, *rows = map(list, zip(*kept, strict=True))
        return Table(self.title, headers, rows, self.note)
