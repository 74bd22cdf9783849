"""Creating a club, and everything that only its owner may do."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from django.conf import settings
from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext as _, gettext_noop as N_

from accounts import sanctions, user_events
from accounts.models import User
from config.db.connections import hold_lock
from config.http.rate_limits import RateLimit
from config.refusal import NotFound, Refusal
from games import notices
from games.engine.contract import AnyGame
from games.matches.models import Status, new_match_id
from games.nights import names
from games.nights.clubs import membership
from games.nights.models import Attendee, Club, ClubRules, Member
from games.notices import Notice
from games.saved_rules.saving import changes_to_preset

State = Member.State

NEW_CLUBS = RateLimit("new clubs", 20, 3600, N_("Too many new clubs."))
MAX_OWNED = 20
MAX_RULES = 30


@transaction.atomic
def create(owner: User, name: str, *, once: bool = False) -> Club:
    """Create a club. With `once`, return the owner's club of that name, if they have one."""
    sanctions.require_may_write(owner)
    club = Club(name=names.clean_name(name), owner=owner)
    hold_lock(f"clubs of {owner.pk}")
    if once and (namesake := owner.clubs_owned.filter(name=club.name, closed=False).first()):
        return namesake
    if settings.TAPROOM_RATE_LIMITS and owner.clubs_owned.count() >= MAX_OWNED:
        detail = _("You own {most} clubs, which is the limit. Pass one on or delete it first.")
        raise Refusal("too_many_clubs", detail.format(most=MAX_OWNED), 429)
    NEW_CLUBS.spend(owner.pk)
    club.save()
    club.members.create(user=owner)
    club.seasons.create(number=1)
    return club


def change(club: Club, owner: User, name: str | None = None, listed: bool | None = None) -> None:
    with _owning(club, owner) as club:
        if listed and not club.listed and owner.is_guest:
            raise Refusal("account_required", _("Sign up first: only an account can list its club."), 403)
        if name is not None:
            names.rename(club, name, owner)
        club.listed = club.listed if listed is None else listed
        if club.listed:  # everyone sees a listed club's name
            sanctions.require_may_chat(owner)
        club.save()


def replace_link(club: Club, owner: User, key: str) -> None:
    """Give the club a new key if `key` is still its current one, so a repeat changes nothing."""
    with _owning(club, owner) as club:
        if club.key == key:
            club.former_keys.create(key=club.key)
            club.key = new_match_id()
            club.save()


def change_member(club: Club, owner: User, user: User, state: str | None = None, owns: bool = False) -> None:
    """Change a member's state, or with `owns` pass the club on to them.

    `removed` keeps them out of the club, its nights and its league. `left` lets them join again.
    """
    with _owning(club, owner) as club:
        member = club.members.filter(user=user).first()
        if member is None or (owns and member.state != State.IN):
            raise NotFound("not_a_member", _("That player is not a member of this club."))
        if owns and (user.managed_by_id or sanctions.is_banned(user.pk)):
            raise Refusal("invalid", _("That player cannot run a club at present."))
        if owns and user != owner:
            membership.pass_on(club, user)
        elif state == State.REMOVED and user == owner:
            raise Refusal("invalid", _("You cannot remove yourself. Leave the club instead."))
        elif state == State.REMOVED and member.state != State.REMOVED:
            club.members.filter(user=user).update(state=state)
            notices.tell([user.pk], Notice.REMOVED_FROM_CLUB, url=reverse("nights"), name=club.name)
            user_events.record(user, user_events.Kind.REMOVED, club.pk)
        elif state == State.LEFT and member.state == State.REMOVED:
            club.members.filter(user=user).update(state=state)
            nights = club.nights.filter(finished_at=None)
            user.attendances.filter(night__in=nights, state=Attendee.State.REMOVED).update(
                state=Attendee.State.LEFT
            )
            notices.tell_about(club, [user.pk], Notice.LET_BACK)


def start_season(club: Club, owner: User, number: int) -> None:
    """Start the season with this number. Asking for one that has started is harmless."""
    with _owning(club, owner) as club:
        current = club.seasons.latest("number")
        if number <= current.number:
            return
        results = (
            current.fixtures.filter(match__status=Status.FINISHED),
            current.scorecards.filter(status=Status.FINISHED),
        )
        if number > current.number + 1 or not any(each.exists() for each in results):
            detail = _("Season {number} has no results yet.").format(number=number - 1)
            raise Refusal("season_empty", detail, 409)
        if night := club.nights.filter(finished_at=None, round__gt=0).first():
            detail = _("“{name}” is under way. Start the new season once it is over.").format(name=night.name)
            raise Refusal("night_in_play", detail, 409)
        club.seasons.create(number=number)


def save_rules(
    club: Club, owner: User, game: AnyGame, name: str, preset: str, rules: Mapping[str, object]
) -> None:
    """Save house rules for the club, replacing any with the same name and game."""
    with _owning(club, owner) as club:
        sanctions.require_may_write(owner)
        saved, preset = list(club.house_rules.all()), preset.strip().lower()
        namesakes = (
            each for each in saved if (each.game, each.name.casefold()) == (game.key, name.casefold())
        )
        row = next(namesakes, ClubRules(club=club, game=game.key))
        if row.pk is None and len(saved) >= MAX_RULES:
            detail = _("A club keeps {most} sets of rules, which is the limit. Delete one first.")
            raise Refusal("too_many_mixes", detail.format(most=MAX_RULES), 409)
        row.name, row.preset, row.rules = name, preset, changes_to_preset(game, preset, rules)
        row.save()


def delete_rules(club: Club, owner: User, rules_id: int) -> None:
    with _owning(club, owner) as club:
        club.house_rules.filter(pk=rules_id).delete()


def delete(club: Club, owner: User) -> None:
    """Delete the club. Its nights and matches stay, and then belong to no club."""
    with _owning(club, owner) as club:
        membership.delete_club(club)


@contextmanager
def _owning(club: Club, user: User) -> Iterator[Club]:
    with transaction.atomic():
        club = membership.lock_open(club)
        if club.owner_id != user.pk:
            raise Refusal("not_owner", _("Only the club’s owner can do that."), 403)
        yield club
