"""The gate for secrets: what a viewer knows of the table, and saw of each event."""

from random import Random

from msgspec import Struct
from msgspec.structs import replace

from games.engine.contract import Reveal, Viewer
from games.engine.messages import Seen
from games.rules.mia import events
from games.rules.mia.ladder import Dice, ladder
from games.rules.mia.model import Claim, Move, Showdown, State
from games.rules.mia.options import Rules


class View(Struct, frozen=True):
    rules: Rules
    seat: int | None
    ladder: tuple[int, ...]  # every value, lowest first
    lives: tuple[int, ...]
    round: int
    turn: int | None
    must_announce: bool
    claim: Claim | None
    dice: Dice | None  # under the cup, if this viewer saw them
    trail: tuple[Move, ...]
    last: Showdown | None


class SeenRound(Seen, frozen=True, tag="round_opened"):
    seat: int


class SeenRoll(Seen, frozen=True, tag="rolled"):
    seat: int
    looked: bool
    dice: Dice | None


class SeenClaim(Seen, frozen=True, tag="announced"):
    seat: int
    value: int
    matched: bool
    as_they_lie: bool


class SeenPass(Seen, frozen=True, tag="passed"):
    seat: int
    to: int


class SeenCall(Seen, frozen=True, tag="called"):
    seat: int
    accused: int
    claim: int
    dice: Dice
    loser: int


class SeenConcession(Seen, frozen=True, tag="conceded"):
    seat: int


class SeenLoss(Seen, frozen=True, tag="lives_lost"):
    seat: int
    lost: int
    left: int


class SeenKnockout(Seen, frozen=True, tag="knocked_out"):
    seat: int
    place: int


MiaSeen = SeenRound | SeenRoll | SeenClaim | SeenPass | SeenCall | SeenConcession | SeenLoss | SeenKnockout


def view(state: State, viewer: Viewer) -> View:
    if isinstance(viewer, Reveal):
        seat, dice = None, state.cup.dice if state.cup else None
    else:
        seat, dice = viewer, state.dice_known_to(viewer)
    return View(
        rules=state.rules,
        seat=seat,
        ladder=ladder(state.rules),
        lives=state.lives,
        round=state.round,
        turn=state.turn,
        must_announce=state.must_announce,
        claim=state.claim,
        dice=dice,
        trail=state.trail,
        last=state.last,
    )


def observe(event: events.MiaEvent, viewer: Viewer) -> MiaSeen:
    match event:
        case events.RoundOpened(seat):
            return SeenRound(seat)
        case events.Rolled(seat, dice, looked):
            shown = viewer is Reveal.ALL or (looked and viewer == seat)
            return SeenRoll(seat, looked, dice if shown else None)
        case events.Announced(seat, value, owner):
            return SeenClaim(seat, value, owner != seat, event.as_they_lie)
        case events.Passed(seat, to):
            return SeenPass(seat, to)
        case events.Called(seat, accused, claim, dice, loser):
            return SeenCall(seat, accused, claim, dice, loser)
        case events.Conceded(seat):
            return SeenConcession(seat)
        case events.LivesLost(seat, lost, left):
            return SeenLoss(seat, lost, left)
        case events.KnockedOut(seat, place):
            return SeenKnockout(seat, place)


def redeal(state: State, viewer: int | None, rng: Random) -> State:
    cup = state.cup
    if cup is None or (cup.looked and cup.roller == viewer):
        return state
    return replace(state, cup=replace(cup, dice=(rng.randint(1, 6), rng.randint(1, 6))))
