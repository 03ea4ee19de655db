"""A numba copy of Canasta's rules and bots, and the trainer and `search` bot that run on it.

It mirrors `engine/` function for function, and tests/test_compiled_copy.py checks that both make
the same moves. Without numba the same code runs as plain Python, far more slowly.
"""

from collections.abc import Callable
from importlib.util import find_spec
from typing import Any, TypeVar

Function = TypeVar("Function", bound=Callable[..., Any])

IS_COMPILED = find_spec("numba") is not None


def compiled(function: Function) -> Function:
    """Compile the function on its first call.

    Numba's disk cache is not used, because it misses changes in other files.
    """
    if not IS_COMPILED:
        return function
    import numba

    jit: Any = numba.njit
    result: Function = jit(fastmath=True, error_model="numpy")(function)
    return result
