"""Sending mail from a request, without making other requests wait for the mail server."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.core.mail import EmailMessage
from django.core.mail.backends import smtp

from config.http.waiting import Waiters
from config.refusal import Refusal

_SENDERS = Waiters(16)


class EmailBackend(smtp.EmailBackend):
    def open(self) -> bool | None:
        with _waiting_for_server():
            return super().open()

    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        with _waiting_for_server():
            return super().send_messages(email_messages)

    def close(self) -> None:
        with _waiting_for_server():
            super().close()


@contextmanager
def _waiting_for_server() -> Iterator[None]:
    try:
        with _SENDERS.waiting():
            yield
    except Refusal:
        raise TimeoutError("Too many requests are waiting for the mail server.") from None
