from promptgrove.comparisons.job import KIND, comparison_job
from promptgrove.jobs.attempt import Handler

HANDLERS: dict[str, Handler] = {KIND: comparison_job}
