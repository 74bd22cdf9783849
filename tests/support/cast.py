"""People and matches for tests that use the database."""

from random import Random
from unittest.mock import patch

from django.test import Client
from rest_framework.test import APIClient

from accounts.auth.tokens import issue_token
from accounts.models import User
from games.engine import referee
from games.engine.match_state import Source
from games.matches import moves, play
from games.matches.log import reader
from games.matches.setup import leaving, seating
from games.matches.setup.terms import Terms
from tests.support.players import SHORT_RULES


def person(name, **fields):
    return User.objects.create_user(name, **fields)


def api_for(user=None):
    """An API client with that user's token, or with none."""
    client = APIClient()
    client.default_format = "json"
    if user:
        client.credentials(HTTP_AUTHORIZATION=f"Bearer {issue_token(user)}")
    return client


def browser_for(user=None):
    """A client with that user's session, or with none."""
    client = Client()
    if user:
        client.force_login(user)
    return client


def dealing_from(seed):
    """A context in which new tables get this seed."""
    return patch("games.matches.setup.seating.secrets.token_hex", lambda size: seed[:size].hex())


def start_match(*chairs, game="shithead", **terms):
    """Deal a match to these users and bots ("easy"), and return its snapshot."""
    terms.setdefault("rules", SHORT_RULES.get(game, {}))
    if terms.get("ranked"):  # as the queue would seat them
        terms = {"origin": "queue", "seats_reserved": True} | terms
    snapshot = seating.open_table(Terms(game, **terms), chairs)
    for chair in chairs:
        if isinstance(chair, User):
            snapshot = seating.join(snapshot.header.id, chair)
    return snapshot


def play_on(snapshot, steps=None, seed=0):
    """Every seat plays as the easy bot would, for that many steps or to the end."""
    rng, game = Random(seed), snapshot.header.game
    snapshot = reader.load(snapshot.header.id)
    stop = None if steps is None else snapshot.seq + steps
    while not snapshot.over and snapshot.seq != stop:
        table = snapshot.position.match_state
        seat = table.to_act[0]
        action = game.bot(game.view(table.state, seat), "easy", rng)
        source = Source.BOT if snapshot.header.players[seat].level else Source.PLAYER
        snapshot = moves.after(snapshot, referee.act(table, seat, action, snapshot.chance(), source))
        assert play.store(snapshot)
    return snapshot


def let_the_clock_play(snapshot, user):
    """Play the match to its end, with the user running out of time on every turn."""
    while not snapshot.over:
        seat = snapshot.seat_of(user.pk)
        if seat in snapshot.position.match_state.to_act:
            snapshot = moves.timed_out(snapshot, seat)
            assert play.store(snapshot)
        else:
            snapshot = play_on(snapshot, steps=1)
    return snapshot


def forfeited_match(*users, game="mia", ranked=True, **terms):
    """A match that ends in the order given, as the others resign. Returns its id."""
    match_id = start_match(*users, game=game, ranked=ranked, **terms).header.id
    for user in reversed(users[1:]):
        leaving.leave(match_id, user)
    return match_id


def user_to_act(snapshot):
    return User.objects.get(pk=snapshot.header.user_ids[snapshot.position.match_state.to_act[0]])


def challenge(host, *others, **terms):
    """The API's answer. Others are users, or seats as the API names them."""
    seats = ["me", *(each if isinstance(each, str) else f"user:{each.username}" for each in others)]
    return api_for(host).post("/api/v1/matches/", {"game": "mia", "seats": seats, **terms})


def at_table(user, match_id, verb, **body):
    return api_for(user).post(f"/api/v1/matches/{match_id}/{verb}/", body)


def refusal(response):
    return response.status_code, response.json().get("code")
