"""Importing a plugin. The main process does this for built-ins only."""

import sys
from hashlib import sha256
from importlib import import_module
from importlib.machinery import FileFinder, ModuleSpec, SourceFileLoader
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import CodeType, ModuleType

from promptgrove.plugins.contract import Plugin
from promptgrove.plugins.sources import Source


class UncachedLoader(SourceFileLoader):
    """Python's bytecode cache misses an edit that keeps a file's size within the same second."""

    def get_code(self, fullname: str) -> CodeType:
        return compile(self.get_data(self.path), self.path, "exec", dont_inherit=True)


def load(source: Source) -> Plugin:
    if source.origin == "entry point":
        module, _, function = source.target.partition(":")
        return Plugin(import_module(module.strip()), function.strip() or "evaluate")
    path = Path(source.target)
    if source.origin == "file":
        folder = str(path.parent)
        sys.path.append(folder)  # last, so that a plugin called json.py hides no library
        sys.path_importer_cache[folder] = FileFinder(folder, (UncachedLoader, [".py"]))
    return Plugin(_import_file(path))


def _import_file(path: Path) -> ModuleType:
    """The file as a module of a made-up package, so that its name clashes with no other."""
    package = "promptgrove_plugins_" + sha256(bytes(path.parent)).hexdigest()[:8]
    package_spec = ModuleSpec(package, None, is_package=True)
    package_spec.submodule_search_locations = [str(path.parent)]
    sys.modules.setdefault(package, module_from_spec(package_spec))

    name = f"{package}.{path.stem.replace('.', '_')}"
    loader = UncachedLoader(name, str(path))
    spec = spec_from_file_location(name, path, loader=loader)
    assert spec is not None  # there is always one when a loader is given
    module = sys.modules[name] = module_from_spec(spec)
    loader.exec_module(module)
    return module
