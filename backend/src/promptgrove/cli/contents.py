"""The list that `promptgrove --help` prints: the first steps, then the rest by what it is for."""

from typing import Any

from typer.core import TyperGroup

SECTIONS = {
    "Start here": "demo serve init eval optimize",
    "See where it fails": "insights kinds suspects agreement",
    "Go further": "compare downsize judge generate dataset",
    "Read a result": "runs report diff leaderboard",
    "Use a result": "promote apply releases rollback",
    "Tidy up": "versions archive unarchive delete-run",
    "Run a server": "token worker backup restore",
}
WHOLE_SENTENCE = 200


class Contents(TyperGroup):
    def format_commands(self, ctx: Any, formatter: Any) -> None:
        width = max(map(len, self.commands))
        for title, names in SECTIONS.items():
            with formatter.section(title):
                formatter.write_dl(
                    [
                        (name.ljust(width), self.commands[name].get_short_help_str(WHOLE_SENTENCE))
                        for name in names.split()
                    ]
                )
