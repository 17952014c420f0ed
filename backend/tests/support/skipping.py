import os

import pytest


def skip_except_in_ci(reason):
    """A test that lacks a browser, a database or a model is skipped, but CI must have them all."""
    (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(reason)
