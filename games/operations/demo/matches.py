"""Creates demo accounts and their matches. House bots choose the moves, which are stored like any others."""

from collections.abc import Iterator, Sequence
from random import Random

from django.db import transaction

from accounts.models import User
from config.batches import batched
from games.engine.contract import Level
from games.matches import moves, play
from games.matches.log.snapshot import Snapshot
from games.matches.setup import seating
from games.matches.setup.ranked_terms import ranked_terms, table_sizes

LEVELS: dict[str, Level] = {
    "demo-stout": "medium",
    "demo-porter": "medium",
    "demo-bitter": "medium",
    "demo-cider": "medium",
    "demo-mild": "easy",
    "demo-lager": "easy",
    "demo-perry": "easy",
    "demo-shandy": "easy",
}


def accounts() -> list[User]:
    return [
        User.objects.named(name).first() or User.objects.create_user(name, is_demo=True) for name in LEVELS
    ]


def fixtures(users: Sequence[User], rounds: int, rng: Random) -> Iterator[tuple[str, Sequence[User]]]:
    """Yield a game and its players for each match. In each round, everyone plays each game once."""
    for _ in range(rounds):
        for game in ranked_terms():
            size = rng.choice([size for size in table_sizes(game) if len(users) % size == 0])
            drawn = rng.sample(users, len(users))
            yield from ((game, players) for players in batched(drawn, size))


def deal(game: str, users: Sequence[User]) -> Snapshot:
    match_id = seating.open_table(ranked_terms()[game], users).header.id
    return [seating.join(match_id, user) for user in users][-1]


def play_on(snapshot: Snapshot, rng: Random, steps: int | None = None) -> Snapshot:
    """Play that many steps, or to the end.

    Call it in the transaction that dealt the match, so that a running server's clock never sees it
    unfinished.
    """
    game, stop = snapshot.header.game, steps and snapshot.seq + steps
    while snapshot.position and not snapshot.over and snapshot.seq != stop:
        match_state = snapshot.position.match_state
        seat = match_state.to_act[0]
        action = game.bot(game.view(match_state.state, seat), LEVELS[snapshot.header.players[seat].name], rng)
        snapshot = moves.by_bot(seat, match_state.prompts[seat], action)(snapshot)
        if not play.store(snapshot):
            raise play.too_busy()
    return snapshot


@transaction.atomic
def play_match(game: str, users: Sequence[User], rng: Random) -> None:
    play_on(deal(game, users), rng)
