"""Finds what was wrong with an action: from what each play leads to, or else from what the playouts found."""

from collections.abc import Iterator, Mapping

from games.engine.cards import RANKS, Card
from games.engine.coach import Reason
from games.rules.shithead import reasons, trials
from games.rules.shithead.actions import Accept, AnyAction, Force, PickUp, Play, Swap
from games.rules.shithead.cards import Cards, in_order, without
from games.rules.shithead.fit import demand_of, fits, is_any_time
from games.rules.shithead.legal import of_rank, takes_face_up
from games.rules.shithead.outlook import Outlook
from games.rules.shithead.unseen import unseen_cards
from games.rules.shithead.view import View

Figures = Mapping[str, float]

_CLEARLY_MORE = 0.15  # the least difference between two exact chances that explains a fault
_A_LITTLE_MORE = 0.04  # the same, if nothing else does
_WORTH_OF_A_STRONG_CARD = 5  # in cards that must be picked up with it
_MOST_RANKS = 8  # a card that goes on this many ranks is worth keeping
_NEARLY_ALL_RANKS = 11
_FEW_RANKS = 7
_CLEARLY_MORE_RANKS = 3
_POWERS_THAT_KEEP_THE_TURN = ("burn", "reset_again", "skip")


def find_reason(view: View, played: AnyAction, better: AnyAction, figures: Figures) -> Reason | None:
    match played, better:
        case Play(own), Play(best):
            return next(_between_plays(Outlook(view, own), Outlook(view, best), figures), None)
        case _, Play(best):
            return _against_not_playing(view, played, best)
        case Play(own), _:
            return _for_not_playing(Outlook(view, own), better)
        case Swap(own), Swap(best):
            return _between_face_up_cards(view, own, best)
        case PickUp(str(own)), PickUp(str(best)):
            return _between_face_up_cards(view, *(without(view.me.face_up, [card]) for card in (own, best)))
        case Force(), _:
            return reasons.LongShot(1 - _force_fits(view))
        case _, Force():
            return reasons.WorthTheForce(_force_fits(view))
    return None


def _between_plays(own: Outlook, best: Outlook, figures: Figures) -> Iterator[Reason]:
    """Yield the true claims that speak for the better play, the most telling first."""
    if best.goes_out:
        yield reasons.GoesOut(best.cards)
    yield from _about_the_turn(own, best)
    same_rival = own.turn == best.turn and not own.keeps_turn and own.turn is not None
    if same_rival:
        yield from _about_the_next_player(own, best, _CLEARLY_MORE)
    yield from _about_what_is_left(own, best)
    if same_rival and not (own.threat or best.threat):
        chances = own.without_ordinary_card(), best.without_ordinary_card()
        if chances[1] - chances[0] >= _CLEARLY_MORE:
            yield reasons.DrawsOutAPowerCard(own.cards, best.cards, *chances)
    yield from trials.differences(own.cards, best.cards, figures)
    if same_rival:
        yield from _about_the_next_player(own, best, _A_LITTLE_MORE)
    if len(best.cards) > len(own.cards):
        yield reasons.ShedsMore(best.cards, len(best.cards), len(own.cards))
    yield from _about_later_turns(own, best)


def _about_the_turn(own: Outlook, best: Outlook) -> Iterator[Reason]:
    if best.keeps_turn and not own.keeps_turn and own.turn is not None:
        pile = len(own.view.pile)
        yield (
            reasons.Burns(best.cards, pile)
            if best.burns and pile
            else reasons.KeepsTheTurn(own.cards, best.cards)
        )
    if best.threat and best.threat.total > (own.threat.total if own.threat else 0):
        yield reasons.Threatens(best.cards, best.threat.kind, best.threat.total)
    elsewhere = len({own.turn, best.turn} - {own.view.seat, None}) == 2
    if elsewhere and own.rivals_cards * 2 <= best.rivals_cards:
        yield reasons.TurnGoesElsewhere(own.cards, best.cards, own.rivals_cards, best.rivals_cards)


def _about_the_next_player(own: Outlook, best: Outlook, least: float) -> Iterator[Reason]:
    out, stuck = (own.rival_goes_out(), best.rival_goes_out()), (own.stuck(), best.stuck())
    if out[0] - out[1] >= least:
        yield reasons.LetsThemOut(own.cards, best.cards, *out)
    if own.threat:
        return
    if stuck[1] - stuck[0] >= least:
        yield reasons.Stumps(own.cards, best.cards, *stuck)
    if stuck[0] - stuck[1] >= least and (gift := _power_cards(own.view, own.pile)):
        yield reasons.HandsOverPowerCards(own.cards, stuck[0], gift)


