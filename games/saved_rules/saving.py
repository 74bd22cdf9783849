"""Saves a player's house rules, and moves a guest's saved rules to their account."""

from collections.abc import Mapping
from itertools import count

import msgspec
from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.user_events import UserHandler
from config import clock
from config.refusal import Refusal
from games.engine.contract import AnyGame
from games.matches.models import MAX_RULES_NAME
from games.matches.setup.terms import Terms, read_rules
from games.saved_rules.models import SavedRules

MAX_SAVED_RULES = 50


@transaction.atomic
def save(user: User, game: AnyGame, name: str, preset: str, rules: Mapping[str, object]) -> SavedRules:
    """Save the rules. They replace the player's saved rules of the same name for that game, if any."""
    preset = preset.strip().lower()
    changes = changes_to_preset(game, preset, rules)
    own = list(User.objects.select_for_update(no_key=True).get(pk=user.pk).saved_rules.all())
    saved = next((saved for saved in own if _key(saved.game, saved.name) == _key(game.key, name)), None)
    if saved is None and len(own) >= MAX_SAVED_RULES:
        detail = _("You have saved {most} sets of rules, which is the limit. Delete one first.")
        raise Refusal("too_many_mixes", detail.format(most=MAX_SAVED_RULES), 409)
    saved = saved or SavedRules(user=user, game=game.key)
    saved.name, saved.preset, saved.saved_at = name, preset, clock.now()
    saved.rules = changes
    saved.save()
    return saved


def changes_to_preset(game: AnyGame, preset: str, rules: Mapping[str, object]) -> dict[str, object]:
    """Return the options that differ from the preset. Raise Refusal if the rules cannot be played."""
    chosen, plain = (
        msgspec.to_builtins(read_rules(Terms(game.key, preset, each), game.min_seats)[1])
        for each in (rules, {})
    )
    return {option: value for option, value in chosen.items() if value != plain[option]}


@transaction.atomic
def hand_over(guest: User, account: User) -> None:
    """Move all of a guest's saved rules to an account. A name that is already taken gets a number."""
    taken = {_key(saved.game, saved.name) for saved in account.saved_rules.all()}
    for saved in guest.saved_rules.all():
        names = (
            f"{saved.name[: MAX_RULES_NAME - 4]} {number}" if number > 1 else saved.name
            for number in count(1)
        )
        saved.user, saved.name = account, next(name for name in names if _key(saved.game, name) not in taken)
        saved.save()
        taken.add(_key(saved.game, saved.name))


def _key(game: str, name: str) -> tuple[str, str]:
    return game, name.casefold()


USER_HANDLER = UserHandler(signed_in=hand_over, erases=("mixes.SavedRules.user",))
