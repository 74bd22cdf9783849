"""uvicorn's HTTP protocol, with a time limit for sending a request. uvicorn itself would wait for ever."""

import asyncio

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

# A client has this long to send a whole request, counted from connecting or from the last response.
REQUEST_SECONDS = 30.0


class TimeLimitedProtocol(HttpToolsProtocol):
    _time_limit: asyncio.TimerHandle

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._expect_request()

    def on_response_complete(self) -> None:
        self._time_limit.cancel()
        super().on_response_complete()
        if not self.transport.is_closing():
            self._expect_request()

    def handle_websocket_upgrade(self) -> None:
        self._time_limit.cancel()
        super().handle_websocket_upgrade()

    def connection_lost(self, exc: Exception | None) -> None:
        self._time_limit.cancel()
        super().connection_lost(exc)

    def _expect_request(self) -> None:
        self._time_limit = self.loop.call_later(REQUEST_SECONDS, self._close_unless_answering)

    def _close_unless_answering(self) -> None:
        if not self.cycle or self.cycle.more_body or self.cycle.response_complete:
            self.transport.close()
