"""The rating model: Plackett-Luce from openskill, with mu itself as the rating. See docs/ranked.md."""

from collections.abc import Sequence
from typing import NamedTuple

from openskill.models import PlackettLuce

START = 1500
# START_SIGMA is how far a newcomer's strength may be from START. BETA is how much of a result is luck.
# TAU is how fast a player's strength may drift.
START_SIGMA = 105
BETA = 480
TAU = 2

PROVISIONAL_MATCHES = 10


class Skill(NamedTuple):
    mu: float = START
    sigma: float = START_SIGMA


# The default gamma is for games of skill. With this much luck, sigma would hardly ever shrink.
_MODEL = PlackettLuce(mu=START, sigma=START_SIGMA, beta=BETA, tau=TAU, gamma=lambda *_: 1.0)


def rate(skills: Sequence[Skill], places: Sequence[int]) -> list[Skill]:
    """Return everyone's skill after a match. Equal places are ties."""
    teams = _MODEL.rate([[_MODEL.rating(*skill)] for skill in skills], ranks=list(map(float, places)))
    # Rounding keeps another machine's floating-point error from showing as a difference in a rebuild.
    return [Skill(round(player.mu, 6), round(player.sigma, 6)) for [player] in teams]
