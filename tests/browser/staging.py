"""Puts a real match into a position that a browser test needs. This runs in the site's own Django."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from unittest.mock import patch
from uuid import uuid4

import msgspec
from django.db import transaction

from accounts.models import User
from games.engine import arena, referee
from games.engine.match_state import Source
from games.matches import moves, play
from games.matches.log import reader
from games.rules import all_games
from games.rules.mia.actions import Announce, Pass
from games.rules.shithead.actions import Force, PickUp
from games.rules.shithead.heuristics import burns
from games.rules.shithead.legal import playable
from tests.conformance.trial import Trial
from tests.support.cast import dealing_from, forfeited_match, person, start_match, user_to_act
from tests.support.sessions import session_of

MOST_SEEDS = 5000
NAMES = ["Maximiliana", "Bartholomew", "Wilhelmina", "Cornelius", "Gwendolyn", "Humphrey", "Anastasia", "Ned"]
# When they attack, black queens and kings lie apart from red ones.
COURTS = {(rank, black) for rank in "QK" for black in (True, False)}


@dataclass
class Position:
    """`wanted` is given the view of whoever is to act, and the whole state."""

    game: str
    wanted: Callable
    seats: int = 2
    preset: str = "classic"
    rules: dict = field(default_factory=dict)
    played_by: str | Callable = "default"

    def find(self):
        """A seed, and the steps that lead from its deal to the position."""
        game = all_games()[self.game]
        rules = game.read_rules(self.seats, self.preset, self.rules)
        player = self.played_by if callable(self.played_by) else arena.named_player(game, self.played_by)
        players = [player] * self.seats
        for number in range(MOST_SEEDS):
            seed, steps = arena.seed_from(str(number)), []
            for step, table in arena.play(game, rules, players, seed):
                steps.append(step)
                if table.to_act and self.wanted(game.view(table.state, table.to_act[0]), table.state):
                    return seed, steps[1:]
        raise LookupError("No match reached the position.")

    def stage(self, people=None, clock=3600):
        """The match's id, and a session for whoever is to act. The others are people who never move."""
        seed, steps = self.find()
        people = people or [person(f"visitor_{uuid4().hex[:8]}") for _ in range(self.seats)]
        with dealing_from(seed):
            snapshot = start_match(*people, game=self.game, preset=self.preset, rules=self.rules, clock=clock)
        for step in steps:
            move = referee.act(snapshot.position.match_state, step.seat, step.action, snapshot.chance())
            snapshot = moves.after(snapshot, move)
            assert play.store(snapshot)
        return snapshot.header.id, session_of(user_to_act(snapshot))


def _blind_ten(view, state):
    player = state.players[view.seat]
    return not view.held and player.cards_left == 3 and player.blind[0][0] == "T"


def _three_fives(view, state):
    ranks = [card[0] for card in view.me.hand]
    return "5" in playable(view) and ranks.count("5") == 3 and "3" in ranks and "3" not in playable(view)


def _hoard(view, rng):
    game = all_games()["shithead"]
    return PickUp() if view.seat == 0 and PickUp() in game.legal(view) else game.default_action(view)


def _seven_kings(view, state):
    kings = [card for card in view.held if card[0] == "K"]
    return "K" in playable(view) and len(kings) == 7 and sum(card[1] in "CS" for card in kings) == 4


def _may_force(view, state):
    return Force() in all_games()["shithead"].legal(view)


def _worth_900(view, state):
    return view.selections and view.turn_points + view.selections[0].points == 900


def _may_take_a_card(view, state):
    return len({action for action in all_games()["shithead"].legal(view) if isinstance(action, PickUp)}) == 3


def _dumped_on(view, state):
    return view.threat and view.threat.kind == "dump" and len(view.pile) > 3 and playable(view)


def _offered(view, state):
    return view.offer and view.offer.points >= 1000


def _must_roll(view, state):
    return "must_roll" in view.banking


_HOARDING = {"packs": 4, "attack": "queens_and_kings", "pickup": "any_time", "joker": "dump"}

