"""The options that the playout loop implements, and a check that a match has no others."""

import msgspec

from games.rules.shithead.options import Rules

# These are the options that the loop was written for, with their values. None stands for any value.
_KNOWN: dict[str, set[str] | None] = {
    **dict.fromkeys(("hand_size", "packs", "swap", "force", "burn_on_lower")),
    **dict.fromkeys(("table_cards", "picked_up", "jump_in", "add_drawn")),
    "opening": {"flip", "lowest", "lowest_holder", "any", "lowest_face_up"},
    "powers": {
        "reset",
        "burn",
        "wild_reverse",
        "glass",
        "reverse",
        "lower",
        "skip",
        "miss",
        "reset_again",
        "dump",
        "wild_lower",
    },
    "attack": {"none", "kings", "queens_and_kings"},
    "four_of_a_kind": {"at_once", "in_a_row"},
    "pickup": {"when_stuck", "any_time"},
    "after_pickup": {"previous", "next"},
    "joker": {"none", "reset", "burn", "glass", "dump"},
    "face_up_pickup": {"pile", "with_card"},
}


def require_known_rules(rules: Rules) -> None:
    """Raise for an option that the loop lacks. The hard bot and the coach would silently ignore it."""
    for name, value in msgspec.structs.asdict(rules).items():
        known, values = _KNOWN.get(name, set()), value.values() if isinstance(value, dict) else [value]
        if known is not None and not known.issuperset(values):
            raise NotImplementedError(f"The playout loop does not know the option {name} = {value!r}.")
