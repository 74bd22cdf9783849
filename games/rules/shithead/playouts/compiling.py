"""Decorators that compile with Numba if it is installed. Without it, plain Python gives the same results."""

from collections.abc import Callable
from importlib.util import find_spec
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])

IS_COMPILED = find_spec("numba") is not None
# Nothing compiled here allocates or divides by zero, and counting references would be slow.
_OPTIONS = {"_nrt": False, "error_model": "numpy"}


def lowest_bit(bits: int) -> int:
    """Return the index of the lowest bit that is set. `bits` must not be 0."""
    return (bits & -bits).bit_length() - 1


def compiled(function: Function) -> Function:
    """Compile the function. Numba keeps the machine code on disk until the function's own file changes."""
    if not IS_COMPILED:
        return function
    try:
        return cast(Function, numba.njit(cache=True, **_OPTIONS)(function))
    except RuntimeError:  # there is no folder that it may write to
        return cast(Function, numba.njit(**_OPTIONS)(function))


def inlined(function: Function) -> Function:
    """Compile a helper into each compiled function that calls it."""
    if not IS_COMPILED:
        return function
    return cast(
        Function,
        numba.njit(forceinline=True, no_cpython_wrapper=True, no_cfunc_wrapper=True, **_OPTIONS)(function),
    )


if IS_COMPILED:
    import numba
    from numba.cpython.unsafe.numbers import trailing_zeros
    from numba.extending import overload

    overload(lowest_bit, jit_options={"forceinline": True})(lambda bits: lambda bits: trailing_zeros(bits))
