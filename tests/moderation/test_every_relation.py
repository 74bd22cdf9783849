"""Whatever points at a user has a handler, and is erased, handed over and exported, or is exempt by name."""

import pytest
from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from django.contrib.admin.models import ADDITION, LogEntry
from django.contrib.auth.models import Permission
from django.db import transaction
from django.utils import timezone

from accounts import user_events
from accounts.auth.tokens import issue_token
from accounts.guests.browsers import hand_over
from accounts.models import Block, Follow, GuestLink, User
from games.lobby.models import NoShow
from games.lobby.no_shows import note_no_show
from games.matches import endings
from games.matches.models import Match
from games.moderation.erasure import erase
from games.moderation.export import data_of
from games.moderation.models import Case
from games.notifications.models import Preferences
from games.practice.models import Puzzle
from tests.nights.evenings import MIA, found_club, ok, open_night
from tests.ratings.shortcuts import void
from tests.real_games.cards import Card
from tests.support.cast import forfeited_match, person
from tests.support.moderation import appointed, do, filed, sanction, speak

RELATIONS = user_events.foreign_keys_to_users()

AS_MODERATOR = (
    "accounts.Sanction.issued_by",
    "moderation.Case.claimed_by",
    "moderation.Report.decided_by",
    "moderation.AuditEntry.actor",
    "admin.LogEntry.user",
)

LEFT_WITH_A_GUEST = {
    "A guest's history stays behind": (
        "matches.Match.host",
        "matches.Seat.user",
        "matches.Decline.user",
        "chat.Line.author",
        "moderation.Quote.author",
        "moderation.AuditEntry.subject",
        "ratings.Result.user",
        "ratings.PlayerRating.user",
        "ratings.Rivalry.user",
        "ratings.Rivalry.opponent",
        "accounts.Dismissal.user",
        "calls.Notification.user",
        "nights.ScorecardSeat.user",
        "nights.ScorecardEntry.author",
    ),
    "The account gets a copy": (
        "accounts.Block.blocker",
        "accounts.Block.blocked",
        "accounts.Follow.follower",
    ),
    "Their followers would learn whose account it is": ("accounts.Follow.followed",),
    "A guest has none": (
        *AS_MODERATOR,
        "accounts.User_groups.user",
        "accounts.User_user_permissions.user",
        "accounts.User.owner",
        "account.EmailAddress.user",
        "mfa.Authenticator.user",
        "socialaccount.SocialAccount.user",
        "lobby.Ticket.user",
        "lobby.NoShow.user",
        "ratings.Correction.user",
        "moderation.Report.partner",
    ),
    "They are worked out again": ("nights.Trophy.user", "accounts.UserEvent.user"),
}
NOT_EXPORTED = {
    "It follows from what is exported": (
        "matches.Match.host",
        "ratings.Rivalry.user",
        "ratings.Rivalry.opponent",
        "account.EmailAddress.user",
        "moderation.Quote.author",
        "moderation.AuditEntry.subject",
    ),
    "It would tell who blocked or reported them": (
        "accounts.Block.blocked",
        "moderation.Case.subject",
        "moderation.Report.partner",
    ),
    "It lasts only until the site has acted on it": ("accounts.UserEvent.user",),
    "It would tell who follows them": ("accounts.Follow.followed",),
    "It is only the hash of a secret that lasts minutes": ("accounts.GuestLink.user",),
    "It is work done for the site, about other people": (
        *AS_MODERATOR,
        "accounts.User_groups.user",
        "accounts.User_user_permissions.user",
    ),
}


def named_in(exemptions):
    return {name for names in exemptions.values() for name in names}


def rows_of(user, name):
    return RELATIONS[name].model._base_manager.filter(**{RELATIONS[name].name: user})


