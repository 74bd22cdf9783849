"""Plays a trial deal of Shithead with the referee, and with the habits of the coach's simulated players."""

from functools import reduce

from msgspec.structs import replace

from games.rules.shithead import events as ev
from games.rules.shithead.actions import Play
from games.rules.shithead.cards import HEIGHT, is_black
from games.rules.shithead.fit import demand_of, fits
from games.rules.shithead.game import GAME
from games.rules.shithead.heuristics import next_player
from games.rules.shithead.legal import of_rank, playable
from games.rules.shithead.options import ATTACKS
from games.rules.shithead.playouts import loop, race
from tests.rules.shithead.test_playouts import simulated_step


def trial(state, seat, action, rng):
    """Deal the cards that the seat cannot see, and yield each pick-up, until that seat has gone out."""
    if state.rules.picked_up == "hidden":
        players = tuple(replace(player, known=()) for player in state.players)
        state = replace(
            state, players=players, aside_known=(), aside_hidden=state.aside_hidden + state.aside_known
        )
    state, mover = GAME.redeal(state, seat, rng), seat
    for _ in range(loop.MAX_STEPS):
        events = GAME.decide(state, mover, action, None)
        yield from (event for event in events if isinstance(event, ev.PickedUp) and event.cards)
        state = reduce(GAME.evolve, events, state)
        if state.ending or seat in state.out:
            return
        mover, action = simulated_step(state)
        if isinstance(action, Play):
            action = Play(_habitual(state, GAME.view(state, mover), rng) or action.cards)


def _habitual(state, view, rng):
    """Return the cards to lay, or None for the default action."""
    policy = rng.choices(range(4), race.STRONG)[0]
    ranks = sorted(playable(view), key=lambda rank: (rank in view.any_time, HEIGHT[rank]))
    if policy == loop.SHREWD:
        return _shrewd(state, view, ranks)
    cards = of_rank(view.held, ranks[policy == loop.NEXT_RANK and len(ranks) > 1])
    return cards[:1] if policy == loop.ONE_CARD and cards != view.held else cards


def _shrewd(state, view, ranks):
    rules = view.rules
    # A rank that attacks counts twice, because its colours differ.
    ordinary = [
        r for r in "23456789TJQKA" for _ in range(1 + (r in ATTACKS[rules.attack])) if r not in view.any_time
    ]

    def height(cards):
        rank = cards[0][0]
        return (
            len(ordinary)
            if rank in view.any_time
            else ordinary.index(rank) + (rank in ATTACKS[rules.attack] and not is_black(cards[0]))
        )

    def kind(rank):
        cards = of_rank(view.held, rank)
        return (tuple(filter(is_black, cards)) or cards) if rank in ATTACKS[rules.attack] else cards

    staying = [rank for rank in ranks if rules.power_of(rank) not in ("burn", "dump")]
    rival = state.players[next(seat for seat, each in enumerate(view.players) if each is next_player(view))]
    theirs = [card[0] for card in rival.hand or rival.face_up] * (
        not rival.hand or rival.cards_left <= loop.NEARLY_OUT
    )
    stopping = [
        rank
        for held in (theirs, [rank for rank in theirs if rank not in view.any_time])
        for rank in staying
        if held and not any(fits(rules, demand_of(rules, view.pile + kind(rank)), other) for other in held)
    ]
    is_dear = height(kind(ranks[0])) >= len(ordinary) - (loop.HIGH if view.stock_count else loop.HIGHEST)
    wild = [rank for rank in staying if rank in view.any_time and rival.hand and is_dear]
    cards = kind((stopping + wild + ranks)[0])
    is_high = height(cards) >= len(ordinary) - loop.HIGH
    return cards[:1] if is_high and len(cards) < 4 and (view.stock_count or cards != view.held) else cards
