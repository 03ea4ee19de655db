"""A compiled copy of the rules and the bots, for training and for the `search` yardstick.

It mirrors `engine/` function for function, and tests/test_fast_copy.py holds it to the same
moves. Without numba the same code runs as plain Python, far more slowly.
"""

from collections.abc import Callable
from importlib.util import find_spec
from typing import Any, TypeVar

Function = TypeVar("Function", bound=Callable[..., Any])

IS_COMPILED = find_spec("numba") is not None


def compiled(function: Function) -> Function:
    """Compile on first call. There is no disk cache: numba's misses changes in other files."""
    if not IS_COMPILED:
        return function
    import numba

    jit: Any = numba.njit
    result: Function = jit(fastmath=True, error_model="numpy")(function)
    return result
