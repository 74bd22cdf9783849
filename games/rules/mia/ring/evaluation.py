"""Evaluates a real decision from the solution of the simplified round and the players' real lives."""

import numpy as np
from msgspec.structs import replace

from games.rules.mia.actions import Announce, AnyAction, Call, Concede, Pass, Roll
from games.rules.mia.decide import lives_after, lives_after_true_mia
from games.rules.mia.evaluation import ANSWERS, SOUND_WITHIN, Evaluation
from games.rules.mia.ladder import MIA, RUNGS, TOP, rank
from games.rules.mia.legal import claimable, is_back_with_owner, legal, raisable
from games.rules.mia.model import neighbour, still_in
from games.rules.mia.odds import Floats, shares
from games.rules.mia.ring import solve
from games.rules.mia.ring.survival import ahead_at_first_out, survival
from games.rules.mia.view import View

_RESPONSES: dict[AnyAction, int] = {
    Call(): solve.CALL,
    Roll(): solve.ROLL,
    Concede(): solve.CONCEDE,
    Pass(): solve.PASS,
}
# The round was solved without regard to lives. An action is dropped if, given the real ones, it falls
# short of the best by this share of what losing a life would cost.
_TOLERANCE = 0.1


class RingEvaluation(Evaluation):
    def __init__(self, view: View) -> None:
        super().__init__(view)
        rules, seats = view.rules, still_in(view.lives)
        # These options change nothing in the simplified round, so they can all share one solution.
        shared = replace(
            rules, lives=1, doubles="ascending", next_round="loser", ends="last_alive", raise_unseen=False
        )
        self._setting = solve.Setting(len(seats), shared)
        self._solution = solve.solve(self._setting)
        first = seats.index(self.seat)
        # This is indexed by [player counted clockwise from this seat, column of the ending, seat].
        self._stakes = np.array([self._stakes_of(seat) for seat in seats[first:] + seats[:first]])
        self._second = solve.SECOND * self.throw.again
        self._index = self._second + (solve.OPENING if self.throw.opening else self.throw.lowest)
        self._passes = 0
        for before, move in zip(self.throw.since, self.throw.since[1:], strict=False):
            # Whoever has left since passing is no longer one of the ring.
            self._passes = self._passes + (move.seat in seats) if move.kind == "pass" else 0
            if move.kind == "raise" and before.value:
                self._index = self._second + rank(rules, before.value) + 1

    def _stakes_of(self, seat: int) -> list[Floats]:
        lives = self.view.lives
        endings = lives_after(lives, seat, 1), lives_after(lives, seat, 2), lives_after_true_mia(lives, seat)
        return [self._chances_with(left) for left in endings[: self._setting.ending_shape[1]]]

    def _chances_with(self, lives: tuple[int, ...]) -> Floats:
        if self.view.rules.ends == "first_out":
            return ahead_at_first_out(lives, still_in(self.view.lives))
        return survival(lives)

    def chances_after(self, action: AnyAction) -> Floats:
        chances: Floats = np.tensordot(self._endings(action), self._stakes)
        return np.broadcast_to(chances, (RUNGS, len(self.view.lives)))

    def solved_mix(self) -> dict[AnyAction, float]:
        return {action: weight for action in legal(self.view) if (weight := self._weight(action)) > 0.002}

    def likelihood(self) -> Floats:
        weights = np.ones(RUNGS, np.float32)
        standing, index = 0, solve.OPENING if self.throw.opening else self.throw.lowest
        for move in self.throw.since:
            assert move.value
            claim = rank(self.view.rules, move.value)
            if move.seat == self.throw.roller:
                weights[:standing] = 0  # with dice this low, the roller would have called
                if move.kind != "pass":
                    weights *= self._solution.announce[claim, index]
            standing, index = claim, claim + 1
        return weights

    def strong_claims(self, lowest: int | None) -> Floats:
        return self._solution.announce[:RUNGS, solve.OPENING if lowest is None else lowest]

    def strong_answers(self, lowest: int | None, claim: int) -> Floats:
        weights = self._solution.respond[0, :, solve.OPENING if lowest is None else lowest, claim]
        return shares(weights[[_RESPONSES[action] for action in ANSWERS.values()]])

    def _tolerance(self) -> float:
        life = self._chances_with(self.view.lives)[self.seat] - self._stakes[0, 0, self.seat]
        return min(SOUND_WITHIN, _TOLERANCE * float(life))

    def _weight(self, action: AnyAction) -> float:
        view = self.view
        if view.must_announce:
            choice = rank(view.rules, action.value) if isinstance(action, Announce) else solve.ROLL_AGAIN
            return float(self._solution.announce[choice, self._index] @ self.belief)
        if view.claim is None or view.dice or is_back_with_owner(view) or isinstance(action, Announce):
            return 0.0
        if isinstance(action, Concede) and view.lives[self.seat] == 1:
            return 0.0
        claim = rank(view.rules, view.claim.value)
        return float(self._solution.respond[self._passes, _RESPONSES[action], self._index, claim])

    def _endings(self, action: AnyAction) -> Floats:
        """Return the endings, by the dice's rank where that matters. Players are counted from this seat."""
        view, solution = self.view, self._solution
        players, columns = self._setting.ending_shape
        endings: Floats
        if isinstance(action, Announce) and self._is_blind_raise(action):
            endings = self._after_blind_raise(rank(view.rules, action.value))
        elif isinstance(action, Announce):
            claim = rank(view.rules, action.value)
            index = self._index if view.must_announce else self._second + rank(view.rules, raisable(view)[0])
            endings = solution.holding[0, index, claim][solve.STANDING[claim]]
        elif view.must_announce:
            endings = solution.rolling[solve.SECOND + self._index]
        elif view.claim is None or isinstance(action, Roll):
            endings = solution.rolling[rank(view.rules, claimable(view)[0]) if view.claim else solve.OPENING]
        elif isinstance(action, Concede):
            endings = np.zeros((players, columns), np.float32)
            endings[0, 0] = 1
        else:
            claim, place = rank(view.rules, view.claim.value), self._passes + 1
            if isinstance(action, Call):
                by_standing = solve.lifted(players, place, view.rules.double_stakes, columns)
            else:
                by_standing = solution.holding[place, self._index]
            endings = np.roll(by_standing[claim][solve.STANDING[claim]], -place, 1)
        return endings

    def _is_blind_raise(self, action: Announce) -> bool:
        view = self.view
        uncovered = view.rules.uncover and action.value == MIA  # nobody answers that claim
        return view.rules.raise_unseen and not (view.must_announce or view.dice or uncovered)

    def _after_blind_raise(self, claim: int) -> Floats:
        """Return the endings by the dice's rank, if the next player gives their best answer to the raise.

        The simplified round has no such raise, and would credit this seat with having seen the dice.
        """
        rules, (players, columns) = self.view.rules, self._setting.ending_shape
        answers = [solve.lifted(players, 1, rules.double_stakes, columns)[claim][solve.STANDING[claim]]]
        if (lowest := claim + (rules.claims != "match")) <= TOP:
            answers.append(np.broadcast_to(np.roll(self._solution.rolling[lowest], 1, 0), answers[0].shape))
        if claim == TOP and rules.concede:
            answers.append(np.zeros_like(answers[0]))
            answers[-1][:, 1, 0] = 1
        following = neighbour(self.view.lives, self.seat)
        worth = np.tensordot(answers, self._stakes)[:, :, following]  # by [answer, dice]
        knows = self.throw.looked and self.throw.roller == following
        chosen = worth.argmax(0) if knows else (worth @ self.common_guess[0]).argmax()
        endings: Floats = np.array(answers)[chosen, np.arange(RUNGS)]
        return endings
