"""Describes the rules, and narrates events, in the reader's language.

No sentence names the game or its loser, because a site may use other names for them.
"""

from games.engine.cards import say_cards
from games.engine.language import about, capitalised, gettext as _, gettext_noop as N_, ngettext, say_all_of
from games.rules.shithead import seen as saw
from games.rules.shithead.cards import HEIGHT
from games.rules.shithead.fit import LOWERING_POWERS
from games.rules.shithead.options import Power, Rules, pack_count

ENDINGS = {
    "one_left": N_("Only one player was left holding cards."),
    "stalemate": N_("Stalemate: 100 moves made no progress, so fewest cards came first."),
}

_PLURALS = (
    N_("2s"), N_("3s"), N_("4s"), N_("5s"), N_("6s"), N_("7s"), N_("8s"), N_("9s"), N_("10s"),
    N_("jacks"), N_("queens"), N_("kings"), N_("aces"), N_("jokers"),
)  # fmt: skip
_PLACES = (N_("first"), N_("second"), N_("third"), N_("fourth"), N_("fifth"), N_("sixth"), N_("seventh"))
_OPENINGS = {
    "flip": N_("The top card of the stock is turned up to start the pile."),
    "lowest": N_("The first player must lead their lowest ordinary card."),
    "lowest_holder": N_("Whoever holds the lowest ordinary card leads it."),
    "lowest_face_up": N_("Whoever has the lowest ordinary card face up starts, with any card."),
    "any": N_("The first player leads whatever they like."),
}
_POWERS: dict[Power, str] = {
    "reset": N_("{ranks} go on anything, and anything may follow."),
    "burn": N_("{ranks} go on anything and burn the pile, and you play again."),
    "wild_reverse": N_(
        "{ranks} go on anything and reverse the direction; the next card must match or beat them."
    ),
    "glass": N_("{ranks} go on anything and are glass: the card beneath still counts."),
    "reverse": N_("{ranks} reverse the direction."),
    "lower": N_("{ranks} make the next player go equal or lower."),
    "wild_lower": N_("{ranks} go on anything and make the next player go equal or lower."),
    "skip": N_("{ranks} skip one player for each card laid."),
    "miss": N_("{ranks} cost the next player a turn each, unless they add another and pass it on."),
    "reset_again": N_("{ranks} go on anything, and you play again, with any card."),
    "dump": N_(
        "{ranks} go on anything and dump the pile on the next player, unless they add another and "
        "pass it on. They are burnt, and the rest is picked up."
    ),
}
_ATTACKS = {
    "kings": N_(
        "Each black king makes the next player take 5 cards, unless they answer with a king: "
        "black passes the total on, and red cancels it."
    ),
    "queens_and_kings": N_(
        "Each black queen makes the next player take 5 cards, and each black king 10, "
        "unless they answer with a queen or king: black passes the total on, and red cancels it."
    ),
}
_FOURS = {
    "at_once": N_("Four of a kind laid together burn the pile."),
    "in_a_row": N_("Four of a kind in a row burn the pile, whoever laid them."),
}
_PICKUPS = {
    ("when_stuck", "previous"): N_(
        "You pick up the pile only when nothing fits; then whoever laid the top card starts a new one."
    ),
    ("when_stuck", "next"): N_(
        "You pick up the pile only when nothing fits; then the next player starts a new one."
    ),
    ("any_time", "previous"): N_(
        "You may pick up the pile even when you could play; then whoever laid the top card starts a new one."
    ),
    ("any_time", "next"): N_(
        "You may pick up the pile even when you could play; then the next player starts a new one."
    ),
}
_LIFTINGS = {
    "cancelled": N_("The attack was cancelled."),
    "lapsed": N_("The threat came back, and lapsed."),
    "target_left": N_("The threat lapsed."),
}


