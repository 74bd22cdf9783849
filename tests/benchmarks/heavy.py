"""A live table beside heavy work: `python -m tests.benchmarks.heavy [--database NAME] [SCENARIO ...]`."""

import argparse
import time
from concurrent.futures import ThreadPoolExecutor
from statistics import median

import httpx
import psutil

from tests.benchmarks.load import SITES, show
from tests.support.players import is_over

PASSWORD = "a pint of the usual"
SIGN_INS = 60
CSRF = "a" * 32


def post_form(site, path, session="", **fields):
    cookies = {"csrftoken": CSRF, "sessionid": session}
    client = httpx.Client(cookies=cookies, timeout=300, trust_env=False, verify=False)
    return lambda: client.post(site.url + path, data={"csrfmiddlewaretoken": CSRF, **fields})


def sign_ins(site, hasher="accounts.auth.passwords.Hasher"):
    site.python(f"""
        from django.utils.module_loading import import_string
        from accounts.models import User
        hashed = import_string({hasher!r})().encode({PASSWORD!r}, "s" * 22)
        User.objects.bulk_create(User(username=f"patron{{n}}", password=hashed) for n in range({SIGN_INS}))
    """)
    return [
        post_form(site, "/accounts/login/", login=f"patron{n}", password=PASSWORD) for n in range(SIGN_INS)
    ]


def old_sign_ins(site):
    return sign_ins(site, "django.contrib.auth.hashers.Argon2PasswordHasher")


def replays(site):
    """Random play makes for a long match."""
    match_id, steps = site.python("""
        from random import choice
        from django.db import transaction
        from games.engine import referee
        from games.matches import moves, play
        from tests.support.cast import person, start_match
        with transaction.atomic():
            match = start_match(*(person(f"patron{n}") for n in range(8)), rules={})
            while match.seq < 945 and not match.over:
                table, game = match.position.match_state, match.header.game
                action = choice(game.legal(game.view(table.state, table.to_act[0])))
                match = moves.after(match, referee.act(table, table.to_act[0], action, match.chance()))
                play.store(match)
            if not match.over:
                play.abort(match.header.id, "moderator")
        result = match.header.id, match.seq
    """)
    print(f"The match has {steps} steps.")
    return [lambda each=each: each.get(f"matches/{match_id}/replay/?as=all") for each in [site.player()] * 8]


def voiding(site):
    session, match_id = site.python("""
        from games.matches.models import Match
        from tests.benchmarks.history import fill
        result = fill(30_000), Match.objects.order_by("ended_at").first().pk
    """)
    form = {"action": "void", "_selected_action": match_id, "confirmed": ""}
    return [post_form(site, "/admin/matches/match/", session, **form)]


def hard_bots(site):
    guest = site.guest()

    def open_tables():
        for _ in range(30):
            guest.open_table("shithead", ["me", *["bot:hard"] * 7], rules={}, clock=5)
        time.sleep(10)
        return guest.get("me/")

    return [open_tables]


SCENARIOS = {each.__name__: each for each in (sign_ins, old_sign_ins, replays, voiding, hard_bots)}


class LiveTable:
    """Moves go over the socket and over HTTP in turn, and an easy bot answers."""

    def __init__(self, site):
        self._player = site.guest()
        self._sit()

    def _sit(self):
        self._socket = self._player.socket(self._player.open_table("mia", rules={}, clock=600)["id"])

    def play_while(self, condition):
        seconds = {"socket": [], "http": [], "bot": []}
        while condition():
            for route in ("socket", "http"):
                began = time.perf_counter()
                waited = self._socket.frame["prompt"] is None
                while is_over(frame := self._socket.my_turn()):
                    self._sit()
                seconds["bot"] += [time.perf_counter() - began] if waited else []
                time.sleep(0.02)
                began = time.perf_counter()
                seq = (self._socket.act() if route == "socket" else self._player.act(frame))["seq"]
                seconds[route].append(time.perf_counter() - began)
                self._socket.until(lambda later, seq=seq: later["seq"] >= seq)
        figures = {f"{route}_p50_ms": 1000 * median(each or [0]) for route, each in seconds.items()}
        moves = seconds["socket"] + seconds["http"]
        return figures | {"slowest_move_ms": 1000 * max(moves), "moves": len(moves)}


def measure(site, scenario):
    requests, table, web = scenario(site), LiveTable(site), psutil.Process(site.webs[0].pid)
    post_form(site, "/accounts/login/")()  # so that loading the templates is not counted
    quiet_until = time.monotonic() + 3
    show("Alone", table.play_while(lambda: time.monotonic() < quiet_until))
    before, began = web.memory_info().rss, time.monotonic()
    with ThreadPoolExecutor(len(requests) + 1) as pool:
        answers = [pool.submit(request) for request in requests]

        def working():
            return not all(answer.done() for answer in answers)

        playing, peak = pool.submit(table.play_while, working), before
        while working():
            peak = max(peak, web.memory_info().rss)
            time.sleep(0.01)
    assert all(answer.result().status_code in (200, 302) for answer in answers)
    assert scenario not in (sign_ins, old_sign_ins) or all(answer.result().is_redirect for answer in answers)
    return playing.result() | {"added_mb": (peak - before) / 2**20, "seconds": time.monotonic() - began}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenarios", nargs="*", metavar="SCENARIO", help=", ".join(SCENARIOS))
    parser.add_argument("--database", choices=SITES, default="sqlite")
    options = parser.parse_args()
    for name in options.scenarios or SCENARIOS:
        with SITES[options.database]() as site:
            show(name, measure(site, SCENARIOS[name]))


if __name__ == "__main__":
    main()
