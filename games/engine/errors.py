"""The exceptions with which the engine and the games refuse input. Each message is written for a person."""


class EngineError(Exception):
    pass


class BadRules(EngineError):
    """The game, a preset or an option is unknown, a value is out of range, or the options do not go together.

    The message names options by key, for programs. `plain` says the same with the form's labels, and `option`
    is the key of the option at fault.
    """

    def __init__(self, *args: object, option: str | None = None, plain: str | None = None) -> None:
        super().__init__(*args)
        self.option, self.plain = option, plain


class MalformedAction(EngineError):
    """The input is not an action of this game at all."""


class IllegalAction(EngineError):
    """The action is well formed, but the rules do not allow it now."""


class BadPosition(EngineError):
    """The input is not a position of this game, or no match under these rules could reach it."""
