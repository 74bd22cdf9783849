"""Players who keep playing, match after match, whatever happens to the site.

They behave as a browser does: a closed socket is opened again, on any web process, and a refused move is
sent again. They never poll, so a frame that the site fails to deliver leaves a client behind.
"""

import asyncio
import itertools
import json
import threading
from collections import Counter
from contextlib import suppress

import httpx
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from tests.faults.ledger import Move, Witness, digest
from tests.support.players import SHORT_RULES, choose, is_over

RETRY_SECONDS = 0.2
SHARE_OVER_HTTP = 0.2


class Crowd:
    """Each pair of tokens keeps one table going. The first `ranked` pairs meet through the queue."""

    def __init__(self, urls, tokens, rng, *, clock, pause, ranked=0):
        self.witnesses: list[Witness] = []
        self.counts = Counter()
        self.error = None
        self._urls, self._tokens, self._rng = urls, tokens, rng
        self._clock, self._pause, self._ranked = clock, pause, ranked
        self._last_orders = False
        self._thread = threading.Thread(target=lambda: asyncio.run(self._run()), daemon=True)
        self._going_home = False

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, *error):
        self._going_home = True
        self._thread.join()

    def finish(self, seconds):
        """Start no more matches, and hurry through those in hand."""
        self._last_orders, self._pause = True, 0
        self._thread.join(seconds)

    async def _run(self):
        limits = httpx.Limits(max_keepalive_connections=0)
        async with httpx.AsyncClient(timeout=30, limits=limits, trust_env=False) as self._http:
            pairs = list(zip(self._tokens[::2], self._tokens[1::2], strict=True))
            tables = asyncio.gather(
                *(self._queue_up(token) for pair in pairs[: self._ranked] for token in pair),
                *(self._keep_table(number, *pair) for number, pair in enumerate(pairs[self._ranked :])),
            )
            while not (tables.done() or self._going_home):
                await asyncio.sleep(0.05)
            if tables.done():
                self.error = tables.exception()
            tables.cancel()
            with suppress(Exception, asyncio.CancelledError):
                await tables

    async def _keep_table(self, number, host, visitor):
        """Every game in turn, with a spectator, and an easy bot, a hard one or none."""
        seats = ["me", "open", *(["bot:easy"], ["bot:hard"], [])[number % 3]]
        for game in itertools.islice(itertools.cycle(SHORT_RULES), number, None):
            if self._last_orders:
                return
            terms = {"game": game, "seats": seats, "rules": SHORT_RULES[game], "clock": self._clock}
            match_id = (await self._insist(host, "matches/", terms))["id"]
            await self._insist(visitor, f"matches/{match_id}/join/")
            await asyncio.gather(*(self._attend(token, match_id) for token in (host, visitor, None)))

    async def _queue_up(self, token):
        wish, match_id = {"games": ["mia"], "max_players": 2}, None
        while match_id or not self._last_orders:
            match_id = match_id or (await self._insist(token, "queue/", wish))["match"]
            while not match_id and not self._last_orders:
                await asyncio.sleep(0.5)
                answer = await self._request(token, "GET", "queue/")
                if answer is not None and answer.status_code == 404:
                    break
                match_id = answer.json()["match"] if answer is not None and answer.is_success else None
            if match_id:
                await self._insist(token, f"matches/{match_id}/join/")
                await self._attend(token, match_id)
                match_id = None
        await self._request(token, "DELETE", "queue/")

    async def _attend(self, token, match_id):
        witness = Witness(match_id)
        self.witnesses.append(witness)
        while True:
            address = f"ws{self._rng.choice(self._urls).removeprefix('http')}/ws/matches/{match_id}/"
            with suppress(OSError, WebSocketException):
                async with connect(address, additional_headers=_bearer(token), proxy=None) as socket:
                    if await self._follow(socket, token, witness):
                        return
            self.counts["reconnections"] += 1
            await asyncio.sleep(RETRY_SECONDS)

    async def _follow(self, socket, token, witness):
        """True once the match is over."""
        frame, sent = None, None
        async for text in socket:
            message = json.loads(text)
            if message["type"] == "frame":
                self._note(witness, frame, message)
                frame = message
                if sent is not None and frame["prompt"] != sent:
                    witness.moves[sent].acknowledged, sent = True, None
                    self.counts["player moves"] += 1
                if is_over(frame):
                    return True
            elif message["type"] == "error":
                self.counts[f"refused: {message['code']}"] += 1
                sent = None
                await asyncio.sleep(RETRY_SECONDS)
            if frame and frame["prompt"] is not None and sent is None:
                sent = await self._move(socket, token, witness, frame)
        return False

    async def _move(self, socket, token, witness, frame):
        """Returns the prompt, if the socket is yet to acknowledge the move."""
        prompt = frame["prompt"]
        if prompt not in witness.moves:
            await asyncio.sleep(self._rng.uniform(0, 2 * self._pause))
        move = witness.moves.setdefault(prompt, Move(choose(frame)))
        if move.acknowledged:
            return None
        body = {"prompt": prompt, "action": move.action}
        if self._rng.random() < SHARE_OVER_HTTP:
            answer = await self._request(token, "POST", f"matches/{frame['id']}/actions/", body)
            if answer is not None and answer.is_success:
                move.acknowledged = True
                self.counts["player moves"] += 1
                return None
        await socket.send(json.dumps({"type": "act", **body}))
        return prompt

    def _note(self, witness, before, frame):
        witness.went_backwards |= frame["seq"] < max(witness.seen, default=0)
        if frame["seq"]:
            witness.seat, witness.seen[frame["seq"]] = frame["seat"], digest(frame["view"])
        if before and before["to_act"] and frame["seq"] > before["seq"]:
            self.counts["bot moves seen"] += all(frame["players"][seat]["level"] for seat in before["to_act"])

    async def _insist(self, token, path, body=None):
        while (answer := await self._request(token, "POST", path, body or {})) is None:
            await asyncio.sleep(RETRY_SECONDS)
        assert answer.is_success, f"{path}: {answer.status_code} {answer.text}"
        return answer.json()

    async def _request(self, token, method, path, body=None):
        """None if the site could not answer."""
        address = f"{self._rng.choice(self._urls)}/api/v1/{path}"
        try:
            answer = await self._http.request(method, address, json=body, headers=_bearer(token))
        except httpx.TransportError:
            return None
        if answer.is_server_error:
            self.counts[f"HTTP {answer.status_code}"] += 1
            return None
        return answer


def _bearer(token):
    return {"Authorization": f"Bearer {token}"} if token else {}
