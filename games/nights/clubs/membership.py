"""Founding a club, belonging to one, and what its owner does."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _, gettext_noop as N_

from accounts import sanctions
from accounts.models import User
from accounts.signals import announce_calls
from config import clock
from config.db.connections import lock_rows
from config.http.rate_limits import RateLimit
from config.refusal import Refusal
from games.engine.contract import AnyGame
from games.matches.models import Status, new_match_id
from games.nights import names
from games.nights.models import Club, ClubRules, Fixture, GuestMerge, Member
from games.nights.night.state import is_key
from games.nights.signals import announce_nights
from games.saved_rules.saving import changes_to_preset

State = Member.State

NEW_CLUBS = RateLimit("new clubs", 20, 3600, N_("Too many new clubs."))
MAX_OWNED = 20
MAX_MEMBERS = 1000
MAX_RULES = 30


def find_club(key: str, viewer_id: int | None) -> Club:
    """By its link, or for a member by one that it used to have."""
    if is_key(key):
        clubs = Club.objects.select_related("owner")
        former = clubs.filter(former_keys=key, members__user=viewer_id or 0, members__state=State.IN)
        if club := clubs.filter(key=key).first() or former.first():
            return club
    raise no_such_club()


def clubs_of(user_id: int) -> QuerySet[Club]:
    return Club.objects.filter(members__user=user_id, members__state=State.IN, closed=False)


@transaction.atomic
def found(owner: User, name: str) -> Club:
    club = Club(name=names.clean_name(name), owner=owner)
    if settings.TAPROOM_RATE_LIMITS and owner.clubs_owned.count() >= MAX_OWNED:
        detail = _("You own {most} clubs, which is the limit. Pass one on or delete it first.")
        raise Refusal("too_many_clubs", detail.format(most=MAX_OWNED), 429)
    NEW_CLUBS.spend(owner.pk)
    club.save()
    club.members.create(user=owner)
    club.seasons.create(number=1)
    return club


@transaction.atomic
def admit(club: Club, user: User) -> None:
    """Joining twice is harmless."""
    club = _lock_open(club)
    member = club.members.filter(user=user).first()
    if member and member.state == State.IN:
        return
    if member and member.state == State.REMOVED:
        raise Refusal("removed", _("This club’s owner has removed you from it."), 403)
    if settings.TAPROOM_RATE_LIMITS and club.members.filter(state=State.IN).count() >= MAX_MEMBERS:
        raise Refusal("club_full", _("A club takes {most} members.").format(most=MAX_MEMBERS), 409)
    club.members.update_or_create(user=user, defaults={"state": State.IN, "joined_at": clock.now()})
    announce_calls([user.pk])


@transaction.atomic
def enrol(club_id: int, user_ids: Collection[int]) -> None:
    """Those who played at one of its tables, unless they have ever been members."""
    people = User.objects.filter(pk__in=user_ids, deleted_at=None).exclude(
        pk__in=GuestMerge.objects.values("guest")
    )
    club = Club.objects.select_for_update(no_key=True).filter(pk=club_id).first()
    if club and club.members.filter(state=State.IN).count() < MAX_MEMBERS:
        Member.objects.bulk_create(
            (Member(club_id=club_id, user=user) for user in people), ignore_conflicts=True
        )


@transaction.atomic
def leave(club: Club, user: User) -> None:
    """Their points stay. An owner's club goes to its longest member, or with nobody left is deleted."""
    club = lock(club)
    club.members.filter(user=user, state=State.IN).update(state=State.LEFT)
    announce_calls([user.pk])
    if club.owner_id == user.pk:
        staying = club.members.filter(state=State.IN, user__deleted_at=None).select_related("user")
        if heir := staying.order_by("user__is_guest", "user__is_bot", "joined_at").first():
            _pass_on(club, heir.user)
        else:
            _delete(club)


def require_member(club: Club, user: User) -> None:
    """It takes the club's lock, for the transaction that adds a night or a table."""
    _lock_open(club)
    if not club.members.filter(user=user, state=State.IN).exists():
        raise Refusal("not_a_member", _("Only a member of this club can do that."), 403)


def count_table(club: Club, match_id: str) -> None:
    Fixture.objects.create(match_id=match_id, season=club.seasons.last())