POSITIONS = {
    "blind ten": Position("shithead", _blind_ten),
    "three fives": Position("shithead", _three_fives),
    "thirty cards": Position(
        "shithead", lambda view, _: len(view.held) >= 30 and view.pile, 8, "school", {"packs": 3}
    ),
    "seven kings": Position("shithead", _seven_kings, 2, "school", _HOARDING, _hoard),
    "attacked": Position("shithead", lambda view, _: view.threat and view.threat.total == 10, 3, "school"),
    "stalemate": Position("shithead", lambda view, _: view.stalemate_in == 30, 2, "school"),
    "open to the force": Position("shithead", _may_force, rules={"force": True}),
    "three scorers": Position("tenthousand", lambda view, _: sorted(view.roll) == [1, 1, 2, 3, 5, 6]),
    "nine hundred": Position("tenthousand", _worth_900, played_by="medium"),
    "first roll": Position("tenthousand", lambda view, _: not view.roll),
    "a claim": Position("mia", lambda view, _: view.claim and not view.must_announce),
    "cards to send": Position("shithead", _three_fives),
    "a blind card to send": Position("shithead", _blind_ten),
    "dice to send": Position("tenthousand", lambda view, _: sorted(view.roll) == [1, 1, 2, 3, 5, 6]),
    "a call to send": Position("mia", lambda view, _: view.claim and not view.must_announce),
    "a card to take": Position("shithead", _may_take_a_card, preset="basic"),
    "dumped on": Position("shithead", _dumped_on, rules={"joker": "dump"}),
    "a rich offer": Position("tenthousand", _offered, rules={"take_over": True}, played_by="medium"),
    "hot dice to roll": Position("tenthousand", _must_roll, rules={"hot_dice": "must_roll"}),
}


def jumper_in(state):
    """A seat that could burn the pile by jumping in, if there is one."""
    game = all_games()["shithead"]
    views = (game.view(state, seat) for seat in range(len(state.players)))
    return next((view for view in views for jump in game.out_of_turn(view) if burns(view, jump.cards)), None)


def _a_race(view, state):
    return jumper_in(state) and view.stock_count and playable(view)


RACE = Position("shithead", _a_race, 3, "lively")


def stage_a_race(credential=session_of):
    """The match's id, and credentials for the seat that may jump in, the seat to act and the third."""
    match_id, _ = RACE.stage()
    snapshot = reader.load(match_id)
    match = snapshot.position.match_state
    seats = dict.fromkeys([jumper_in(match.state).seat, *match.to_act, 0, 1, 2])
    return match_id, [credential(User.objects.get(pk=snapshot.header.user_ids[seat])) for seat in seats]


# Positions that are short of room


def long_names(count):
    return [person(f"{name}_Wolfeschlegelsteinhausen"[:24] + uuid4().hex[:6]) for name in NAMES[:count]]


def _pass_it_round(view, rng):
    game = all_games()["mia"]
    return Pass() if view.last and Pass() in game.legal(view) else game.default_action(view)


def _claim_mia(view, rng):
    return Announce(21) if view.last and view.must_announce else all_games()["mia"].default_action(view)


def _most_bunches(view, state):
    ranks = Counter(card[0] for card in view.held)
    colours = {(card[0], card[1] in "CS") for card in view.held}
    plenty = any(ranks[rank] > 5 for rank in playable(view))
    return len(view.held) >= 30 and len(ranks) == 14 and plenty and view.pile and colours >= COURTS


def _threat_and_known_cards(view, state):
    return view.threat and any(len(player.known) > 8 for player in view.players if player is not view.me)


def _four_choices(view, state):
    kinds = {type(action) for action in all_games()["mia"].legal(view)}
    return len(kinds) == 4 and view.last


def _back_with_its_owner(view, state):
    return view.claim and view.claim.owner == view.seat


def _may_roll_again(view, state):
    return view.must_announce and view.claim and view.last


def _claimed_on_a_second_roll(view, state):
    return view.last and [move.kind for move in view.trail[-2:]] == ["reroll", "announce"]


def _uncovered(view, state):
    return not view.trail and view.last and view.last.uncovered and view.last.loser != view.last.answerer


def _on_two_busts(view, state):
    return view.roll and view.busts[view.turn] == 2 and view.scores[view.turn] and view.busts.count(2) > 1


def _last_round(view, state):
    return view.closer is not None and len(view.roll) == 6


def _bust(view, state):
    return not view.roll and view.last_bust and view.last_bust.lost and not view.last_turns[view.turn - 1]


def _at_once(view, state):
    return True


def _six_dice(view, state):
    return len(view.roll) == 6


_SIX = {"table_cards": 6, "packs": "fewest"}

