"""The tables, a module for each feature. A change needs a migration in `migrations/versions`."""

from importlib import import_module
from pkgutil import iter_modules

from sqlalchemy import MetaData

# A foreign key resolves only once the table that it names is loaded, and most name one of these.
from promptgrove.db.tables import base, datasets, evaluators, jobs, prompts  # noqa: F401


def all_tables() -> MetaData:
    """A table takes milliseconds to define, so a command loads only those that it uses."""
    for module in iter_modules(__path__):
        import_module(f"{__name__}.{module.name}")
    return base.Stored.metadata