def _about_what_is_left(own: Outlook, best: Outlook) -> Iterator[Reason]:
    view, played, better = own.view, own.cards, best.cards
    played_ranks, better_ranks = (_ranks_that_take(view, cards[0]) for cards in (played, better))
    if played[0][0] == better[0][0]:
        if len(better) > len(played):
            yield reasons.ShedsMore(better, len(better), len(played))
        elif len(better) < len(played) and played_ranks >= _MOST_RANKS:
            yield reasons.KeepsASpare(
                better, without(played, better)[: len(played) - len(better)], played_ranks
            )
    elif view.threat:
        return
    elif _power_cards(view, played) and not _power_cards(view, better):
        yield reasons.WastesAPowerCard(played, better)
    elif _is_way_out(view, played) and not _is_way_out(view, better):
        yield reasons.WastesAWayOut(played, better)
    elif len(better) > len(played) and 0 <= played_ranks - better_ranks < _CLEARLY_MORE_RANKS:
        yield reasons.ShedsMore(better, len(better), len(played))
    elif better_ranks < played_ranks:
        yield reasons.ShedsTheWeaker(played[:1], better[:1], played_ranks, better_ranks)


def _about_later_turns(own: Outlook, best: Outlook) -> Iterator[Reason]:
    """Yield what the card that was played could have done to a rival, had it been kept."""
    view, card, instead = own.view, own.cards[0], best.cards[0]
    if card[0] == instead[0]:
        return
    if own.threat and not best.threat:
        yield reasons.KeepsAThreat(own.cards, best.cards)
    if own.keeps_turn and not best.keeps_turn and view.rules.power_of(card[0]) in _POWERS_THAT_KEEP_THE_TURN:
        yield reasons.KeepsAnExtraTurn(own.cards, best.cards)
    followers = _ranks_that_follow(view, card)
    if followers <= _FEW_RANKS and followers < _ranks_that_follow(view, instead):
        yield reasons.KeepsAStopper(own.cards[:1], best.cards, followers)


def _against_not_playing(view: View, played: AnyAction, better: Cards) -> Reason:
    if Outlook(view, better).goes_out:
        return reasons.GoesOut(better)
    if isinstance(played, Accept):
        return reasons.CouldHaveAnswered(better)
    if isinstance(played, Force):
        return reasons.NeedlessForce(better, 1 - _force_fits(view))
    return reasons.NeedlessPickUp(better, len(view.pile))


def _for_not_playing(own: Outlook, better: AnyAction) -> Reason | None:
    view = own.view
    if isinstance(better, Force):
        return reasons.WorthTheForce(_force_fits(view))
    if isinstance(better, PickUp):
        strong = in_order(card for card in view.pile if _ranks_that_take(view, card) >= _NEARLY_ALL_RANKS)
        if len(strong) * _WORTH_OF_A_STRONG_CARD >= len(view.pile):
            return reasons.WorthPickingUp(strong, len(view.pile))
        is_dear = _ranks_that_take(view, own.cards[0]) >= _MOST_RANKS
        return reasons.CheapToKeep(own.cards, len(view.pile) + takes_face_up(view)) if is_dear else None
    if own.threat and (answered := 1 - own.stuck()) >= 0.5:
        return reasons.WorthAccepting(own.cards, answered)
    ranks = _ranks_that_take(view, own.cards[0])
    return reasons.DearAnswer(own.cards, ranks) if ranks >= _MOST_RANKS else None


def _between_face_up_cards(view: View, own: Cards, best: Cards) -> Reason | None:
    """Compare two sets of cards that could lie face up, by the ranks in which they differ."""

    def only_in(cards: Cards, others: Cards) -> list[Card]:
        extra: list[Card] = []
        for card in without(cards, others):
            rank = card[0]
            if len(of_rank(cards, rank)) > len(of_rank(others + tuple(extra), rank)):
                extra.append(card)
        return sorted(extra, key=lambda card: _ranks_that_take(view, card))

    worse, stronger = only_in(own, best), only_in(best, own)
    if not worse:
        return None
    ranks = _ranks_that_take(view, worse[0]), _ranks_that_take(view, stronger[-1])
    alike = max((of_rank(best, card[0]) for card in stronger), key=len)
    if len(alike) > 1 and ranks[1] - ranks[0] < _CLEARLY_MORE_RANKS:
        return reasons.PairFaceUp(alike)
    if ranks[0] < ranks[1]:
        return reasons.WrongCardLeft((worse[0],), (stronger[-1],), *ranks)
    ways_out = [card for card in stronger if _is_way_out(view, (card,))]
    if ways_out and not any(_is_way_out(view, (card,)) for card in worse):
        return reasons.WayOutFaceUp((worse[0],), (ways_out[0],))
    return None


def _ranks_that_take(view: View, card: Card) -> int:
    """Return on how many of the 13 ranks the card fits, if that rank is alone on the pile."""
    return sum(fits(view.rules, demand_of(view.rules, (f"{top}C",)), card[0]) for top in RANKS)


def _ranks_that_follow(view: View, card: Card) -> int:
    return sum(fits(view.rules, demand_of(view.rules, (card,)), rank) for rank in RANKS)


def _power_cards(view: View, cards: Cards) -> Cards:
    return in_order(card for card in cards if is_any_time(view.rules, card[0]))


def _is_way_out(view: View, cards: Cards) -> bool:
    return view.rules.power_of(cards[0][0]) in ("burn", "dump")


def _force_fits(view: View) -> float:
    unseen = unseen_cards(view)
    return sum(fits(view.rules, view.demand, card[0]) for card in unseen) / len(unseen)
