"""Numba where it is installed, and plain Python elsewhere. The results are the same."""

from collections.abc import Callable
from importlib.util import find_spec
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])

IS_COMPILED = find_spec("numba") is not None


def lowest_bit(bits: int) -> int:
    """Its index. There must be one."""
    return (bits & -bits).bit_length() - 1


def compiled(function: Function) -> Function:
    """Numba keeps the machine code on disk, until the function's own file changes."""
    if not IS_COMPILED:
        return function
    # Nothing compiled here allocates, and counting references would take most of the time.
    return cast(Function, numba.njit(cache=True, _nrt=False, error_model="numpy")(function))


def inlined(function: Function) -> Function:
    """For a part of a compiled function."""
    if not IS_COMPILED:
        return function
    return cast(Function, numba.njit(_nrt=False, forceinline=True, no_cpython_wrapper=True)(function))


if IS_COMPILED:
    import numba
    from numba.cpython.unsafe.numbers import trailing_zeros
    from numba.extending import overload

    overload(lowest_bit, jit_options={"forceinline": True})(lambda bits: lambda bits: trailing_zeros(bits))