def describe(rules: Rules, seats: int) -> list[str]:
    packs = pack_count(rules, seats)
    dealt = ngettext(
        "Everyone gets {table} blind cards, {table} face up and {size} in hand, from {count} pack.",
        "Everyone gets {table} blind cards, {table} face up and {size} in hand, from {count} packs.",
        packs,
    )
    lines = [dealt.format(table=rules.table_cards, size=rules.hand_size, count=packs)]
    if rules.joker != "none":
        lines.append(_("Each pack has two jokers."))
    if rules.swap:
        lines.append(_("Before play, everyone chooses which of their cards lie face up."))
    lines += [_(_OPENINGS[rules.opening]), _("Match or beat the top card, with one or more cards of a rank.")]
    powers = rules.all_powers
    for power in dict.fromkeys(powers.values()):
        ranks = say_all_of(_(_PLURALS[HEIGHT[rank]]) for rank, its in powers.items() if its == power)
        lines.append(capitalised(_(_POWERS[power]).format(ranks=ranks)))
        if seats == 2 and power in ("reverse", "wild_reverse"):
            lines[-1] += " " + _("With two players, reversing changes nothing.")
    if not rules.burn_on_lower and "burn" in powers.values() and LOWERING_POWERS & set(powers.values()):
        lines.append(_("But a card that burns never goes on a pile that asks for lower."))
    if rules.attack != "none":
        lines.append(_(_ATTACKS[rules.attack]))
    lines.append(_(_FOURS[rules.four_of_a_kind]))
    if rules.jump_in:
        lines.append(_("You may jump in out of turn to complete four of a kind, and then you play next."))
    if rules.add_drawn:
        lines.append(_("If you draw the rank that you just played, you may add it before anyone else moves."))
    if rules.force:
        lines.append(_("When no ordinary card fits, you may use the Force: try the top card of the stock."))
    lines.append(_(_PICKUPS[rules.pickup, rules.after_pickup]))
    if rules.face_up_pickup == "with_card":
        lines.append(_("If you pick up when you are down to your face-up cards, you take one of those too."))
    if rules.picked_up == "hidden":
        lines.append(_("You must remember what others pick up: the log shows only the latest move."))
    lines.append(_("The first player out wins, and the last one holding cards loses."))
    return lines


def narrate(seen: saw.AnySeen, you: int | None = None) -> str | None:
    match seen:  # the commonest cases come first, for speed
        case saw.Played(seat, cards, _, True):
            lines = _("{player} jumped in with {cards}."), _("You jumped in with {cards}.")
            return about(seat, you, *lines, cards=say_cards(cards))
        case saw.Played(seat, cards, "face_up"):
            lines = _("{player} played {cards} from the table."), _("You played {cards} from the table.")
            return about(seat, you, *lines, cards=say_cards(cards))
        case saw.Played(seat, cards):
            return about(
                seat, you, _("{player} played {cards}."), _("You played {cards}."), cards=say_cards(cards)
            )
        case saw.Drew(seat, _, drawn):
            if not drawn:
                return None
            return about(
                seat, you, _("{player} drew {cards}."), _("You drew {cards}."), cards=say_cards(drawn)
            )
        case saw.PickedUp(seat, cards):
            return about(
                seat,
                you,
                ngettext("{player} picked up {count} card.", "{player} picked up {count} cards.", len(cards)),
                ngettext("You picked up {count} card.", "You picked up {count} cards.", len(cards)),
                count=len(cards),
            )
        case saw.Burnt(seat, _, "four_of_a_kind"):
            lines = (
                _("{player} burnt the pile with four of a kind."),
                _("You burnt the pile with four of a kind."),
            )
            return about(seat, you, *lines)
        case saw.Burnt(seat):
            return about(seat, you, _("{player} burnt the pile."), _("You burnt the pile."))
        case saw.Flipped(seat, _, card):
            return about(seat, you, *_flip_lines(seen), card=say_cards([card]))
        case saw.Reversed(direction):
            return _("Play turned clockwise.") if direction == 1 else _("Play turned anticlockwise.")
        case saw.SatOut(seat):
            return about(seat, you, _("{player} sat out a turn."), _("You sat out a turn."))
        case saw.Threatened() | saw.ThreatLifted() | saw.MissAccepted() | saw.AttackAccepted():
            return _narrate_threat(seen, you)
        case saw.DumpAccepted(seat, burnt):
            lines = (
                _("{player} accepted the dump, which burnt {cards}."),
                _("You accepted the dump, which burnt {cards}."),
            )
            return about(seat, you, *lines, cards=say_cards(burnt))
        case saw.TookFaceUp(seat, card):
            lines = _("{player} took {card} from the table."), _("You took {card} from the table.")
            return about(seat, you, *lines, card=say_cards([card]))
        case saw.Left(seat):
            return about(
                seat, you, _("The cards of {player} were set aside."), _("Your cards were set aside.")
            )
        case saw.WentOut(seat, place):
            lines = _("{player} went out {place}."), _("You went out {place}.")
            return about(seat, you, *lines, place=_(_PLACES[place - 1]))
        case saw.Finished(ending):
            return _(ENDINGS[ending]) if ending == "stalemate" else None
        case saw.Dealt():
            return _("The cards were dealt.")
        case saw.SwapSealed(seat):
            return about(
                seat, you, _("{player} chose their face-up cards."), _("You chose your face-up cards.")
            )
        case saw.SwapsShown():
            return _("Everyone's face-up cards were laid out.")
        case saw.TurnedUp(card):
            return _("{card} was turned up to start the pile.").format(card=say_cards([card]))
        case saw.Opened(seat):
            return about(seat, you, _("{player} had the first turn."), _("You had the first turn."))


