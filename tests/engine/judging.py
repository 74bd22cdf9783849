"""Shortcuts for tests, which run the figures and the words of an analysis in one call."""

from games.engine.analysis import examine_steps, put_in_words
from games.engine.grading import assess, explain


def judge_steps(game, steps, done=0):
    return put_in_words(game, steps, examine_steps(game, steps, done))


def grade(coach, view, played, rng, *, exact):
    found = assess(coach, view, played, rng)
    return explain(coach, view, played, found, exact=exact) if found else None


def remark_on(coach, state, seat, action):
    """Return the coach's remark as a spectator reads it."""
    return coach.remark_to(state, seat, action, None, coach.figures_for_remark(state, seat, action))
