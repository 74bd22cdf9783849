"""Splitting a long list into batches, as `itertools.batched` does from Python 3.12 on."""

from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")


def batched(items: Sequence[T], size: int = 500) -> list[Sequence[T]]:
    return [items[start : start + size] for start in range(0, len(items), size)]
