"""Plays two moves out on the same trial deals, and compares the pick-ups that they lead to."""

from collections.abc import Iterator, Mapping
from random import Random

from games.engine.coach import Reason
from games.rules.shithead import reasons
from games.rules.shithead.actions import AnyAction, Play
from games.rules.shithead.cards import Cards
from games.rules.shithead.guess import Guess
from games.rules.shithead.playouts.moves import first_move
from games.rules.shithead.view import View

DEALS = 5000
_OFTEN = 0.3  # the size of a pick-up is reported only if it happens in this share of the deals

# For each figure, this gives its claim and the least difference that is worth a mention, which is beyond
# the sampling error. That difference is negative if the better move should have the higher figure.
_CLAIMS = {
    "next": (reasons.PicksUpNext, 0.025),
    "later": (reasons.PicksUpLater, 0.025),
    "rival": (reasons.RivalPicksUpNext, -0.025),
    "size": (reasons.PicksUpMore, 0.5),
    "rivals_size": (reasons.RivalPicksUpMore, -0.5),
}


def figures_for(view: View, played: AnyAction, better: AnyAction) -> dict[str, float]:
    from games.rules.shithead.playouts import loop, race
    from games.rules.shithead.playouts.compiling import IS_COMPILED

    # Uncompiled playouts are too slow to play enough deals.
    if not (isinstance(played, Play) and isinstance(better, Play) and IS_COMPILED):
        return {}
    guess = Guess(view)
    moves = [first_move(guess, action) for action in (played, better)]
    results = race.Playouts(guess, Random(0), 0).play(moves, DEALS, guess.mover, loop.TOOK)
    figures: dict[str, float] = {}
    for move, took in zip(("played", "better"), results, strict=True):
        own = took[:, guess.mover]
        rivals = took.max(1) * (own <= 0)
        found = {"next": own > 0, "later": own != 0, "rival": rivals > 0}
        for name, sizes in (("size", abs(own)), ("rivals_size", rivals)):
            if (sizes > 0).mean() >= _OFTEN:
                found[name] = sizes[sizes > 0]
        figures |= {f"{move}_{name}": round(float(values.mean()), 4) for name, values in found.items()}
    return figures


def differences(played: Cards, better: Cards, figures: Mapping[str, float]) -> Iterator[Reason]:
    """Yield a claim for each figure that speaks for the better move, the clearest first."""
    pairs = {
        name: (figures[f"played_{name}"], figures[f"better_{name}"])
        for name in _CLAIMS
        if figures.keys() >= {f"played_{name}", f"better_{name}"}
    }
    clearness = {name: (own - best) / _CLAIMS[name][1] for name, (own, best) in pairs.items()}
    for name in sorted(clearness, key=clearness.__getitem__, reverse=True):
        # A pile that is bigger only by the extra cards just laid says nothing.
        if clearness[name] >= 1 and not (name == "rivals_size" and len(better) > len(played)):
            yield _CLAIMS[name][0](played, better, *pairs[name])
