import textwrap

import pytest

from promptgrove.plugins.catalog import Catalog


@pytest.fixture
def folder(tmp_path):
    (path := tmp_path / "evaluations").mkdir()
    return path


@pytest.fixture
def catalog(folder):
    return Catalog([folder])


@pytest.fixture
def write(folder):
    def write(name, code):
        (folder / f"{name}.py").write_text(textwrap.dedent(code), encoding="utf-8")

    return write
