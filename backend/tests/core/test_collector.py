import gc

import pytest

from promptgrove.core.collector import OBJECTS_BETWEEN_COLLECTIONS, rare_collections


@pytest.mark.parametrize(
    ("own", "meanwhile"), [(700, OBJECTS_BETWEEN_COLLECTIONS), (0, 0), (10**6, 10**6)]
)
def test_the_callers_setting_comes_back_after_calls_that_overlap(own, meanwhile):
    before, first, second = gc.get_threshold(), rare_collections(), rare_collections()
    gc.set_threshold(own)
    try:
        first.__enter__()
        second.__enter__()
        assert gc.get_threshold()[0] == meanwhile
        first.__exit__(None, None, None)
        second.__exit__(None, None, None)
        assert gc.get_threshold() == (own, *before[1:])
    finally:
        gc.set_threshold(*before)
