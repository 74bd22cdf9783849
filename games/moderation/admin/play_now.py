"""The Site page's choice of what "Play now" deals."""

from typing import Any

from django import forms

from accounts.models import User
from games.engine.contract import AnyGame
from games.engine.options import DEFAULT_PRESET
from games.matches.wording import title_of
from games.rules import all_games

# By the name of its field.
GAMES = {f"play_now_{key}": game for key, game in all_games().items()}

_AS_NOW = "current"


class RulesField(forms.ChoiceField):
    """A preset, or one of the host's saved mixes. That is copied, since they may change or delete it."""

    def __init__(self, game: AnyGame, host: User | None, play_now: dict[str, Any]) -> None:
        super().__init__(label=title_of(game.key), required=False)
        self.dealt: dict[str, dict[str, Any]] = {}
        choices = []
        for preset in game.presets:
            self.dealt[preset.key] = {"preset": preset.key, "rules": {}, "name": ""}
            choices.append((preset.key, preset.label))
        for mix in host.mixes.filter(game=game.key) if host else ():
            self.dealt[f"mix-{mix.pk}"] = {"preset": mix.preset, "rules": mix.rules, "name": mix.name}
            choices.append((f"mix-{mix.pk}", f"{mix.name} (saved by you)"))
        current = play_now.get(game.key) or self.dealt[DEFAULT_PRESET]
        self.initial = next((value for value, dealt in self.dealt.items() if dealt == current), _AS_NOW)
        if self.initial == _AS_NOW:
            self.dealt[_AS_NOW] = current
            choices.append((_AS_NOW, f"{current['name']} (as it is dealt now)"))
        self.choices = choices
