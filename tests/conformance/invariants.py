"""What must hold of every game, as checks on one position or one finished match."""

import json
import re
from itertools import product

import msgspec

from games.engine import codec, referee, scripts
from games.engine.chance import SeededChance
from games.engine.contract import Game, Reveal
from games.engine.errors import IllegalAction
from games.engine.language import mention
from games.engine.match_state import Step, apply
from games.engine.messages import FIRST_FORMAT, Resign, StoodIn
from games.engine.observation import narrate, narrate_discreetly, observe
from games.engine.places import places_by
from games.engine.records import build_record
from games.engine.verify import verify

_SUIT = re.compile(r'(?<="[2-9TJQKAX])[CDHSBR](?=")')


class Violation(AssertionError):
    def __init__(self, invariant, detail):
        super().__init__(f"{invariant}: {detail}")
        self.invariant = invariant


def require(holds, invariant, *detail):
    if not holds:
        raise Violation(invariant, " ".join(map(str, detail)))


class NotedChance(SeededChance):
    used = False

    def roll(self, dice):
        self.used = True
        return super().roll(dice)


def attempt(match, seat, action, seed):
    """The move that the action makes, or the reason that it is refused."""
    chance = NotedChance(seed, match.dice_thrown)
    try:
        return referee.act(match, seat, action, chance)
    except IllegalAction as refusal:
        require(not chance.used, "refusals", "dice were thrown for the refused", action)
        require(str(refusal), "refusals", "no reason was given for refusing", action)
        return str(refusal)


def replay_matches(replayed, move):
    """Fold the step as the log would store it, and return the result."""
    game, step = move.match_state.game, move.step
    action = step.action and codec.decode_action(game, codec.encode(step.action))
    events = codec.decode_events(game, codec.encode(step.events))
    replayed = apply(game, replayed, Step(step.seq, step.seat, step.source, action, events))
    require(
        replayed == move.match_state, "replay", "the stored events give", replayed, "not", move.match_state
    )
    return replayed


def cards_are_conserved(match, dealt):
    cards = sorted(match.game.cards_in(match.state))
    require(cards == dealt, "cards", "the table holds", cards, "but was dealt", dealt)


def someone_can_act(match):
    if not match.end:
        require(match.to_act, "progress", "nobody is to act")
        require(set(match.to_act) <= set(match.contenders), "progress", "a seat that is out is to act")


def forfeited_seats_have_left(move):
    """From format 2 on, in a game that lets them."""
    match, game = move.match_state, move.match_state.game
    if match.format == FIRST_FORMAT or not match.forfeits or type(game).leave is Game.leave:
        return
    require(not any(isinstance(event, StoodIn) for event in move.step.events), "leaving", "a seat played on")
    if not match.end:
        present = {*game.in_play(match.state), *game.waiting_on(match.state)}
        require(present.isdisjoint(match.forfeited), "leaving", match.forfeited, "are among", present)
    elif match.end.reason == "forfeit":
        require(
            isinstance(move.step.action, Resign), "leaving", "a match that was played out ended by forfeit"
        )


def places_are_valid(match, places):
    valid = len(places) == match.players and places == places_by([(place,) for place in places])
    require(valid, "places", places, "are not places")


def listed_actions_are_accepted(match, seat, seed):
    """Returns each listed action's move. A seat that is not to act has those that it may play out of turn."""
    game = match.game
    actions = game.legal(game.view(match.state, seat)) or match.out_of_turn(seat)
    moves = {action: attempt(match, seat, action, seed) for action in actions}
    for action, move in moves.items():
        require(not isinstance(move, str), "listed", action, "is listed, but refused:", move)
        read = game.read_action(json.loads(codec.encode(action)))
        require(_choice(read) == _choice(action), "listed", action, "reads back as", read)
    return moves


def choice_is_legal(match, seat, action, seed, invariant):
    move = attempt(match, seat, action, seed)
    require(not isinstance(move, str), invariant, action, "is refused:", move)


