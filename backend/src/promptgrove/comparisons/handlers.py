from promptgrove.comparisons.job import KIND, comparison_job
from promptgrove.jobs.executor import Handler

HANDLERS: dict[str, Handler] = {KIND: comparison_job}
