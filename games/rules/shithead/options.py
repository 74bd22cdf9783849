"""Shithead's options and presets, and the check for options that cannot be played together."""

from collections import Counter
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from games.engine.cards import JOKER, JOKERS, PACK, RANKS, Card, say_rank
from games.engine.errors import BadRules
from games.engine.language import gettext as _, gettext_noop as N_
from games.engine.options import Assignment, Choice, Number, OneOf, Option, Preset, Toggle, Variation, grouped

Power = Literal[
    "reset", "burn", "wild_reverse", "glass", "reverse", "lower", "skip", "miss", "reset_again", "dump",
    "wild_lower",
]  # fmt: skip

USUAL_TABLE_CARDS = 3
MAX_RANKS_PER_POWER = 2

# For each value of the `attack` option, this gives the attacking ranks, and how many cards each black card of
# that rank adds to the attack.
ATTACKS: dict[str, dict[str, int]] = {"none": {}, "kings": {"K": 5}, "queens_and_kings": {"Q": 5, "K": 10}}


class Rules(Struct, frozen=True):
    hand_size: int
    packs: int | Literal["per_two_players", "two_from_four", "fewest"]
    swap: bool
    opening: Literal["flip", "lowest", "lowest_holder", "any", "lowest_face_up"]
    powers: dict[str, Power]
    attack: Literal["none", "kings", "queens_and_kings"]
    force: bool
    four_of_a_kind: Literal["at_once", "in_a_row"]
    pickup: Literal["when_stuck", "any_time"]
    after_pickup: Literal["previous", "next"]
    joker: Literal["none", "reset", "burn", "glass", "dump"] = "none"
    burn_on_lower: bool = True
    face_up_pickup: Literal["pile", "with_card"] = "pile"
    table_cards: int = USUAL_TABLE_CARDS  # each player gets this many blind cards, and as many face up
    picked_up: Literal["shown", "hidden"] = "shown"
    jump_in: bool = False
    add_drawn: bool = False

    def power_of(self, rank: str) -> Power | None:
        return self.joker if rank == JOKER and self.joker != "none" else self.powers.get(rank)

    @property
    def all_powers(self) -> dict[str, Power]:
        """Return the power of each rank that has one, including the jokers."""
        return self.powers if self.joker == "none" else {**self.powers, JOKER: self.joker}

    @property
    def opens_with_lowest(self) -> bool:
        """Return whether the first play must be of the starter's lowest ordinary rank."""
        return self.opening in ("lowest", "lowest_holder")

    @property
    def pack(self) -> tuple[Card, ...]:
        return PACK if self.joker == "none" else PACK + JOKERS


