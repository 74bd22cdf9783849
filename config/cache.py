"""A Redis cache that falls back on each process's memory, so that play goes on and rate limits hold."""

import logging
import time
from collections.abc import Callable
from functools import cache
from typing import Any

from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache, RedisCacheClient
from redis import RedisError

logger = logging.getLogger(__name__)

REST_SECONDS = 5


class _ForgivingClient:
    """Stands in for Django's client. After a failure it rests, or each call would wait for the timeout."""

    def __init__(self, client: RedisCacheClient) -> None:
        self._client = client
        self._rest_until = 0.0
        # Its methods take the same arguments as the client's.
        self._fallback = LocMemCache("while Redis is away", {"OPTIONS": {"MAX_ENTRIES": 50_000}})

    def __getattr__(self, name: str) -> Callable[..., Any]:
        def call(*args: Any, **kwargs: Any) -> Any:
            if time.monotonic() >= self._rest_until:
                try:
                    return getattr(self._client, name)(*args, **kwargs)
                except RedisError as error:
                    self._rest_until = time.monotonic() + REST_SECONDS
                    logger.warning("The cache is away, so each process keeps its own for now: %s", error)
            return getattr(self._fallback, name)(*args, **kwargs)

        return call


@cache
def _shared_client(location: str, options: tuple[tuple[str, Any], ...]) -> _ForgivingClient:
    """Django makes a backend for each ASGI request; they share one pool of connections."""
    return _ForgivingClient(RedisCacheClient([location], **dict(options)))


class FallbackRedisCache(RedisCache):
    def __init__(self, server: str, params: dict[str, Any]) -> None:
        super().__init__(server, params)
        self._cache: Any = _shared_client(server, tuple(params.get("OPTIONS", {}).items()))
