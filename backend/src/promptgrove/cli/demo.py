"""The `demo` command."""

from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from promptgrove.experiments.files import ExperimentFile

commands = typer.Typer()


@commands.command()
def demo(
    model: Annotated[
        str | None,
        typer.Option(
            help="A litellm name. By default PROMPTGROVE_DEMO_MODEL, or the embedded one."
        ),
    ] = None,
    base_url: Annotated[str | None, typer.Option(help="The model's own server, if any.")] = None,
    seed: Annotated[int, typer.Option(min=0, help="The search's seed.")] = 0,
) -> None:
    """Optimize a prompt for the bundled example."""
    from promptgrove.cli.output import say
    from promptgrove.cli.progress import with_progress
    from promptgrove.cli.results import show_optimized
    from promptgrove.experiments.files import read_experiment
    from promptgrove.experiments.loading import load
    from promptgrove.experiments.optimizing import optimize
    from promptgrove.workspace.bundled import DEMO_EXPERIMENT, IN_CHECKOUT
    from promptgrove.workspace.folder import open_workspace
    from promptgrove.workspace.settings import load_settings

    settings = load_settings()
    file = _adapted(read_experiment(DEMO_EXPERIMENT), model or settings.demo_model, base_url, seed)
    with open_workspace(settings) as workspace:
        loaded = load(workspace, file)
        name = loaded.version.model.name if loaded.version.model else ""
        say(f'Optimizing a prompt for "{loaded.dataset.name}" with {name}.')
        say(f"Its {loaded.dataset.row_count} rows are model-written.\n", "dim")
        result = optimize(workspace, loaded, with_progress(workspace))
    show_optimized(result)
    page = f"datasets/{result.dataset_id}/optimize/{result.optimization_id}"
    serve = "make serve" if IN_CHECKOUT else "promptgrove serve"
    say(f"\nTo see this run in the browser, run `{serve}` and open", "bold")
    say(f"http://127.0.0.1:{settings.port}/{page}")


def _adapted(
    file: "ExperimentFile", model: str | None, base_url: str | None, seed: int
) -> "ExperimentFile":
    from promptgrove.core.schemas.validation import validate
    from promptgrove.experiments.schemas import Experiment

    content = file.experiment.model_dump(exclude_unset=True)
    content["optimize"]["seed"] = seed
    if model or base_url:
        # The example's settings suit the embedded model, and would cut a reasoning model short.
        content["model"] = {"name": model, "base_url": base_url}
        content["optimize"]["reflection_model"] = None
    return replace(file, experiment=validate(Experiment, content))
