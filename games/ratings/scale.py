"""The rating model: Plackett-Luce from openskill, with mu itself as the rating. See docs/ranked.md."""

from collections.abc import Sequence
from typing import NamedTuple

from openskill.models import PlackettLuce

START = 1500
# How far a newcomer may be from the start, how much of a result is luck, and how fast strength may drift.
START_SIGMA = 105
BETA = 480
TAU = 2

PROVISIONAL_MATCHES = 10


class Skill(NamedTuple):
    mu: float = START
    sigma: float = START_SIGMA


# The default gamma is for games of skill. With this much luck, doubt would hardly ever shrink.
_MODEL = PlackettLuce(mu=START, sigma=START_SIGMA, beta=BETA, tau=TAU, gamma=lambda *_: 1.0)


def rate(skills: Sequence[Skill], places: Sequence[int]) -> list[Skill]:
    """Everyone's skill after a match. Equal places are ties."""
    teams = _MODEL.rate([[_MODEL.rating(*skill)] for skill in skills], ranks=list(map(float, places)))
    # Rounded, so that another machine's last bit never shows as a difference in a rebuild.
    return [Skill(round(player.mu, 6), round(player.sigma, 6)) for [player] in teams]
