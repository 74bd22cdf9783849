"""Decides which actions are allowed. It uses only the seat's view, so no refusal depends on hidden dice."""

from games.engine.language import gettext as _
from games.rules.mia.actions import Announce, AnyAction, Call, Concede, Pass, Roll
from games.rules.mia.ladder import MIA, rank, spoken
from games.rules.mia.model import Claim, neighbour
from games.rules.mia.view import View


def is_back_with_owner(view: View) -> bool:
    return view.claim is not None and view.claim.owner == view.turn


def may_match(view: View) -> bool:
    return view.claim is not None and view.rules.claims == "match" and not is_back_with_owner(view)


def may_roll_again(view: View) -> bool:
    return view.rules.second_roll and view.must_announce and view.trail[-1].kind == "roll"


def claimable(view: View) -> tuple[int, ...]:
    """Return the values that the player to act could announce, now or after rolling, lowest first."""
    if view.claim is None:
        return view.ladder
    return view.ladder[rank(view.rules, view.claim.value) + (not may_match(view)) :]


def raisable(view: View) -> tuple[int, ...]:
    """Return the values that the player to act could announce on the dice as they lie, lowest first."""
    if view.claim is None or not (view.rules.raise_unseen or is_back_with_owner(view)):
        return ()
    return view.ladder[rank(view.rules, view.claim.value) + 1 :]


def objection(view: View, action: AnyAction) -> str | None:
    """Return why the player to act may not play this action, or None if they may."""
    if isinstance(action, Roll) and may_roll_again(view):
        return None
    if view.must_announce and not isinstance(action, Announce):
        return _("You have rolled, so you must announce a value.")
    if view.claim is None and not view.must_announce:
        return (
            None if isinstance(action, Roll) else _("Nothing has been claimed yet: roll to open the round.")
        )
    match action:
        case Announce(value):
            return _objection_to_announcing(view, value)
        case Roll() if not claimable(view):
            return _("You would have to beat Mia, and nothing does.")
        case Pass() if view.claim:
            return _objection_to_passing(view, view.claim)
        case Concede() if not view.rules.concede:
            return _("Conceding is not allowed at this table.")
        case Concede() if view.claim and view.claim.value != MIA:
            return _("You can only concede to a claim of Mia.")
    return None


def _announceable(view: View) -> tuple[int, ...]:
    return claimable(view) if view.must_announce else raisable(view)


def _objection_to_announcing(view: View, value: int) -> str | None:
    if not (view.must_announce or view.rules.raise_unseen or is_back_with_owner(view)):
        return _("Roll before you announce: only a claim's owner may raise on the dice as they lie.")
    if value not in view.ladder:
        return _("No roll has that value. Read the higher die first: a 4 and a 5 are 54.")
    if view.claim is None or value in _announceable(view):
        return None
    standing = spoken(view.claim.value)
    if is_back_with_owner(view):
        return _("Your own claim has come back to you, so you must beat {claim}.").format(claim=standing)
    if not view.must_announce:
        return _("Without a new roll, you must beat {claim}.").format(claim=standing)
    reason = _("You must match or beat {claim}.") if may_match(view) else _("You must beat {claim}.")
    return reason.format(claim=standing)


def _objection_to_passing(view: View, claim: Claim) -> str | None:
    if not view.rules.passing:
        return _("Passing is not allowed at this table.")
    if is_back_with_owner(view):
        return _("Your own claim has come back to you, so you cannot pass it.")
    if claim.value == MIA and neighbour(view.lives, claim.owner, -1) == view.turn:
        return _("Mia cannot be passed back to the player who first claimed it.")
    return None


def legal(view: View) -> list[AnyAction]:
    if view.seat is None or view.seat != view.turn:
        return []
    plain: tuple[AnyAction, ...] = (Roll(), Call(), Pass(), Concede())
    actions = [action for action in plain if objection(view, action) is None]
    return actions + [Announce(value) for value in _announceable(view)]


def default_action(view: View) -> AnyAction:
    if view.must_announce:
        return Announce(claimable(view)[0])
    return Call() if view.claim else Roll()
