"""What the engine refuses. Each message is a sentence for a person."""


class EngineError(Exception):
    pass


class BadRules(EngineError):
    """An unknown game, preset or option, a value out of range, or a mix that cannot be played."""


class MalformedAction(EngineError):
    """Not an action of this game at all."""


class IllegalAction(EngineError):
    """A well-formed action that the rules do not allow now."""