def unlisted_action_is_refused(match, seat, action, listed, seed, dealt):
    """Unless it differs from a listed one only by suits that make no difference, or by what is ignored."""
    move = attempt(match, seat, action, seed)
    if isinstance(move, str):
        return
    alike = [other for listed_action, other in listed.items() if _choice(listed_action) == _choice(action)]
    same = any(_choice(other.step.events) == _choice(move.step.events) for other in alike)
    same |= any(
        _shape(one) == _shape(action) and other.step.events == move.step.events
        for one, other in listed.items()
    )
    require(same, "unlisted", action, "is accepted, but is not among", list(listed))
    cards_are_conserved(move.match_state, dealt)


def _shape(action):
    """A card or a die too many is never something to ignore."""
    return type(action), [len(value) for value in msgspec.structs.astuple(action) if isinstance(value, tuple)]


def others_must_wait(match, action, seed):
    game = match.game
    for viewer in (None, *range(match.players)):
        if viewer not in game.waiting_on(match.state):
            require(not game.legal(game.view(match.state, viewer)), "turns", viewer, "is offered actions")
        if viewer is not None and viewer not in match.to_act:
            require(isinstance(attempt(match, viewer, action, seed), str), "turns", viewer, "may act")
        if viewer is None or viewer in match.to_act or not match.interruptible:
            offered = game.out_of_turn(game.view(match.state, viewer))
            require(not offered, "turns", viewer, "is offered", offered, "out of turn")


def waiting_seats_lose_nothing(match, move):
    """A play out of turn leaves their prompts and clocks as they were, unless it interrupts them."""
    game, after = match.game, move.match_state
    if any(isinstance(event, game.event_types) and game.interrupts(event) for event in move.step.events):
        require(set(after.prompts) <= {None, after.seq}, "out of turn", "an old prompt stayed open")
    elif not after.end:
        require(after.prompts == match.prompts, "out of turn", match.prompts, "became", after.prompts)
    require(not after.timeouts[move.step.seat], "out of turn", "the seat's timeouts still count")


def step_can_be_shown(move):
    match, game = move.match_state, move.match_state.game
    for viewer in (None, Reveal.ALL, move.step.seat):
        seen = observe(game, move.step.events, viewer)
        msgspec.json.encode([game.view(match.state, viewer), seen])
        for line in narrate(game, seen):
            seats = [int(seat) for seat in re.findall(r"\{(\d+)\}", line)]
            require(all(seat < match.players for seat in seats), "words", line, "names no seat")
        for sight, you in product(seen, range(match.players)):
            anyones, own = (narrate_discreetly(game, [sight], each) for each in (None, you))
            require(
                own == anyones or mention(you) in "".join(anyones), "words", own, "is not about that seat"
            )


def match_ended_properly(match):
    game, places = match.game, match.end.places
    places_are_valid(match, places)
    require(match.end.reason in {**game.endings, **referee.ENDINGS}, "places", match.end, "has no wording")
    for order, seat in enumerate(match.forfeited):
        require(places[seat] == match.players - order, "places", "forfeits do not come last in", places)


def record_holds(match, steps, seed, preset):
    game = match.game
    built = build_record(game, steps, seed=seed, preset=preset, names=[], times=[""] * len(steps))
    record = json.loads(json.dumps(built))
    verdict = verify(game, record)
    require(verdict.ok, "record", verdict.detail)
    reply = scripts.answer(record, lambda key: game)
    require(reply["places"] == record["places"] and not reply["refused"], "record", "as a script:", reply)

    events = [event for step in steps for event in step.events if isinstance(event, game.event_types)]
    tallies = game.tally(match.rules, events, match.end.places)
    require(len(tallies) == match.players, "record", "the tallies are not by seat:", tallies)


def _choice(value):
    """The value with its suits, and the order of its cards and dice, taken out."""
    return _sorted(json.loads(_SUIT.sub("", codec.encode(value))))


def _sorted(value):
    if isinstance(value, dict):
        return {name: _sorted(field) for name, field in value.items()}
    if isinstance(value, list):
        return sorted(map(_sorted, value), key=repr)
    return value
