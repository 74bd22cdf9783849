"""Only facts are stored here. Points and places are worked out from the matches whenever they are read."""

from games.nights.models.clubs import Club, ClubRules, FormerKey, Member, Season
from games.nights.models.nights import Attendee, Fixture, GuestMerge, Night, Round, Tournament, Trophy

__all__ = [
    "Attendee",
    "Club",
    "ClubRules",
    "Fixture",
    "FormerKey",
    "GuestMerge",
    "Member",
    "Night",
    "Round",
    "Season",
    "Tournament",
    "Trophy",
]
