"""Makes a write that is sent twice happen once, and gives both requests the same response.

A call to the API opts in with an `Idempotency-Key` header. Forms need nothing: Django masks the CSRF token
afresh on every page, so the body already tells one submission from the next.

If the first request has written nothing, it may have died with its server, so a repeat soon takes over.

A response may hold a token or a cookie, so it is stored encrypted, with a key derived from the request.
"""

import re
from base64 import urlsafe_b64encode
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from functools import partial
from typing import Any

import msgspec
from cryptography.fernet import Fernet
from django.conf import settings
from django.db import IntegrityError, connection, transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse
from django.middleware.csrf import CSRF_TOKEN_LENGTH
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from accounts.models import Submission
from config.db.connections import DATABASE_ERRORS
from config.http.prefer import prefers
from config.http.views import previous_page
from config.http.waiting import Waiters
from config.refusal import Refusal, unavailable

ANSWER_KEPT_FOR = timedelta(minutes=10)
REMEMBERED_FOR = timedelta(days=30)
# How long a repeat waits for the first request's answer, and how long for its first write.
PATIENCE = timedelta(seconds=15)
TAKEN_OVER_AFTER = timedelta(seconds=5)

_REPEATS = Waiters(16)
_WRITE = re.compile(r"\s*(INSERT|UPDATE|DELETE)\b")

Respond = Callable[[HttpRequest], HttpResponse]


class _StoredResponse(msgspec.Struct):
    asker: str
    status: int
    headers: dict[str, str]
    cookies: list[str]
    body: bytes


def idempotency_middleware(respond: Respond) -> Respond:
    """Replay the stored response to a repeated write.

    The middleware is synchronous, so a request runs to its end even if its browser hangs up.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        fingerprint = _fingerprint(request)
        if fingerprint is None:
            return respond(request)
        entry = _SubmissionRow(fingerprint)
        try:
            while not entry.claim():
                if repeated := _replay_response(request, entry):
                    return repeated
        except Refusal as refusal:
            return _refuse(refusal) if _is_api(request) else HttpResponseRedirect(previous_page(request))
        except DATABASE_ERRORS:
            if not _is_api(request):
                raise
            return _refuse(unavailable())
        asker = _asker(request)
        with connection.execute_wrapper(entry.note_writes):
            response = respond(request)
        with suppress(*DATABASE_ERRORS):  # what was done must still be acknowledged
            entry.store_response(asker, response)
        return response

    return middleware


def forget_old_submissions() -> None:
    now = timezone.now()
    Submission.objects.filter(at__lt=now - REMEMBERED_FOR).delete()
    Submission.objects.filter(at__lt=now - ANSWER_KEPT_FOR).exclude(answer="").update(answer="")


class _SubmissionRow:
    """Reads and writes the `Submission` row of one request."""

    def __init__(self, fingerprint: bytes) -> None:
        self._digest = salted_hmac("once.digest", fingerprint, algorithm="sha256").hexdigest()
        self._cipher = Fernet(
            urlsafe_b64encode(salted_hmac("once.key", fingerprint, algorithm="sha256").digest())
        )
        self.row = Submission.objects.filter(pk=self._digest)
        self._claimed_at = timezone.now()
        self._acted = self._noting = False

    @property
    def _own_row(self) -> QuerySet[Submission]:
        """Select this request's row. The result is empty once a repeat has taken over."""
        return self.row.filter(at=self._claimed_at)

    def claim(self) -> bool:
        now = self._claimed_at = timezone.now()
        try:
            with transaction.atomic():
                Submission.objects.create(digest=self._digest, at=now)
        except IntegrityError:
            return bool(self.row.filter(acted=False, at__lte=now - TAKEN_OVER_AFTER).update(at=now))
        return True

    def note_writes(self, execute: Callable[..., Any], sql: str, *details: Any) -> Any:
        """Set `acted` with each write, until one is committed. Stop a request whose place was taken."""
        if not (self._acted or self._noting) and _WRITE.match(sql):
            self._noting = True
            try:
                if not self._own_row.update(acted=True):
                    raise _already_sent()
            finally:
                self._noting = False
            transaction.on_commit(partial(setattr, self, "_acted", True))
        return execute(sql, *details)

    def store_response(self, asker: str, response: HttpResponse) -> None:
        # A refusal did nothing, so it may be tried again; and a download is meant to be had again.
        if response.status_code >= 400 or response.has_header("Content-Disposition"):
            self._own_row.delete()
            return
        cookies = [cookie.OutputString() for cookie in response.cookies.values()]
        answer = _StoredResponse(
            asker, response.status_code, dict(response.items()), cookies, response.content
        )
        sealed = self._cipher.encrypt(msgspec.msgpack.encode(answer)).decode()
        self._own_row.update(acted=True, answer=sealed)

    def is_in_progress(self) -> bool:
        """Return whether the first request may still be running, so that it is worth waiting for."""
        first = self.row.first()
        if first is None or first.answer:
            return False
        return timezone.now() - first.at < (PATIENCE if first.acted else TAKEN_OVER_AFTER)

    def read(self, sealed: str) -> _StoredResponse:
        return msgspec.msgpack.decode(self._cipher.decrypt(sealed), type=_StoredResponse)


def _fingerprint(request: HttpRequest) -> bytes | None:
    """Return bytes that only this request and its repeats share, or None if it has no key."""
    if request.method in ("GET", "HEAD", "OPTIONS"):
        return None
    if _is_api(request):
        key, asker = request.headers.get("Idempotency-Key"), _asker(request)
        if not key or not asker:
            return None
        return msgspec.json.encode([key, asker, request.method, request.get_full_path(), request.body])
    if len(request.POST.get("csrfmiddlewaretoken", "")) != CSRF_TOKEN_LENGTH:
        return None
    return msgspec.json.encode([request.get_full_path(), sorted(request.POST.lists())])


def _replay_response(request: HttpRequest, entry: _SubmissionRow) -> HttpResponse | None:
    """Wait for the first request and return its response.

    Return None if it was refused or wrote nothing, in which case this request should run.
    """
    _REPEATS.wait_until(lambda: not entry.is_in_progress(), PATIENCE.total_seconds())
    first = entry.row.first()
    if first is None or not first.acted:
        return None
    if not first.answer:
        raise _already_sent()
    answer = entry.read(first.answer)
    location = answer.headers.get("Location")
    if answer.asker != _asker(request):  # they have signed in or out since, so it is not theirs to see
        return HttpResponseRedirect(location or previous_page(request))
    kind = partial(HttpResponseRedirect, location) if location else HttpResponse
    response = kind(content=answer.body, status=answer.status, headers=answer.headers)
    for cookie in answer.cookies:
        response.cookies.load(cookie)
    return response


def _already_sent() -> Refusal:
    return Refusal("already_sent", _("That was sent before, and is not done twice."), 409)


def _asker(request: HttpRequest) -> str:
    """Return a string that identifies the sender. It is empty for an API call with no credentials."""
    if token := request.headers.get("Authorization"):
        return token
    session, csrf = (
        request.COOKIES.get(name, "") for name in (settings.SESSION_COOKIE_NAME, settings.CSRF_COOKIE_NAME)
    )
    # A visitor with no session is still one browser, when they send a form or are about to become a guest.
    if not _is_api(request):
        return f"{session} {csrf}"
    return session or (csrf if prefers(request, "guest") else "")


def _is_api(request: HttpRequest) -> bool:
    return request.path.startswith("/api/")


def _refuse(refusal: Refusal) -> HttpResponse:
    return JsonResponse(refusal.as_json(), status=refusal.status)
