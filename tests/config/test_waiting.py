"""Requests that wait for a worker, a mail server, a search or their own twin hold up no other request."""

import asyncio
import socket
import threading

import httpx
import pytest
from asgiref.sync import sync_to_async as in_thread

from accounts import idempotency
from accounts.auth.tokens import issue_token
from config.http import gate, waiting
from config.http.gate import RequestGate
from config.http.handler import PooledHandler
from config.http.queues import RequestQueue
from games.matches import endings
from games.matches.models import NotificationCheck
from games.practice import supply
from games.practice.models import Puzzle
from tests.support.cast import person, start_match
from tests.support.forms import Visitor
from tests.support.processes import PATIENCE, wait_until

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
async def site(monkeypatch):
    """Serve the real request path, with no periodic tasks and a queue that takes one request at a time."""
    queue = RequestQueue(1)
    monkeypatch.setattr(gate, "queue_of_view", lambda method, path: queue)
    transport = httpx.ASGITransport(RequestGate(PooledHandler()))
    async with httpx.AsyncClient(transport=transport, base_url="http://localhost") as client:
        yield client


@pytest.fixture
def waits(monkeypatch):
    """One entry for each time that a request has set out to wait."""
    begun, waiting_for = [], waiting.Waiters.waiting
    monkeypatch.setattr(waiting.Waiters, "waiting", lambda self: begun.append(self) or waiting_for(self))
    return begun


async def beside(site, waits, requests, release, page="/"):
    """Ask for the page while those requests wait. Returns their answers, once they have been released."""
    pending = [asyncio.create_task(request) for request in requests]
    try:
        await asyncio.to_thread(wait_until, lambda: len(waits) >= len(pending), "them all to wait")
        assert (await asyncio.wait_for(site.get(page), PATIENCE)).status_code == 200
        assert not any(task.done() for task in pending)
    finally:
        await in_thread(release)()
    return await asyncio.gather(*pending)


async def test_inboxes_that_wait_for_a_stopped_worker(site, waits, monkeypatch):
    monkeypatch.setattr(endings, "MAX_WAIT_SECONDS", 2 * PATIENCE)
    monkeypatch.setattr(endings, "OVERDUE", endings.OVERDUE * 100)

    @in_thread
    def seat_two():
        start_match(host := person("host"), person("visitor"))
        return {"Authorization": f"Bearer {issue_token(host)}"}

    headers = await seat_two()
    inboxes = [site.get("/api/v1/notifications/", headers=headers) for _ in range(12)]
    answers = await beside(site, waits, inboxes, lambda: NotificationCheck.objects.all().delete())
    assert {answer.status_code for answer in answers} == {200}


async def test_resets_that_wait_for_a_silent_mail_server(site, waits, settings):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        settings.TAPROOM_SENDS_MAIL, settings.EMAIL_BACKEND = True, "accounts.auth.mail.EmailBackend"
        (settings.EMAIL_HOST, settings.EMAIL_PORT), settings.EMAIL_TIMEOUT = (
            silent.getsockname(),
            2 * PATIENCE,
        )
        page, browser = "/accounts/password/reset/", Visitor()
        forms = [await in_thread(browser.fill_in)(page, email=f"{n}@example.org") for n in range(4)]
        site.cookies["csrftoken"] = browser.cookies["csrftoken"].value
        answers = await beside(site, waits, [site.post(page, data=form) for form in forms], silent.close)
    assert all("cannot be reached" in answer.text for answer in answers)


async def test_searches_for_puzzles_hold_up_no_stored_one(site, waits, monkeypatch, thinking_here):
    found, search = threading.Event(), supply._search
    await site.get("/api/v1/puzzles/next/mia/")
    stored = f"/api/v1/puzzles/next/mia/?difficulty={(await Puzzle.objects.aget()).difficulty}"
    waits.clear()
    monkeypatch.setattr(supply, "_search", lambda *wanted: found.wait(PATIENCE) and search(*wanted))
    searches = [site.get("/api/v1/puzzles/next/tenthousand/") for _ in range(3)]
    answers = await beside(site, waits, searches, found.set, stored)
    assert {answer.status_code for answer in answers} == {200}


async def test_repeats_that_wait_for_the_first_answer(site, waits, monkeypatch):
    for name in ("PATIENCE", "TAKEN_OVER_AFTER"):
        monkeypatch.setattr(idempotency, name, idempotency.PATIENCE * 100)
    token = await in_thread(lambda: issue_token(person("host")))()
    headers = {"Authorization": f"Bearer {token}", "Idempotency-Key": "a"}
    await site.post("/api/v1/clubs/", json={"name": "The Regulars"}, headers=headers)
    rows = idempotency.Submission.objects
    answer = (await rows.aget()).answer
    await rows.aupdate(answer="")
    repeats = [site.post("/api/v1/clubs/", json={"name": "The Regulars"}, headers=headers) for _ in range(3)]
    answers = await beside(site, waits, repeats, lambda: rows.update(answer=answer))
    assert {each.status_code for each in answers} == {201}


async def test_past_the_number_that_may_wait_a_request_is_refused(site, monkeypatch):
    monkeypatch.setattr(supply._ENDLESS, "_waiters", waiting.Waiters(0))
    assert (await site.get("/api/v1/puzzles/next/mia/")).json()["code"] == "busy"
