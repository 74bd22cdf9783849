"""The models for nights and clubs. Points and places are not stored, but computed from the matches."""

from games.nights.models.clubs import Club, ClubRules, FormerKey, Member, Season
from games.nights.models.nights import Attendee, Fixture, Night, Round, Tournament, Trophy
from games.nights.models.scorecards import Scorecard, ScorecardEntry, ScorecardSeat

__all__ = [
    "Attendee",
    "Club",
    "ClubRules",
    "Fixture",
    "FormerKey",
    "Member",
    "Night",
    "Round",
    "Scorecard",
    "ScorecardEntry",
    "ScorecardSeat",
    "Season",
    "Tournament",
    "Trophy",
]