# Each game has at least one for each number of seats.
CROWDED = {
    "the largest hand": Position("shithead", _most_bunches, 8, "school", _HOARDING, _hoard),
    "a threat": Position("shithead", _threat_and_known_cards, 7, "school"),
    "the swap": Position("shithead", lambda view, _: len(view.to_act) == 2, 6, "school", {"swap": True}),
    "turns owed": Position("shithead", lambda view, _: any(p.owed for p in view.players), 5, "school"),
    "face-up cards": Position("shithead", lambda view, _: view.held and not view.me.hand, 4),
    "blind cards": Position("shithead", lambda view, _: not view.held, 3),
    "known cards": Position("shithead", _threat_and_known_cards, 2, "school"),
    "a dump": Position("shithead", _dumped_on, 7, rules={"joker": "dump"}),
    "a card with the pile": Position("shithead", _may_take_a_card, 3, "basic"),
    "six table cards": Position("shithead", _threat_and_known_cards, 8, "school", _SIX),
    "a swap of thirteen": Position("shithead", _at_once, 8, "school", _SIX | {"swap": True}),
    "six face-up cards": Position("shithead", lambda view, _: not view.me.hand, 8, "lively", _SIX),
    "six blind cards": Position("shithead", lambda view, _: not view.held, 5, "lively", _SIX),
    "a raise unseen": Position(
        "mia", lambda view, _: view.claim and view.last, 8, rules={"raise_unseen": True}
    ),
    "five dice": Position(
        "tenthousand", lambda view, _: view.roll, 8, rules={"dice_count": 5, "equal_turns": True}
    ),
    "a second roll": Position(
        "mia", _may_roll_again, 8, rules={"second_roll": True, "uncover": True}, played_by="easy"
    ),
    "a blind claim": Position(
        "mia", _claimed_on_a_second_roll, 7, rules={"second_roll": True}, played_by="easy"
    ),
    "Mia uncovered": Position("mia", _uncovered, 7, rules={"uncover": True}, played_by="easy"),
    "an offer": Position("tenthousand", _offered, 7, "zilch", {"take_over": True}, "medium"),
    "two busts": Position(
        "tenthousand", _on_two_busts, 8, "zilch", {"short_straight": 750, "four_twos": True}, "easy"
    ),
    "four choices": Position("mia", _four_choices, 8, rules={"concede": True}, played_by=_claim_mia),
    "a showdown": Position("mia", lambda view, _: view.last and not view.trail, 7),
    "a raise": Position("mia", _back_with_its_owner, 6, played_by=_pass_it_round),
    "a roll to claim": Position("mia", lambda view, _: view.must_announce and view.last, 5),
    "a player out": Position("mia", lambda view, _: 0 in view.lives, 4, rules={"lives": 1}),
    "a cup to call": Position("mia", lambda view, _: view.claim and view.last, 3),
    "the opening": Position("mia", _at_once, 2),
    "the last round": Position("tenthousand", _last_round, 8, rules={"target": 2000}, played_by="medium"),
    "a bust": Position("tenthousand", _bust, 7, played_by="medium"),
    "the start": Position("tenthousand", _at_once, 6),
    "dice set aside": Position("tenthousand", lambda view, _: view.aside, 5, played_by="medium"),
    "points banked": Position("tenthousand", lambda view, _: any(view.scores) and not view.roll, 4),
    "six dice": Position("tenthousand", _six_dice, 3, "farkle"),
    "six dice for two": Position("tenthousand", _six_dice, 2),
}


def stage_crowded():
    """Among the longest names: each crowded position, and each game finished by seven forfeits."""
    people = long_names(8)
    staged = {name: position.stage(people[: position.seats]) for name, position in CROWDED.items()}
    for game in all_games():
        staged[game] = forfeited_match(*people, game=game, rules={}, ranked=False), session_of(people[-1])
    return staged


def finished_at_random(game, number):
    """A match of the conformance suite's, with its house rules, timeouts and forfeits. Returns its id."""
    trial = Trial(all_games()[game], number, depth=0)
    trial.care, trial.despair = 0.9, 0.01
    trial.run()
    people = [person(f"visitor_{uuid4().hex[:8]}") for _ in range(trial.seats)]
    terms = {"game": game, "preset": trial.preset, "rules": msgspec.to_builtins(trial.rules), "clock": 3600}
    with (
        dealing_from(trial.seed),
        patch("games.matches.setup.dealing.LOG_FORMAT", trial.format),
        transaction.atomic(),
    ):
        snapshot = start_match(*people, **terms)
        for step in trial.steps[1:]:
            table, chance = snapshot.position.match_state, snapshot.chance()
            timed_out = step.source is Source.TIMEOUT
            move = (
                referee.time_out(table, step.seat, chance)
                if timed_out
                else referee.act(table, step.seat, step.action, chance)
            )
            snapshot = moves.after(snapshot, move)
            assert play.store(snapshot)
    return snapshot.header.id
