"""Only facts are stored here. Points and places are worked out from the matches whenever they are read."""

from games.nights.models.clubs import Club, ClubRules, FormerKey, Member, Season
from games.nights.models.nights import Attendee, Fixture, Night, Round, Succession, Tournament, Trophy

__all__ = [
    "Attendee",
    "Club",
    "ClubRules",
    "Fixture",
    "FormerKey",
    "Member",
    "Night",
    "Round",
    "Season",
    "Succession",
    "Tournament",
    "Trophy",
]
