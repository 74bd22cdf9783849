"""A Redis cache that falls back on each process's memory, so that play goes on and rate limits hold."""

import logging
import time
from functools import cache, partialmethod
from typing import Any

from django.core.cache.backends.base import BaseCache
from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError

logger = logging.getLogger(__name__)

# After a failure Redis is left alone for this long, or every call would wait for its timeout.
RETRY_SECONDS = 5


class _Backends:
    def __init__(self, location: str, options: dict[str, Any]) -> None:
        self._redis = RedisCache(location, {"OPTIONS": options})
        self._memory = LocMemCache("while Redis is away", {"OPTIONS": {"MAX_ENTRIES": 50_000}})
        self._retry_at = 0.0

    def call(self, method: str, *args: Any, **kwargs: Any) -> Any:
        if time.monotonic() >= self._retry_at:
            try:
                return getattr(self._redis, method)(*args, **kwargs)
            except RedisError as error:
                self._retry_at = time.monotonic() + RETRY_SECONDS
                logger.warning("The cache is away, so each process keeps its own for now: %s", error)
        return getattr(self._memory, method)(*args, **kwargs)


@cache
def _shared_backends(location: str, options: tuple[tuple[str, Any], ...]) -> _Backends:
    """Django makes a cache object for each ASGI request. They all share one pool of connections."""
    return _Backends(location, dict(options))


class FallbackRedisCache(BaseCache):
    def __init__(self, location: str, params: dict[str, Any]) -> None:
        super().__init__(params)
        self._backends = _shared_backends(location, tuple(params.get("OPTIONS", {}).items()))

    def _call(self, method: str, *args: Any, **kwargs: Any) -> Any:
        return self._backends.call(method, *args, **kwargs)

    add: Any = partialmethod(_call, "add")
    get: Any = partialmethod(_call, "get")
    set: Any = partialmethod(_call, "set")
    touch: Any = partialmethod(_call, "touch")
    delete: Any = partialmethod(_call, "delete")
    clear: Any = partialmethod(_call, "clear")
    incr: Any = partialmethod(_call, "incr")
    get_many: Any = partialmethod(_call, "get_many")
    set_many: Any = partialmethod(_call, "set_many")
