"""What a dry run expects, for people to read."""

from promptgrove.cli.output import say, show_table
from promptgrove.cli.results import show_notices
from promptgrove.comparisons.schemas import ComparisonForecast
from promptgrove.core.text.formats import dollars
from promptgrove.downsizing.schemas import DownsizingForecast
from promptgrove.optimizations.schemas import OptimizationForecast
from promptgrove.runs.schemas import Forecast


def show_forecast(forecast: Forecast) -> None:
    rows = [
        ["Task calls", f"{forecast.task_calls:,}"],
        ["Judge calls", f"{forecast.judge_calls:,}"],
    ]
    if isinstance(forecast, OptimizationForecast | DownsizingForecast):
        rows += [
            ["Reflections", f"{forecast.reflection_calls:,}"],
            ["Search rows", f"{forecast.search_rows:,}"],
            ["Test rows", f"{forecast.test_rows:,}"],
        ]
    if isinstance(forecast, ComparisonForecast):
        rows.append(["Rows, at most", f"{forecast.rows:,}"])
        if outlook := forecast.sequential:
            rows.append(["Trials if one is better", f"{outlook.trials_if_different:,.0f}"])
            rows.append(["Trials if they are equal", f"{outlook.trials_if_equal:,.0f}"])
    rows += [["Tokens, roughly", f"{forecast.tokens:,}"], ["Cost, roughly", dollars(forecast.cost)]]
    show_table(["Expected", ""], rows)
    say("Nothing was called or stored. Calls that were made before will cost nothing.", "dim")
    if isinstance(forecast, OptimizationForecast):
        show_notices(forecast.caveats)
    if isinstance(forecast, ComparisonForecast):
        show_notices(forecast.warnings)
        if forecast.margin and forecast.margin.enough:
            say(forecast.margin.sentence)
    if isinstance(forecast, DownsizingForecast):
        say(forecast.basis)
        say(forecast.margin.sentence, None if forecast.margin.enough else "yellow")
