"""A game's chart of good play, under any rules."""

import hashlib
from collections.abc import Mapping
from typing import Any

import msgspec
from django.core.cache import caches
from django.utils.translation import gettext as _

from config.refusal import NotFound
from games.analysis.hints import ask_the_coach, spend_hint_limits
from games.engine.coach import Chart
from games.engine.contract import AnyGame
from games.matches.setup.terms import Terms, read_rules
from games.rules.hints import figures_for_chart

KEPT_SECONDS = 3600


def chart_for(game: AnyGame, asked: Mapping[str, Any], user_id: int | None, address: str) -> Chart:
    coach = game.coach()
    if coach is None or not coach.has_chart:
        raise NotFound("not_found", _("This game has no chart."))
    _game, rules = read_rules(Terms(game.key, asked["preset"], asked["rules"]), game.min_seats)

    def work_out() -> object:
        spend_hint_limits(user_id or address, address)
        return ask_the_coach(figures_for_chart, game.key, rules)

    key = f"chart:{game.key}:{hashlib.sha256(msgspec.json.encode(rules)).hexdigest()}"
    return coach.chart(rules, caches["fragments"].get_or_set(key, work_out, KEPT_SECONDS))
