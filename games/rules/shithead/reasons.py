"""Says why one action was better than another, in a sentence that is true of the position."""

from collections.abc import Mapping

from games.engine.cards import RANKS, say_cards
from games.engine.language import gettext as _
from games.rules.shithead.actions import Accept, AnyAction, Force, PickUp, Play, Swap
from games.rules.shithead.cards import Cards, is_black, without
from games.rules.shithead.fit import demand_of, fits, is_any_time
from games.rules.shithead.heuristics import burns, next_player
from games.rules.shithead.view import View

# After these powers the turn goes to the next player, who only has to fit the pile.
_MILD_POWERS = (None, "reset", "lower", "wild_lower", "glass")


def reason(view: View, played: AnyAction, better: AnyAction, figures: Mapping[str, float]) -> str:
    match played, better:
        case Swap(own), Swap(best):
            return _(
                "Face-up cards are played late, with no draw to help, so that was the place for {better} "
                "and not for {played}."
            ).format(better=say_cards(without(best, own)), played=say_cards(without(own, best)))
        case Play(own), Play(best):
            return _between_plays(view, own, best).format(played=say_cards(own), better=say_cards(best))
        case _, Play(best):
            return _against_not_playing(played).format(better=say_cards(best))
        case Play(own), _:
            return _for_not_playing(better).format(played=say_cards(own))
        case PickUp(str(own)), PickUp(str(best)):
            return _("Taking {better} would have left {played} on the table for later.").format(
                better=say_cards([best]), played=say_cards([own])
            )
        case Force(), _:
            return _("If the Force fails, its card is picked up with the pile.")
    return _("The Force might have found a card that fits, and costs only one more card if it fails.")


def _against_not_playing(played: AnyAction) -> str:
    if isinstance(played, Accept):
        return _("{better} would have answered the threat.")
    if isinstance(played, Force):
        return _("{better} fitted, so there was no need to gamble.")
    return _("{better} fitted, so there was no need to pick up the pile.")


def _for_not_playing(better: AnyAction) -> str:
    if isinstance(better, Accept):
        return _("Accepting the threat would have kept {played} for later.")
    if isinstance(better, Force):
        return _("The Force would have kept {played} for later.")
    return _("Picking up the pile would have kept {played} for later.")


def _between_plays(view: View, own: Cards, best: Cards) -> str:
    if burns(view, best) and not burns(view, own):
        return _("{better} would have burnt the pile, and {played} did not.")
    if _attacks(view, best) and not _attacks(view, own):
        return _("{better} would have attacked the next player, and {played} did not.")
    if own[0][0] == best[0][0]:
        return _of_one_rank(own, best)
    if known := _from_the_next_players_cards(view, own, best):
        return known
    own_wild, best_wild = (is_any_time(view.rules, cards[0][0]) for cards in (own, best))
    if own_wild and not best_wild:
        return _("{better} fitted, so {played} could have waited for a pile that nothing else goes on.")
    if own_wild and burns(view, own):
        return _("{better} fitted too, so {played} could have been kept to burn a later pile.")
    if _piles_that_take(view, best) < _piles_that_take(view, own):
        return _("{better} fitted too, and goes on fewer piles than {played}, so it was the one to shed.")
    if _followers(view, best) < _followers(view, own):
        return _("Fewer cards go on {better} than on {played}, so it would have been harder to follow.")
    return _("Spending {better} now would have kept {played} for later.")


def _from_the_next_players_cards(view: View, own: Cards, best: Cards) -> str | None:
    after_own, after_best = _answers_to(view, own), _answers_to(view, best)
    if after_own is None or after_best is None:
        return None
    if after_own and not after_best:
        return _(
            "The next player was known to have nothing that goes on {better}, but could follow {played}."
        )
    if after_best and not after_own and any(card[0] in view.any_time for card in view.pile + own):
        return _(
            "The next player could not follow {played}, so it handed them a pile with power cards in it."
        )
    cheap = [any(card[0] not in view.any_time for card in answers) for answers in (after_own, after_best)]
    if cheap == [True, False]:
        return _(
            "The next player could follow {played} with an ordinary card, "
            "but {better} only with a power card."
        )
    return None


def _of_one_rank(own: Cards, best: Cards) -> str:
    if len(best) > len(own):
        return _("{better} could have gone together, and {played} shed fewer cards for the same turn.")
    if len(best) < len(own):
        return _("{better} would have been enough, and the rest could have answered a later turn.")
    return _("Spending {better} now would have kept {played} for later.")


def _attacks(view: View, cards: Cards) -> bool:
    return cards[0] in view.attacking and all(map(is_black, cards)) and not burns(view, cards)


def _answers_to(view: View, cards: Cards) -> Cards | None:
    """Return the cards that the next player could lay on these, or None if that is not known."""
    player, power = next_player(view), view.rules.power_of(cards[0][0])
    theirs = player.known if player.hand_count else player.face_up
    between_two = sum(each.is_in for each in view.players) == 2
    mild = power in _MILD_POWERS or (between_two and power in ("reverse", "wild_reverse"))
    if not mild or player.owed or burns(view, cards) or _attacks(view, cards):
        return None
    if not theirs or len(theirs) < player.hand_count:
        return None
    demand = demand_of(view.rules, view.pile + cards)
    return tuple(card for card in theirs if fits(view.rules, demand, card[0]))


def _piles_that_take(view: View, cards: Cards) -> int:
    return sum(fits(view.rules, demand_of(view.rules, (f"{top}C",)), cards[0][0]) for top in RANKS)


def _followers(view: View, cards: Cards) -> int:
    demand = None if burns(view, cards) else demand_of(view.rules, view.pile + cards)
    return sum(fits(view.rules, demand, rank) for rank in RANKS)
