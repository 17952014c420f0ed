"""The tables, a module for each feature. A change needs a migration in `migrations/versions`."""

from importlib import import_module
from pkgutil import iter_modules

# All at once, since a foreign key resolves only when the table that it names is loaded.
for _module in iter_modules(__path__):
    import_module(f"{__name__}.{_module.name}")
