"""A Redis cache that acts as an empty one while Redis is away, so that play goes on."""

import logging
import time
from collections.abc import Callable
from functools import cache
from typing import Any

from django.core.cache.backends.redis import RedisCache, RedisCacheClient
from redis import RedisError

logger = logging.getLogger(__name__)

REST_SECONDS = 5


class _ForgivingClient:
    """Stands in for Django's client. After a failure it rests, or each call would wait for the timeout."""

    _WHEN_AWAY: dict[str, Any] = {"add": True, "incr": 1, "get_many": {}}

    def __init__(self, client: RedisCacheClient) -> None:
        self._client = client
        self._rest_until = 0.0

    def __getattr__(self, name: str) -> Callable[..., Any]:
        def call(*args: Any, **kwargs: Any) -> Any:
            if time.monotonic() >= self._rest_until:
                try:
                    return getattr(self._client, name)(*args, **kwargs)
                except RedisError as error:
                    self._rest_until = time.monotonic() + REST_SECONDS
                    logger.warning("The cache is away, so rate limits are off for now: %s", error)
            return args[1] if name == "get" else self._WHEN_AWAY.get(name, False)

        return call


@cache
def _shared_client(location: str, options: tuple[tuple[str, Any], ...]) -> _ForgivingClient:
    """Django makes a backend for each ASGI request; they share one pool of connections."""
    return _ForgivingClient(RedisCacheClient([location], **dict(options)))


class ForgivingRedisCache(RedisCache):
    def __init__(self, server: str, params: dict[str, Any]) -> None:
        super().__init__(server, params)
        self._cache: Any = _shared_client(server, tuple(params.get("OPTIONS", {}).items()))
