"""Nights and clubs as the API sends them. None holds a card, a die or anything else of a match's play."""

from collections.abc import Sequence
from datetime import datetime
from typing import Annotated, Any, Literal

from msgspec import Struct

from games.engine.contract import Level
from games.matches.presenters import wire
from games.matches.presenters.frames import doc
from games.nights.names import Participant
from games.nights.night.state import NightStatus

Attendance = Literal["watching", "in", "resting", "missed", "left", "removed"]


class StandingsRow(Struct, frozen=True):
    username: str
    name: str
    points: float
    played: int
    place: int
    wins: Annotated[int, doc("How often they were alone in first place.")]
    losses: Annotated[int, doc("How often they were alone in last place.")]


class NightRow(StandingsRow, frozen=True):
    state: Attendance
    busy: Annotated[bool, doc("Between rounds: they are in another match, so a round would not seat them.")]
    moved: Annotated[int, doc("Places gained in the current round so far.")]
    chair: Annotated[int | None, doc("Their place at a friends' table. Null at any other night.")]
    managed_by: Annotated[str | None, doc("If they have no phone, the username of who looks after them.")]
    stranded: Annotated[bool, doc("That person has gone, so they can play only real games.")]


class BotRow(Struct, frozen=True):
    name: str
    level: Level
    chair: int
    points: float
    played: int
    wins: int
    losses: int


class Loser(Struct, frozen=True):
    username: str
    name: str
    title: Annotated[str | None, doc("The game's name for its loser. Null for whoever is simply last.")]


class NamedRules(Struct, frozen=True):
    id: int
    game: str
    name: str
    preset: str
    rules: Annotated[dict[str, Any], doc("The options that differ from the preset.")]
    real: Annotated[bool, doc("A round with real cards or dice, whose results are typed in.")] = False


class NightSeat(Struct, frozen=True):
    name: str
    chair: int
    present: bool
    place: int | None
    points: float | None


class NightTable(Struct, frozen=True):
    match: Annotated[str, doc("The id of its match, or in a real round of its scorecard.")]
    real: bool
    number: int
    status: wire.Status
    players: list[NightSeat]


class BestMoment(Struct, frozen=True):
    game: str
    label: str
    value: int
    name: str
    match: str


class ClubLink(Struct, frozen=True):
    id: Annotated[str | None, doc("Null unless you are a member or the club is listed.")]
    name: str
    joined: bool = False


class Organiser(Struct, frozen=True):
    username: str
    name: str
    founder: bool


class Attending(Struct, frozen=True):
    username: str
    state: Attendance
    organiser: bool


class FriendsTable(Struct, frozen=True):
    """What only a night with `one_table` has. The `id` of the `next` game is 0 if it repeats the last."""

    opened_at: datetime
    named: Annotated[bool, doc("The host has chosen its `name`.")]
    next: NamedRules
    played: Annotated[int, doc("How many games have had a result.")]
    bots: list[BotRow]
    marked: Annotated[int | None, doc("The chair of the last loser, who may be a bot.")]
    waiting: Annotated[bool, doc("You had no seat in the last game, or have come back since its deal.")] = (
        False
    )


class Night(Struct, frozen=True, kw_only=True, tag="night"):
    id: str
    name: str
    status: NightStatus
    round: Annotated[int, doc("The latest round that was seated, counting from 1, or 0.")]
    tables: Annotated[list[str], doc("That round's matches, or its scorecards if it is real.")]
    my_match: str | None = None
    standings: list[NightRow]
    code: Annotated[
        str | None, doc("It leads to the link. Null while the night is idle, and once it is over.")
    ]
    last_loser: Annotated[str | None, doc("The username of whoever was most lately alone in last place.")]
    one_table: bool
    friends: FriendsTable | None

    rounds: list[NamedRules]
    table_size: int
    clock: int
    always_timed: Annotated[bool, doc("The clock also runs at a table where a phone is shared.")]
    seating: Literal["mix", "standings"]
    automatic: bool
    round_minutes: int | None
    starts_at: Annotated[datetime | None, doc("When a tournament starts. Null for any other night.")]
    ranked: bool
    closed: Annotated[bool, doc("A moderator has closed the night.")]
    name_locked: bool
    club: ClubLink | None

    typed_in: Annotated[int, doc("How many of the results in `standings` were typed in.")]
    seats: Annotated[list[NightTable], doc("Who is at each of `tables`.")]
    in_play: Annotated[bool, doc("One of `tables` is not over.")]
    seats_held_until: datetime | None
    ends_at: Annotated[datetime | None, doc("When time is to be called on the round.")]
    next_at: Annotated[datetime | None, doc("When the next round is to be seated, with nobody asking.")]
    may_add_round: bool
    moments: Annotated[list[BestMoment], doc("The best moments so far. Empty during a round.")]
    loser: Loser | None

    organisers: list[Organiser]
    unattended: Annotated[
        bool, doc("The night waits for organisers who are away, so a player may take over.")
    ]
    removed: Annotated[Sequence[Participant], doc("Removed players. Only an organiser sees them.")] = ()
    me: Attending | None = None


class NightListing(Struct, frozen=True):
    id: str
    name: str
    status: NightStatus
    games: list[str]
    players: int
    created_at: datetime
    starts_at: datetime | None
    weekly: bool
    ranked: bool
    joined: bool
    one_table: bool


class FoundByCode(Struct, frozen=True):
    night: str
    url: str


class Nights(Struct, frozen=True):
    tournaments: Annotated[list[NightListing], doc("Unfinished tournaments, the soonest first.")]
    mine: Annotated[list[NightListing], doc("The caller's other unfinished nights.")]


class Club(Struct, frozen=True, kw_only=True):
    id: str
    name: str
    standings: list[StandingsRow]
    season: Annotated[int, doc("The number of the season that `standings` shows.")]
    seasons: int
    typed_in: Annotated[int, doc("How many of that season's results were typed in.")]
    managed: Annotated[list[Participant], doc("The members who have no phone.")]
    loser: Annotated[Loser | None, doc("The loser of the latest night or table that had one.")]
    listed: bool
    name_locked: bool
    owner: Participant
    members: list[Participant]
    removed: Annotated[list[Participant], doc("Removed members. Only the owner sees them.")]
    rules: list[NamedRules]
    nights: Annotated[list[NightListing], doc("Its nights, the latest first. Only members see them.")]
    me: Literal["owner", "member", "removed"] | None


class HeadToHead(Struct, frozen=True):
    username: str
    name: str
    ahead: int
    level: int
    behind: int


class HeadToHeads(Struct, frozen=True):
    results: list[HeadToHead]


class Clubs(Struct, frozen=True):
    mine: list[ClubLink]
    listed: list[ClubLink]


class OrganisersLink(Struct, frozen=True):
    key: str
    url: str
