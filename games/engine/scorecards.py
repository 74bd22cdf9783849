"""The rules of a scorecard, which is the log of a game that is played with real cards or dice.

Each entry is stored with the events that followed from it, so a replay needs no rules. An undo is an entry
too, and takes back the latest one that still stands.
"""

from collections.abc import Iterable, Sequence
from functools import reduce
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from games.engine import observation
from games.engine.contract import AnyGame
from games.engine.errors import IllegalAction
from games.engine.language import gettext as _, mention, say_all_of
from games.engine.messages import Ended, Event, Forfeited
from games.engine.places import Places, places_by, with_forfeits
from games.engine.scorekeeper import Entry, Scorekeeper


class Sheet(Struct, frozen=True):
    """What the entries that still stand add up to."""

    game: AnyGame
    seats: int
    state: Any = None  # the game's own, if it has a scorekeeper
    left: tuple[int, ...] = ()
    scored: bool = False
    end: Ended | None = None

    @property
    def places(self) -> Places | None:
        return self.end.places if self.end else None

    @property
    def scores(self) -> tuple[int, ...]:
        return keeper.scores(self.state) if (keeper := self.game.scorekeeper()) else (0,) * self.seats

    @property
    def to_act(self) -> int | None:
        keeper = self.game.scorekeeper()
        return keeper.to_act(self.state) if keeper and not self.end else None

    @property
    def standings(self) -> Places:
        return with_forfeits(self.game.standings(self.state), self.left)


class Line(NamedTuple):
    """An entry, and the sheet after it. The first line of a scorecard has `seq` 0 and an empty entry."""

    seq: int
    entry: Entry
    events: Sequence[Event]
    sheet: Sheet
    undoes: int | None = None


class Replayed(NamedTuple):
    lines: list[Line]
    standing: list[Line]  # those that have not been undone, without the undos

    @property
    def sheet(self) -> Sheet:
        return self.lines[-1].sheet


def replay(game: AnyGame, rules: Any, seats: int, log: Iterable[tuple[Entry, Sequence[Event]]]) -> Replayed:
    keeper = game.scorekeeper()
    blank = Line(0, Entry(), (), Sheet(game, seats, keeper and keeper.begin(game.initial(rules, seats), 0)))
    replayed = Replayed([blank], [blank])
    for entry, events in log:
        extend(replayed, entry, events)
    return replayed


def extend(replayed: Replayed, entry: Entry, events: Sequence[Event]) -> None:
    """Add the entry to a replayed scorecard."""
    lines, standing = replayed
    if entry.undo:
        undone = standing.pop()
        lines.append(Line(len(lines), entry, events, standing[-1].sheet, undone.seq))
    else:
        lines.append(Line(len(lines), entry, events, _evolve(replayed.sheet, entry, events)))
        standing.append(lines[-1])


def decide(replayed: Replayed, entry: Entry) -> list[Event]:
    """Return the events that follow from the entry, or raise IllegalAction. `places` may replace a result."""
    sheet = replayed.sheet
    if entry.undo:
        if len(replayed.standing) == 1:
            raise IllegalAction(_("There is nothing to undo."))
        return []
    if entry.places is not None:
        return [Ended(_read_places(entry.places, sheet.seats), "typed_in")]
    if sheet.end:
        raise game_is_over()
    if entry.abandon:
        return [Ended(None, "abandoned")]
    keeper = sheet.game.scorekeeper()
    if keeper is None:
        raise IllegalAction(_("This game keeps no score. Enter the finishing order when it is over."))
    if not all(
        0 <= seat < sheet.seats for seat in (entry.seat, entry.starts, entry.leaves) if seat is not None
    ):
        raise IllegalAction(_("The seats of this game are 0 to {last}.").format(last=sheet.seats - 1))
    if entry.starts is not None:
        if sheet.scored or sheet.left:
            raise IllegalAction(_("The starter is chosen before the first score is entered."))
        return []
    events = _leave(sheet, entry.leaves) if entry.leaves is not None else keeper.decide(sheet.state, entry)
    return [*events, *_ending(keeper, _evolve(sheet, entry, events))]


def game_is_over() -> IllegalAction:
    return IllegalAction(_("This game is over. To change its result, undo the last entry."))


def on_time(sheet: Sheet) -> Entry:
    """Return the entry that ends the game now: on its standings, or with no result if it has no score."""
    return Entry(places=sheet.standings) if sheet.scored else Entry(abandon=True)


def narrate(line: Line) -> list[str]:
    """Return the entry in words, in which `{2}` stands for seat 2. An undo has none."""
    entry, sheet = line.entry, line.sheet
    if entry.abandon:
        return [_("The game was called off.")]
    if entry.starts is not None:
        return [_("{player} starts.").format(player=mention(entry.starts))]
    if entry.leaves is not None:
        return [_("{player} left the game.").format(player=mention(entry.leaves))]
    if entry.places is not None and sheet.places:
        order = (
            f"{place}. {say_all_of(mention(seat) for seat, each in enumerate(sheet.places) if each == place)}"
            for place in sorted(set(sheet.places))
        )
        return [_("Result: {order}").format(order=" · ".join(order))]
    return observation.narrate(sheet.game, observation.observe(sheet.game, line.events, None))


def _evolve(sheet: Sheet, entry: Entry, events: Sequence[Event]) -> Sheet:
    game, keeper = sheet.game, sheet.game.scorekeeper()
    if keeper and entry.starts is not None:
        return replace(sheet, state=keeper.begin(sheet.state, entry.starts))
    played = [event for event in events if isinstance(event, game.event_types)]
    return replace(
        sheet,
        state=reduce(game.evolve, played, sheet.state),
        left=(*sheet.left, *(event.seat for event in events if isinstance(event, Forfeited))),
        scored=sheet.scored or (bool(played) and entry.leaves is None),
        end=next((event for event in events if isinstance(event, Ended)), None),
    )


def _read_places(typed: Sequence[int], seats: int) -> Places:
    if len(typed) != seats:
        raise IllegalAction(_("Give a place to each of the {seats} players.").format(seats=seats))
    if min(typed) != 1 or max(typed) > seats:
        raise IllegalAction(
            _("Places run from 1 to {seats}, and somebody must be first.").format(seats=seats)
        )
    return places_by([(place,) for place in typed])


def _contenders(sheet: Sheet) -> list[int]:
    return [seat for seat in sheet.game.in_play(sheet.state) if seat not in sheet.left]


def _leave(sheet: Sheet, seat: int) -> list[Event]:
    contenders = _contenders(sheet)
    if seat not in contenders:
        raise IllegalAction(_("That player is out already."))
    return [
        Forfeited(seat, "resigned"),
        *(sheet.game.leave(sheet.state, seat) if len(contenders) > 2 else ()),
    ]


def _ending(keeper: Scorekeeper[Any], sheet: Sheet) -> list[Event]:
    if len(_contenders(sheet)) < 2 or keeper.is_over(sheet.state):
        return [Ended(sheet.standings, "scores")]
    return []
