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


_memory = LocMemCache("while Redis is away", {"OPTIONS": {"MAX_ENTRIES": 50_000}})
_retry_at = 0.0


@cache
def _shared_redis(location: str, **options: Any) -> RedisCache:
    """Django makes a cache object for each ASGI request. They all share one pool of connections."""
    return RedisCache(location, {"OPTIONS": options})


class FallbackRedisCache(BaseCache):
    def __init__(self, location: str, params: dict[str, Any]) -> None:
        super().__init__(params)
        self._redis = _shared_redis(location, **params.get("OPTIONS", {}))

    def _call(self, method: str, *args: Any, **kwargs: Any) -> Any:
        global _retry_at
        if time.monotonic() >= _retry_at:
            try:
                return getattr(self._redis, method)(*args, **kwargs)
            except RedisError as error:
                _retry_at = time.monotonic() + RETRY_SECONDS
                logger.warning("The cache is away, so each process keeps its own for now: %s", error)
        return getattr(_memory, method)(*args, **kwargs)

    add: Any = partialmethod(_call, "add")
    get: Any = partialmethod(_call, "get")
    set: Any = partialmethod(_call, "set")
    touch: Any = partialmethod(_call, "touch")
    delete: Any = partialmethod(_call, "delete")
    clear: Any = partialmethod(_call, "clear")
    incr: Any = partialmethod(_call, "incr")
    get_many: Any = partialmethod(_call, "get_many")
    set_many: Any = partialmethod(_call, "set_many")
