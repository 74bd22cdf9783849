"""The Site page's choice of what "Play now" deals."""

from typing import Any

from django import forms

from accounts.models import User
from games.engine.contract import AnyGame
from games.engine.options import DEFAULT_PRESET
from games.matches.presenters.wording import title_of
from games.rules import all_games

# Each game, by the name of its form field.
GAMES = {f"play_now_{key}": game for key, game in all_games().items()}

_AS_NOW = "current"


def rules_on_offer(game: AnyGame, saver: User | None) -> dict[str, tuple[str, dict[str, Any]]]:
    """Return the game's presets and this user's saved rules, as {form value: (label, rules)}."""
    offered = {each.key: (each.label, {"preset": each.key, "rules": {}, "name": ""}) for each in game.presets}
    return offered | {
        f"mix-{mix.pk}": (
            f"{mix.name} (saved by you)",
            {"preset": mix.preset, "rules": mix.rules, "name": mix.name},
        )
        for mix in (saver.saved_rules.filter(game=game.key) if saver else ())
    }


class RulesField(forms.ChoiceField):
    """A choice of a preset or of the host's saved rules.

    Saved rules are copied, because the host may later change or delete them.
    """

    def __init__(self, game: AnyGame, host: User | None, play_now: dict[str, Any]) -> None:
        super().__init__(label=title_of(game.key), required=False)
        offered = rules_on_offer(game, host)
        self.dealt = {value: dealt for value, (_, dealt) in offered.items()}
        choices = [(value, label) for value, (label, _) in offered.items()]
        current = play_now.get(game.key) or self.dealt[DEFAULT_PRESET]
        self.initial = next((value for value, dealt in self.dealt.items() if dealt == current), _AS_NOW)
        if self.initial == _AS_NOW:
            self.dealt[_AS_NOW] = current
            choices.append((_AS_NOW, f"{current['name']} (as it is dealt now)"))
        self.choices = choices
