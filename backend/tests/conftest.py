import pytest

from promptgrove.settings import Settings
from promptgrove.workspace import open_workspace


@pytest.fixture
def workspace(tmp_path):
    with open_workspace(Settings(home=tmp_path / "home", database_url=None)) as opened:
        yield opened
