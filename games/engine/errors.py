"""What the engine refuses. Each message is a sentence for a person."""


class EngineError(Exception):
    pass


class BadRules(EngineError):
    """An unknown game, preset or option, a value out of range, or a mix that cannot be played.

    The message names keys, for programs. `plain` uses the form's labels, and `option` is the key at fault.
    """

    def __init__(self, *args: object, option: str | None = None, plain: str | None = None) -> None:
        super().__init__(*args)
        self.option, self.plain = option, plain


class MalformedAction(EngineError):
    """Not an action of this game at all."""


class IllegalAction(EngineError):
    """A well-formed action that the rules do not allow now."""
