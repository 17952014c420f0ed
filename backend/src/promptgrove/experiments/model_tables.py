"""Models side by side, as the command line and Python both show them."""

from promptgrove.core.text.formats import dollars, percent
from promptgrove.core.text.tables import Table
from promptgrove.experiments.results import Downsized, Matrix
from promptgrove.stats.wording import points


def cells_table(result: Matrix) -> Table:
    rows = [
        [
            f"{cell.prompt} ({cell.version})",
            cell.model.name,
            percent(cell.score),
            " to ".join(map(percent, cell.interval)) if cell.interval else "none",
            dollars(cell.cost and 1000 * cell.cost),
            "none" if cell.latency is None else f"{cell.latency:.2f} s",
            f"{cell.scored:,} of {cell.rows:,}",
        ]
        for cell in result.cells
    ]
    headers = ["Prompt", "Model", "Score", "95% interval", "1,000 calls", "Latency", "Scored"]
    return Table("", headers, rows)


def standings_table(result: Downsized) -> Table:
    rows = [
        [
            each.model.name,
            *("none" if gap is None else points(gap) for gap in (each.gap_as_is, each.gap)),
            percent(each.cost_ratio),
            f"{each.calls:,}",
            each.reason,
        ]
        for each in result.models
    ]
    note = "Points and cost are against the present model, on the rows that chose among them."
    return Table("", ["Model", "As it is", "At best", "Cost", "Calls", "Outcome"], rows, note)
