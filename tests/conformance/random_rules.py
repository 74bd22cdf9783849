"""Random tables for any game, drawn from its declared options."""

from games.engine.errors import BadRules
from games.engine.options import Assignment, Number, OneOf, Toggle


def random_table(game, rng, vary=()):
    """A preset, its rules under random overrides, and a number of seats that can play them.

    If the game has any of the options in `vary`, one of them at least differs from its first preset.
    """
    varied = [option.key for option in game.options if option.key in vary]
    while True:
        seats = _leaning_low(range(game.min_seats, game.max_seats + 1), rng)
        preset = rng.choice(game.presets).key
        share = rng.choice([0, 0.3, 0.6, 1])
        overrides = {option.key: _value(option, rng) for option in game.options if rng.random() < share}
        try:
            rules = game.read_rules(seats, preset, overrides)
        except BadRules:
            continue
        if not varied or any(getattr(rules, key) != getattr(game.presets[0].rules, key) for key in varied):
            return preset, rules, seats


def _value(option, rng):
    match option:
        case Toggle():
            return rng.random() < 0.5
        case OneOf():
            return rng.choice(option.choices).value
        case Number() if option.choices and rng.random() < 0.3:
            return rng.choice(option.choices).value
        case Number():
            return _leaning_low(range(option.minimum, option.maximum + 1, option.step), rng)
        case Assignment():
            keys = rng.sample(option.keys, rng.randint(0, len(option.keys) * 2 // 3))
            return {key.value: rng.choice(option.choices).value for key in keys}
    raise TypeError(f"The conformance suite cannot draw a value for {option!r}.")


def _leaning_low(values, rng):
    """Any value can come up, but low ones make shorter matches, and the ends are where bugs live."""
    if rng.random() < 0.05:
        return values[-1]
    return values[int(len(values) * rng.random() ** 2)]