_THE_DEAL = grouped(
    N_("The deal"),
    Number(
        key="hand_size",
        label=N_("Hand size"),
        help=N_("You are dealt this many cards, and draw back up to it while the stock lasts."),
        minimum=3,
        maximum=7,
    ),
    Number(
        key="table_cards",
        label=N_("Table cards"),
        help=N_("You are dealt this many blind cards, and as many face up."),
        keywords=N_("face down, downcards, upcards, two, four, five, six"),
        minimum=2,
        maximum=6,
    ),
    Number(
        key="packs",
        label=N_("Packs"),
        help=N_("More packs make a longer game."),
        keywords=N_("decks"),
        minimum=1,
        maximum=4,
        choices=(
            Choice("per_two_players", N_("One for every two players")),
            Choice("two_from_four", N_("Two from four players up")),
            Choice("fewest", N_("As few as will do")),
        ),
    ),
    Toggle(
        key="swap",
        label=N_("Swap before play"),
        help=N_("Everyone chooses which of their cards lie face up."),
        keywords=N_("exchange, switch, trade"),
    ),
    OneOf(
        key="opening",
        label=N_("Opening"),
        help=N_("How the first pile starts."),
        choices=(
            Choice("flip", N_("Turn up a starting card")),
            Choice("lowest", N_("The starter leads their lowest card")),
            Choice("lowest_holder", N_("Whoever holds the lowest card leads it")),
            Choice("lowest_face_up", N_("Whoever shows the lowest card starts")),
            Choice("any", N_("The starter leads anything")),
        ),
    ),
)
_SPECIAL_CARDS = grouped(
    N_("Special cards"),
    Assignment(
        key="powers",
        label=N_("Powers"),
        help=N_("What each rank does. One power may be on two ranks at most."),
        keywords=N_("special, magic, wild, invisible, transparent, mirror, bomb, clear, under, sevens, tens"),
        keys=tuple(Choice(rank, say_rank(rank)) for rank in RANKS),
        choices=(
            Choice("reset", N_("Reset the pile")),
            Choice("burn", N_("Burn the pile")),
            Choice("wild_reverse", N_("Reverse, on anything")),
            Choice("glass", N_("Glass")),
            Choice("reverse", N_("Reverse")),
            Choice("lower", N_("Play lower")),
            Choice("wild_lower", N_("Play lower, on anything")),
            Choice("skip", N_("Skip a player")),
            Choice("miss", N_("Miss a turn, unless answered")),
            Choice("reset_again", N_("Reset, and go again")),
            Choice("dump", N_("Dump the pile on a player")),
        ),
    ),
    OneOf(
        key="joker",
        label=N_("Jokers"),
        help=N_("Each pack gains two jokers with this power. They go on anything."),
        choices=(
            Choice("none", N_("No jokers")),
            Choice("reset", N_("Reset the pile")),
            Choice("burn", N_("Burn the pile")),
            Choice("glass", N_("Glass")),
            Choice("dump", N_("Dump the pile on a player")),
        ),
    ),
    OneOf(
        key="attack",
        label=N_("Attacks"),
        help=N_("Black cards of these ranks make the next player take cards. Red ones cancel the attack."),
        choices=(
            Choice("none", N_("No attacks")),
            Choice("kings", N_("Kings")),
            Choice("queens_and_kings", N_("Queens and kings")),
        ),
    ),
    Toggle(
        key="burn_on_lower",
        label=N_("Burn on “play lower”"),
        help=N_("When off, a card that burns cannot be laid while the pile asks for lower."),
    ),
    OneOf(
        key="four_of_a_kind",
        label=N_("Four of a kind burns"),
        help=N_("When four cards of one rank burn the pile."),
        choices=(
            Choice("at_once", N_("Only when laid together")),
            Choice("in_a_row", N_("Whenever they top the pile")),
        ),
    ),
)
_BEING_STUCK = grouped(
    N_("Taking the pile"),
    OneOf(
        key="pickup",
        label=N_("Picking up"),
        help=N_("When you may take the pile."),
        choices=(Choice("when_stuck", N_("Only when stuck")), Choice("any_time", N_("Whenever you like"))),
    ),
    OneOf(
        key="after_pickup",
        label=N_("After a pick-up"),
        help=N_("Who starts the new pile."),
        choices=(Choice("previous", N_("Whoever laid the top card")), Choice("next", N_("The next player"))),
    ),
    OneOf(
        key="face_up_pickup",
        label=N_("Picking up with no hand"),
        help=N_("What you take when you are down to your face-up cards."),
        choices=(Choice("pile", N_("Only the pile")), Choice("with_card", N_("A face-up card too"))),
    ),
    OneOf(
        key="picked_up",
        label=N_("Cards that were picked up"),
        help=N_("When they are hidden, the log shows only the latest move, and you must remember them."),
        keywords=N_("memory, counting, known, history"),
        choices=(Choice("shown", N_("Shown to everyone")), Choice("hidden", N_("Hidden"))),
    ),
    Toggle(
        key="force",
        label=N_("Use the Force"),
        help=N_("When stuck, you may gamble on the top card of the stock."),
        keywords=N_("chance, risk, luck, draw pile, deck"),
    ),
)
_REWARDS_BEING_ONLINE = N_(
    "Jumping in and adding a drawn card work only until the next move. "
    "With hours or days for a move, they reward whoever is online."
)
_OUT_OF_TURN = grouped(
    N_("Out of turn"),
    Toggle(
        key="jump_in",
        label=N_("Jumping in"),
        help=N_("Anyone may complete four of a kind out of turn. They burn the pile, and play next."),
        keywords=N_("slap, snap, slam, cut in, butt in, interrupt, quick, fast, race, set"),
        when_slow=_REWARDS_BEING_ONLINE,
    ),
    Toggle(
        key="add_drawn",
        label=N_("Adding a drawn card"),
        help=N_("If you draw the rank that you just played, you may add it before the next player moves."),
        keywords=N_("slap, snap, throw in, same card, quick, fast, race"),
        when_slow=_REWARDS_BEING_ONLINE,
    ),
)
OPTIONS: tuple[Option, ...] = (*_THE_DEAL, *_SPECIAL_CARDS, *_BEING_STUCK, *_OUT_OF_TURN)

_SWAP = Variation("swap", N_("Swap before play"), {"swap": True})
_JOKERS = Variation("jokers", N_("Jokers dump the pile"), {"joker": "dump"})
_WILD_JOKERS = Variation("wild_jokers", N_("Jokers reset the pile"), {"joker": "reset"})
_NO_TEN_ON_SEVEN = Variation("no_ten_on_seven", N_("No ten on a seven"), {"burn_on_lower": False})
_WITH_CARD = Variation("with_card", N_("Pick up a face-up card too"), {"face_up_pickup": "with_card"})
_FROM_MEMORY = Variation("from_memory", N_("Remember what was picked up"), {"picked_up": "hidden"})

_HOSTEL = Rules(
    hand_size=3,
    packs="fewest",
    swap=True,
    opening="lowest_holder",
    powers={"2": "reset", "3": "glass", "7": "lower", "8": "skip", "T": "burn"},
    attack="none",
    force=False,
    four_of_a_kind="in_a_row",
    pickup="any_time",
    after_pickup="next",
)
_TWOS_GO_AGAIN = Variation(
    "twos_again", N_("Go again after a two"), {"powers": _HOSTEL.powers | {"2": "reset_again"}}
)
_HOSTEL_VARIATIONS = (_JOKERS, _NO_TEN_ON_SEVEN, _TWOS_GO_AGAIN, _WITH_CARD, _FROM_MEMORY)

