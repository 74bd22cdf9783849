"""One random match of any game, checked as it is played."""

from collections import Counter
from random import Random

from msgspec.structs import asdict, replace

from games.engine import referee
from games.engine.arena import seed_from
from games.engine.chance import SeededChance
from games.engine.contract import LEVELS
from games.engine.messages import FIRST_FORMAT, LOG_FORMAT, Resign
from tests.conformance import invariants, secrecy
from tests.conformance.invariants import attempt, require
from tests.conformance.random_rules import random_table

UNLISTED_TRIES = 6
MATCHES_TO_POSITIONS = 5  # how much likelier a whole match is to be probed than one position
RIVALS_TO_POSITIONS = 5  # and a position in which a seat may play out of turn


class Trial:
    """The match is fixed by the game and `number`, whichever positions are probed.

    The cheap checks run at every step. The dear ones run at a share, `depth`, of the steps.
    `counts` says how often each ran.
    """

    def __init__(self, game, number, depth=1.0, vary=()):
        self.game, self.number, self.depth = game, number, depth
        self.seed = seed_from(f"{game.key}:{number}")
        self.rng, self.probe_rng = Random(self.seed), Random(number)
        self.preset, self.rules, self.seats = random_table(game, self.rng, vary)
        self.care = self.rng.choice([0.0, 0.5, 0.8, 0.9])  # wholly random play seldom reaches an endgame
        self.absence = self.rng.choice([0, 0, 0.02, 0.3])
        self.despair = self.rng.choice([0, 0, 0.003, 0.03])
        self.format = self.rng.choice([FIRST_FORMAT, *[LOG_FORMAT] * 4])
        self.alertness = self.rng.choice([0.3, 0.9])
        self.counts = Counter()
        self.steps = []
        self.met = []  # actions that were legal at some point, to try where they are not

    def run(self):
        try:
            self._play()
        except Exception as error:
            error.add_note(f"In Trial({self.game.key}, {self.number}), after step {len(self.steps)}.")
            error.add_note(f"Format {self.format}, {self.seats} seats, {self.rules}")
            raise
        return self.counts

    def _play(self):
        chance = SeededChance(self.seed)
        move = referee.start(self.game, self.rules, self.seats, chance, self.format)
        self.dealt = sorted(self.game.cards_in(move.match_state.state))
        replayed = None
        if self._chosen(MATCHES_TO_POSITIONS):
            self._probe_deal(move)
        while True:
            match = move.match_state
            self.steps.append(move.step)
            replayed = invariants.replay_matches(replayed, move)
            invariants.cards_are_conserved(match, self.dealt)
            invariants.someone_can_act(match)
            invariants.forfeited_seats_have_left(move)
            if match.end:
                break
            rivals = [seat for seat in range(self.seats) if match.out_of_turn(seat)]
            if self._chosen():
                self._probe(move, self.probe_rng.choice(match.to_act))
            if rivals and self._chosen(RIVALS_TO_POSITIONS):
                self._probe(move, self.probe_rng.choice(rivals))
            require(match == replayed, "refusals", "trying actions changed the table")
            move = self._move(match, rivals, chance)
        invariants.match_ended_properly(match)
        self.counts.update({"matches": 1, "steps": len(self.steps), f"ended by {match.end.reason}": 1})
        played_on = match.forfeits and match.end.reason != "forfeit"
        self.counts[f"played on after a forfeit, format {self.format}"] += bool(played_on)
        if self._chosen(MATCHES_TO_POSITIONS):
            invariants.record_holds(match, self.steps, self.seed, self.preset)
            require(self.game.describe(self.rules, self.seats), "words", "the rules have no description")
            self.counts["records verified and refereed"] += 1

    def _chosen(self, times=1):
        return self.probe_rng.random() < self.depth * times

    def _move(self, match, rivals, chance):
        rng = self.rng
        if rng.random() < self.despair:
            self.counts["resignations"] += 1
            return referee.act(match, rng.choice(match.contenders), Resign(), chance)
        if rivals and rng.random() < self.alertness:
            seat = rng.choice(rivals)
            self.met.append(rng.choice(match.out_of_turn(seat)))
            move = referee.act(match, seat, self.met[-1], chance)
            invariants.waiting_seats_lose_nothing(match, move)
            self.counts.update(
                {"plays out of turn": 1, "plays out of turn after a forfeit": bool(match.forfeits)}
            )
            return move
        seat = rng.choice(match.to_act)
        if rng.random() < self.absence:
            self.counts["timeouts"] += 1
            return referee.time_out(match, seat, chance)
        view = self.game.view(match.state, seat)
        if rng.random() < self.care:
            action = self.game.default_action(view)
        else:
            legal = self.game.legal(view)
            require(legal, "progress", "seat", seat, "is to act, but has no action")
            action = rng.choice(legal)
        self.met.append(action)
        return referee.act(match, seat, action, chance)

    def _probe(self, move, seat):
        """The seat is to act, or may play out of turn."""
        game, match, rng, seed = self.game, move.match_state, self.probe_rng, self.seed
        view = game.view(match.state, seat)
        listed = invariants.listed_actions_are_accepted(match, seat, seed)
        require(listed, "progress", "seat", seat, "is to act, but has no action")
        if seat in match.to_act:
            invariants.choice_is_legal(match, seat, game.default_action(view), seed, "default")
            invariants.choice_is_legal(match, seat, game.bot(view, "easy", rng), seed, "bot")
            invariants.others_must_wait(match, next(iter(listed)), seed)
        elif action := game.bot_out_of_turn(view, rng.choice(LEVELS), rng):
            invariants.choice_is_legal(match, seat, action, seed, "bot")
        invariants.places_are_valid(match, game.standings(match.state))
        invariants.step_can_be_shown(move)
        unlisted = [action for action in self._stray_actions(list(listed)) if action not in listed]
        for action in unlisted:
            invariants.unlisted_action_is_refused(match, seat, action, listed, seed, self.dealt)
        self._probe_secrets(move, seat, listed, unlisted)
        self.counts.update(
            {
                "positions probed": 1,
                "listed actions tried": len(listed),
                "unlisted actions tried": len(unlisted),
            }
        )

    def _stray_actions(self, listed):
        """Actions from elsewhere in the match, and near misses of the listed ones."""
        rng, pool = self.probe_rng, self.met + listed
        for _ in range(UNLISTED_TRIES // 2):
            yield rng.choice(pool)
            action = rng.choice(listed)
            if fields := asdict(action):
                name = rng.choice(list(fields))
                donor = rng.choice([other for other in listed + pool[-20:] if type(other) is type(action)])
                yield replace(action, **{name: _near(fields[name], getattr(donor, name), rng)})

    def _probe_secrets(self, last, seat, listed, unlisted):
        match, rng, seed = last.match_state, self.probe_rng, self.seed
        action = rng.choice(list(listed))
        move = listed[action]
        other_dice = attempt(match, seat, action, rng.randbytes(32))
        other_choice = rng.choice(list(listed.values()))
        onlooker = rng.choice([other for other in range(self.seats) if other != seat])
        for viewer in (seat, onlooker, None):
            twin = secrecy.view_survives_a_redeal(match, viewer, rng, self.dealt)
            self.counts.update({"redeals": 1, "redeals that changed something": twin != match})
            changed = secrecy.who_could_jump_is_secret(match, twin, last.step, viewer)
            self.counts["redeals that changed who could jump in"] += changed
            if viewer == seat:
                for tried in (action, *unlisted):
                    secrecy.refusal_survives_a_redeal(match, twin, seat, tried, seed)
            for other in (attempt(twin, seat, action, seed), other_dice, other_choice):
                self.counts["events compared"] += secrecy.events_tell_no_more_than_views(move, other, viewer)

    def _probe_deal(self, move):
        if self.dealt:
            other = secrecy.nearly_the_same_deal(move.match_state, self.seed, self.probe_rng)
            for viewer in (None, *range(self.seats)):
                self.counts["deals compared"] += secrecy.events_tell_no_more_than_views(move, other, viewer)


def _near(value, borrowed, rng):
    if isinstance(value, tuple):
        return rng.choice([value + value[:1], value + borrowed[:1], value[1:], value[::-1], borrowed])
    if type(value) is int:
        return value + rng.choice([-10, -3, -1, 1, 3, 10])
    return borrowed
