from promptgrove.jobs.attempt import Handler

HANDLERS: dict[str, Handler] = {}
