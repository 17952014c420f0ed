from promptgrove.jobs.executor import Handler
from promptgrove.judges import checking, job, tunings

HANDLERS: dict[str, Handler] = {checking.KIND: checking.check_job, tunings.KIND: job.tuning_job}