PRESETS = (
    Preset(
        "classic",
        N_("Classic"),
        N_("Three cards in hand. Twos reset, sevens reverse and tens burn."),
        Rules(
            hand_size=3,
            packs="per_two_players",
            swap=False,
            opening="flip",
            powers={"2": "reset", "7": "wild_reverse", "T": "burn"},
            attack="none",
            force=False,
            four_of_a_kind="at_once",
            pickup="when_stuck",
            after_pickup="previous",
        ),
        (_SWAP, _JOKERS, _WILD_JOKERS, _WITH_CARD),
    ),
    Preset(
        "school",
        N_("School"),
        N_("Seven cards in hand, and no mercy: eights cost turns and black kings attack."),
        Rules(
            hand_size=7,
            packs="two_from_four",
            swap=False,
            opening="lowest",
            powers={"2": "reset", "7": "lower", "8": "miss", "T": "burn", "J": "reverse"},
            attack="kings",
            force=False,
            four_of_a_kind="in_a_row",
            pickup="when_stuck",
            after_pickup="next",
        ),
        (
            _SWAP,
            Variation("flip", N_("Turn up a starting card"), {"opening": "flip"}),
            Variation("queens", N_("Queens attack too"), {"attack": "queens_and_kings"}),
            Variation("force", N_("Use the Force"), {"force": True}),
            Variation("two_packs", N_("Two packs"), {"packs": 2}),
        ),
    ),
    Preset(
        "hostel",
        N_("Hostel"),
        N_("The backpackers' game: swap first, threes are glass and eights skip."),
        _HOSTEL,
        _HOSTEL_VARIATIONS,
    ),
    Preset(
        "lively",
        N_("Lively"),
        N_("Hostel, with slapping: jump in to make four of a kind, or add the card that you just drew."),
        replace(_HOSTEL, jump_in=True, add_drawn=True),
        _HOSTEL_VARIATIONS,
    ),
    Preset(
        "basic",
        N_("Basic"),
        N_("The plainest game: swap first, twos reset and tens burn, and nothing else."),
        replace(
            _HOSTEL, powers={"2": "reset", "T": "burn"}, opening="lowest_face_up", face_up_pickup="with_card"
        ),
        (
            _JOKERS,
            _WILD_JOKERS,
            Variation(
                "sevens", N_("Sevens ask for lower"), {"powers": {"2": "reset", "7": "lower", "T": "burn"}}
            ),
        ),
    ),
)


def pack_count(rules: Rules, seats: int) -> int:
    match rules.packs:
        case "per_two_players":
            return (seats + 1) // 2
        case "two_from_four":
            return 1 if seats < 4 else 2
        case "fewest":
            return -(-_cards_needed(rules, seats) // len(PACK))
        case count:
            return count


def check(rules: Rules, seats: int) -> None:
    needed, held = _cards_needed(rules, seats), pack_count(rules, seats) * len(PACK)
    if needed > held:
        raise _bad_mix(
            "packs",
            _(
                "There are too few cards: {seats} players with a 'hand_size' of {size} "
                "and {table} 'table_cards' need {needed}, and 'packs' gives {held}."
            ),
            _(
                "{seats} players with {size} cards in hand and {table} table cards need {needed} cards, "
                "and “Packs” gives only {held}."
            ),
            seats=seats,
            size=rules.hand_size,
            table=rules.table_cards,
            needed=needed,
            held=held,
        )
    if rules.jump_in and rules.four_of_a_kind == "at_once":
        raise _bad_mix(
            "jump_in",
            _("The option 'jump_in' cannot be on while 'four_of_a_kind' is at_once."),
            _("For “Jumping in”, set “Four of a kind burns” to “{label}”."),
            label=_label("four_of_a_kind", "in_a_row"),
        )
    for rank in ATTACKS[rules.attack]:
        if rank in rules.powers:
            raise _bad_mix(
                "powers",
                _("The option 'powers' cannot give {rank} a power while 'attack' is {value}."),
                _("Under “Powers”, {rank} can have none while “Attacks” is “{label}”."),
                rank=rank,
                value=rules.attack,
                label=_label("attack", rules.attack),
            )
    for power, ranks in Counter(rules.powers.values()).items():
        if ranks > MAX_RANKS_PER_POWER:
            raise _bad_mix(
                "powers",
                _("The option 'powers' may put {value} on two ranks at most, not {ranks}."),
                _("Under “Powers”, “{label}” may be on two ranks at most."),
                value=power,
                ranks=ranks,
                label=_label("powers", power),
            )


def _bad_mix(option: str, detail: str, plain: str, **values: object) -> BadRules:
    return BadRules(detail.format(**values), option=option, plain=plain.format(**values))


def _label(key: str, value: str) -> str:
    option = next(each for each in OPTIONS if each.key == key)
    assert isinstance(option, OneOf | Assignment)
    return next(_(choice.label) for choice in option.choices if choice.value == value)


def _cards_needed(rules: Rules, seats: int) -> int:
    return seats * (2 * rules.table_cards + rules.hand_size) + (rules.opening == "flip")
