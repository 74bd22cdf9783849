"""The actions that a player can send."""

from games.engine.messages import Action


class Roll(Action, frozen=True, tag="roll"):
    pass


class Announce(Action, frozen=True, tag="announce"):
    value: int


class Call(Action, frozen=True, tag="call"):
    pass


class Pass(Action, frozen=True, tag="pass"):
    pass


class Concede(Action, frozen=True, tag="concede"):
    pass


AnyAction = Roll | Announce | Call | Pass | Concede
