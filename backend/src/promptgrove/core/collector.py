"""By default, Python's collector walks a file's rows or a run's waiting calls over and over."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

OBJECTS_BETWEEN_COLLECTIONS = 400_000


@contextmanager
def rare_collections() -> Iterator[None]:
    """Puts the caller's setting back, and leaves alone a collector that is off or rarer still."""
    usual = gc.get_threshold()
    if not 0 < usual[0] < OBJECTS_BETWEEN_COLLECTIONS:
        yield
        return
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    try:
        yield
    finally:
        gc.set_threshold(*usual)