def _flip_lines(flip: saw.Flipped) -> tuple[str, str]:
    if flip.slot is None and flip.fits:
        return (
            _("{player} used the Force and turned up {card}, which fitted."),
            _("You used the Force and turned up {card}, which fitted."),
        )
    if flip.slot is None:
        return (
            _("{player} used the Force and turned up {card}, which did not fit."),
            _("You used the Force and turned up {card}, which did not fit."),
        )
    if flip.fits:
        return _("{player} flipped a blind {card}, which fitted."), _(
            "You flipped a blind {card}, which fitted."
        )
    return _("{player} flipped a blind {card}, which did not fit."), _(
        "You flipped a blind {card}, which did not fit."
    )


def _narrate_threat(
    seen: saw.Threatened | saw.ThreatLifted | saw.MissAccepted | saw.AttackAccepted, you: int | None
) -> str:
    match seen:
        case saw.ThreatLifted(why):
            return _(_LIFTINGS[why])
        case saw.Threatened(seat, "dump", count):
            of_them, of_you = (
                _("{player} threatened to dump the pile."),
                _("You threatened to dump the pile."),
            )
        case saw.Threatened(seat, "attack", count):
            of_them = ngettext(
                "{player} attacked for {count} card.", "{player} attacked for {count} cards.", count
            )
            of_you = ngettext("You attacked for {count} card.", "You attacked for {count} cards.", count)
        case saw.Threatened(seat, _, count):
            of_them = ngettext(
                "{player} threatened {count} missed turn.", "{player} threatened {count} missed turns.", count
            )
            of_you = ngettext(
                "You threatened {count} missed turn.", "You threatened {count} missed turns.", count
            )
        case saw.MissAccepted(seat, count):
            of_them = ngettext(
                "{player} accepted {count} missed turn.", "{player} accepted {count} missed turns.", count
            )
            of_you = ngettext(
                "You accepted {count} missed turn.", "You accepted {count} missed turns.", count
            )
        case saw.AttackAccepted(seat, from_stock, _, from_pile):
            count = from_stock + len(from_pile)
            of_them = ngettext(
                "{player} accepted the attack and took {count} card.",
                "{player} accepted the attack and took {count} cards.",
                count,
            )
            of_you = ngettext(
                "You accepted the attack and took {count} card.",
                "You accepted the attack and took {count} cards.",
                count,
            )
    return about(seat, you, of_them, of_you, count=count)