@pytest.fixture
def busy(host, landlord):
    """Someone with a row in every relation."""
    user = appointed("busybody")
    night = open_night(user, user, rounds=[MIA | {"real": True}], club=found_club(user, host).id)
    ok(night.post(user, "players", name="Gran"))
    Card(night.seat(1)[0], user).enter(places=[1, 2])
    match_id = forfeited_match(user, host)
    void([forfeited_match(user, host)])
    endings.settle()
    Match.objects.update(host=user)
    filed(host, user, message=speak(user, match_id, "Pah").pk)
    sanction(landlord, user, "warning")
    complaint = filed(person("witness"), host)
    do(user, complaint.case, "uphold", reports=complaint.pk, kind="warning", reason="Be kind.")
    own = filed(user, host)
    type(own).objects.filter(pk=complaint.pk).update(partner=user)
    Case.objects.filter(subject=host).update(claimed_by=user)
    user.tickets.create(games=["mia"], max_players=2)
    note_no_show(user.pk, match_id, NoShow.Kind.NO_SHOW)
    issue_token(user)
    Block.objects.bulk_create([Block(blocker=user, blocked=host), Block(blocker=host, blocked=user)])
    user.dismissals.create(call="rematch")
    user.saved_rules.create(game="mia", name="Fridays", preset="classic", rules={})
    puzzle = Puzzle.objects.create(game="mia", difficulty="easy", log="[]", seat=0, choices=[])
    user.attempts.create(puzzle=puzzle, action={"type": "call"}, correct=True)
    user.removals.create(match_id=match_id)
    user.declines.create(match_id=match_id)
    Follow.objects.bulk_create([Follow(follower=user, followed=host), Follow(follower=host, followed=user)])
    GuestLink.objects.create(user=user, digest="0", expires_at=timezone.now())
    person("engine", is_bot=True, owner=user)
    user.subscriptions.create(endpoint="https://push.example.org/1")
    Preferences.objects.create(user=user)
    user.trophies.create(night_id=night.id)
    User.objects.filter(pk=person("earlier", nickname="Bee").pk).update(merged_into=user)
    user.events.create(kind="banned")
    user.user_permissions.add(Permission.objects.first())
    EmailAddress.objects.create(user=user, email="busy@example.org")
    Authenticator.objects.create(user=user, type=Authenticator.Type.TOTP, data={})
    user.socialaccount_set.create(provider="https://id.example.org", uid="1")
    LogEntry.objects.create(user=user, action_flag=ADDITION)
    assert [name for name in RELATIONS if not rows_of(user, name).exists()] == [], "Give `busy` such a row."
    return user


def test_every_relation_belongs_to_exactly_one_handler():
    claimed = [name for handler in user_events.handlers() for name in (*handler.erases, *handler.keeps)]
    assert sorted(claimed) == sorted(RELATIONS)


def test_erasure_empties_every_relation_that_no_handler_keeps(busy):
    erase(busy)
    kept = {name for handler in user_events.handlers() for name in handler.keeps}
    passed_on = {"nights.Club.owner", "accounts.User.owner"}
    assert {name for name in RELATIONS if rows_of(busy, name).exists()} == kept - passed_on


def test_signing_in_moves_every_relation_that_is_not_exempt(busy):
    hand_over(busy, person("heir"))
    assert {name for name in RELATIONS if rows_of(busy, name).exists()} == named_in(LEFT_WITH_A_GUEST)


def test_an_export_reads_every_relation_that_is_not_exempt(busy):
    """One that it reads changes the export when its rows are handed to someone else."""
    whole, unread, heir = data_of(busy), set(), person("heir")
    for name, relation in RELATIONS.items():
        with transaction.atomic():
            if name.startswith("moderation.AuditEntry"):  # the log cannot be changed
                unread.add(name)
            elif name == "nights.ScorecardEntry.author":  # nor can this one
                assert [each["entry"] for each in whole["scorecard_entries"]] == [{"places": [1, 2]}]
            else:
                rows_of(busy, name).update(**{relation.name: heir})
                if data_of(User.objects.get(pk=busy.pk)) == whole:
                    unread.add(name)
            transaction.set_rollback(True)
    assert unread == named_in(NOT_EXPORTED)
