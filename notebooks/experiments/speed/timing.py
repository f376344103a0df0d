"""The clock of the benchmarks."""

import time
from collections.abc import Callable
from typing import Any

from threadpoolctl import threadpool_limits


def timed(function: Callable[..., Any], *args: Any, **options: Any) -> tuple[Any, float]:
    """Return what a call returns, and its processor time in seconds on one thread."""
    with threadpool_limits(1):
        start = time.process_time()
        return function(*args, **options), time.process_time() - start
