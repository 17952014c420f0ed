"""The HTTP API under /api, and the web page beside it."""

import asyncio
import sys
import warnings
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager
from importlib.metadata import version

from fastapi import APIRouter, Depends, FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import Field
from pydantic.warnings import UnsupportedFieldAttributeWarning

from promptgrove.alignment.labelling.routes import router as labelling
from promptgrove.authoring.assistant.routes import router as assistant
from promptgrove.authoring.generation.routes import router as generation
from promptgrove.comparisons.routes import router as comparisons
from promptgrove.core.errors import ConflictError, InputError, NotFoundError, PromptgroveError
from promptgrove.core.schemas.base import View
from promptgrove.core.schemas.validation import (
    MOST_PROBLEMS_SHOWN,
    FieldProblem,
    explain,
    field_problem,
)
from promptgrove.datasets.changes.routes import router as dataset_changes
from promptgrove.datasets.files.routes import router as files
from promptgrove.datasets.routes import router as datasets
from promptgrove.db.database import StorageError
from promptgrove.downsizing.routes import router as downsizing
from promptgrove.evaluators.routes import router as evaluators
from promptgrove.experiments.routes import router as experiments
from promptgrove.insights.routes import router as insights
from promptgrove.jobs.routes import router as jobs
from promptgrove.labels.routes import router as annotations
from promptgrove.optimizations.routes import router as optimizations
from promptgrove.past_runs.routes import router as past_runs
from promptgrove.production.intake.receiver import receiving
from promptgrove.production.intake.routes import RefusalsAsOtlp
from promptgrove.production.intake.routes import router as otlp
from promptgrove.production.routes import router as production
from promptgrove.prompts.routes import router as prompts
from promptgrove.runs.routes import router as runs
from promptgrove.runtime import running_jobs
from promptgrove.server.access.gate import Gate
from promptgrove.server.access.owner import first_link
from promptgrove.server.access.routes import link_router
from promptgrove.server.access.routes import router as access
from promptgrove.server.access.service import NotSignedIn
from promptgrove.server.guard import SameOriginOnly
from promptgrove.server.page import mount_page
from promptgrove.server.providers.routes import router as providers
from promptgrove.server.providers.written_secrets import keep_written_secrets
from promptgrove.server.repeats import OnceForEqualRequests
from promptgrove.server.sizes import LimitedBodies, upload_routes
from promptgrove.workspace.folder import open_workspace
from promptgrove.workspace.settings import Settings, load_settings

# FastAPI hides this of its own body fields, but not of those that are built on first use.
warnings.filterwarnings("ignore", "The 'alias' attribute", UnsupportedFieldAttributeWarning)

FEATURES = (
    datasets,
    dataset_changes,
    files,
    experiments,
    prompts,
    production,
    evaluators,
    runs,
    annotations,
    labelling,
    comparisons,
    optimizations,
    past_runs,
    insights,
    downsizing,
    generation,
    assistant,
    jobs,
    providers,
    access,
)
STATUS_CODES = {
    NotSignedIn: 401,
    NotFoundError: 404,
    ConflictError: 409,
    InputError: 422,
    StorageError: 503,
}
FAILED_DEPENDENCY = 424  # a model or a plugin that the request needed


class Problem(View):
    detail: str
    fields: list[FieldProblem] = Field([], description="Where values are malformed.")


def create_app(settings: Settings | None = None) -> FastAPI:
    chosen = settings or load_settings()
    chosen.check_sign_in()

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        stack = ExitStack()

        def start() -> None:
            app.state.workspace = workspace = stack.enter_context(open_workspace(chosen))
            app.state.runner = stack.enter_context(running_jobs(workspace, background=True))
            app.state.receiver = stack.enter_context(receiving(workspace, chosen))
            # `serve` gives the settings, and prints a link itself.
            if settings is None and chosen.sign_in and (link := first_link(workspace)):
                print(
                    f"Sign in with this one-time link: {chosen.address}{link.path}", file=sys.stderr
                )

        # In a thread, or DBOS would adopt this event loop for its own work.
        try:
            await asyncio.to_thread(start)
            yield
        finally:
            await asyncio.to_thread(stack.close)

    app = FastAPI(
        title="Promptgrove",
        version=version("promptgrove"),
        lifespan=lifespan,
        openapi_url="/api/openapi.json",
        docs_url=None,  # FastAPI's own pages load their scripts from other sites
        redoc_url=None,
        generate_unique_id_function=lambda route: route.name,
    )
    api = APIRouter(prefix="/api", responses={"4XX": {"model": Problem}, 422: {"model": Problem}})
    for feature in FEATURES:
        api.include_router(feature, dependencies=[Depends(keep_written_secrets)])
    api.add_api_route("/health", check_health, status_code=204, tags=["server"])
    app.include_router(api)
    app.include_router(link_router)
    app.include_router(otlp)
    app.add_exception_handler(PromptgroveError, _refuse)
    app.add_exception_handler(RequestValidationError, _refuse_malformed)
    # A request meets them in the opposite order.
    app.add_middleware(OnceForEqualRequests)
    app.add_middleware(LimitedBodies, uploads=upload_routes(FEATURES))
    app.add_middleware(Gate, settings=chosen)
    app.add_middleware(SameOriginOnly, settings=chosen)
    app.add_middleware(RefusalsAsOtlp)
    mount_page(app)
    return app


async def check_health() -> None:
    """Answers once the server is ready."""


async def _refuse(_request: Request, error: Exception) -> JSONResponse:
    codes = (code for kind, code in STATUS_CODES.items() if isinstance(error, kind))
    return JSONResponse({"detail": str(error)}, next(codes, FAILED_DEPENDENCY))


async def _refuse_malformed(_request: Request, error: Exception) -> JSONResponse:
    assert isinstance(error, RequestValidationError)
    # FastAPI's own answer repeats the input, which may hold a key.
    problems = [{**problem, "loc": problem["loc"][1:]} for problem in error.errors()]
    fields = [field_problem(problem) for problem in error.errors()[:MOST_PROBLEMS_SHOWN]]
    return JSONResponse(Problem(detail=explain(problems), fields=fields).model_dump(), 422)
