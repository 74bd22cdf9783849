"""The first release's name for `legal.objection`."""

from games.rules.shithead.actions import AnyAction
from games.rules.shithead.legal import objection
from games.rules.shithead.model import State
from games.rules.shithead.view import view_of


def refusal(state: State, seat: int, action: AnyAction) -> str | None:
    return objection(view_of(state, seat), action)