def count_rematch(match_id: str, rematch_id: str, host: User) -> None:
    """That of an ordinary table in a club counts there too, unless someone whom it removed offers it."""
    # The old match is locked already. That is safe, as nobody locks an ordinary table while holding a club.
    counting = Club.objects.filter(seasons__fixtures=match_id, seasons__fixtures__round=None, closed=False)
    club = counting.select_for_update(no_key=True, of=["self"]).first()
    if club and not club.members.filter(user=host, state=State.REMOVED).exists():
        count_table(club, rematch_id)


def change(club: Club, owner: User, name: str | None = None, listed: bool | None = None) -> None:
    with _owning(club, owner) as club:
        if listed and not club.listed and owner.is_guest:
            raise Refusal("account_required", _("Sign up first: only an account can list its club."), 403)
        if name is not None:
            names.rename(club, name)
        club.listed = club.listed if listed is None else listed
        if club.listed:  # its name is then said to the whole site
            sanctions.require_may_chat(owner)
        club.save()


def replace_link(club: Club, owner: User, key: str) -> None:
    """Only if that is still its link, so that asking twice replaces it once."""
    with _owning(club, owner) as club:
        if club.key == key:
            club.former_keys.create(key=club.key)
            club.key = new_match_id()
            club.save()


def change_member(club: Club, owner: User, user: User, state: str | None = None, owns: bool = False) -> None:
    """`removed` keeps them out of the club, its nights and its league, and `left` lets them join again."""
    with _owning(club, owner) as club:
        member = club.members.filter(user=user).first()
        if member is None or (owns and member.state != State.IN):
            raise Refusal("not_a_member", _("That player is not a member of this club."), 404)
        if owns and user != owner:
            _pass_on(club, user)
        elif state == State.REMOVED and user == owner:
            raise Refusal("invalid", _("You cannot remove yourself. Leave the club instead."))
        elif state == State.REMOVED or (state == State.LEFT and member.state == State.REMOVED):
            club.members.filter(user=user).update(state=state)
            announce_calls([user.pk])


def start_season(club: Club, owner: User, number: int) -> None:
    """Asking for one that has started is harmless."""
    with _owning(club, owner) as club:
        current = club.seasons.latest("number")
        if number <= current.number:
            return
        if number > current.number + 1 or not current.fixtures.filter(match__status=Status.FINISHED).exists():
            detail = _("Season {number} has no results yet.").format(number=number - 1)
            raise Refusal("season_empty", detail, 409)
        if night := club.nights.filter(finished_at=None, round__gt=0).first():
            detail = _("“{name}” is under way. Start the new season once it is over.").format(name=night.name)
            raise Refusal("night_in_play", detail, 409)
        club.seasons.create(number=number)


def save_rules(
    club: Club, owner: User, game: AnyGame, name: str, preset: str, rules: Mapping[str, object]
) -> None:
    """They take the place of any of that name for that game."""
    with _owning(club, owner) as club:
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
    """Its nights and matches stay, and belong to no club."""
    with _owning(club, owner) as club:
        _delete(club)


def _delete(club: Club) -> None:
    lock_rows(club.nights.all())
    announce_nights(club.nights.filter(finished_at=None).values_list("pk", flat=True))
    club.delete()


@contextmanager
def _owning(club: Club, user: User) -> Iterator[Club]:
    with transaction.atomic():
        club = _lock_open(club)
        if club.owner_id != user.pk:
            raise Refusal("not_owner", _("Only the club’s owner can do that."), 403)
        yield club


def _pass_on(club: Club, heir: User) -> None:
    club.owner, club.passed_on_at = heir, clock.now()
    club.save()
    announce_calls([heir.pk])


def lock(club: Club) -> Club:
    """Hold it until the transaction ends. Otherwise it could be deleted while a row is added to it."""
    if locked := Club.objects.select_for_update(no_key=True).filter(pk=club.pk).first():
        return locked
    raise no_such_club()


def no_such_club() -> Refusal:
    return Refusal("no_such_club", _("There is no club with that id. Its link may have been replaced."), 404)


def _lock_open(club: Club) -> Club:
    require_open(club := lock(club))
    return club


def require_open(club: Club) -> None:
    if club.closed:
        raise Refusal("club_closed", _("A moderator has closed this club."), 409)
