"""Every route of the site, found by walking its URLs, as each kind of caller."""

import re
from copy import deepcopy

import pytest
from django.db import transaction
from django.urls import URLResolver, get_resolver

from accounts.guests.users import create_guest
from config.site.models import Invitation, Page
from games.lobby.models import NoShow
from games.lobby.no_shows import note_no_show
from games.matches.models import Seed
from games.moderation.models import Appeal, AuditEntry
from games.nights.models import Club, Night, Scorecard
from games.staff.admin import site
from tests.nights.evenings import MIA, found_club, open_night, schedule
from tests.support.cast import browser_for, person
from tests.support.moderation import do, filed, sanction, speak

ROLES = ["visitor", "guest", "player", "moderator", "superuser"]
as_each_role = pytest.mark.parametrize("role", ROLES)
STAFF = {"moderator", "superuser"}
CLOSED_TO_MODERATORS = ["/admin/site/"]  # each is a pattern for the start of a path
EVIDENCE = "Only moderators read this complaint"


def routes(patterns=None, prefix="/"):
    for each in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(each.pattern)
        yield from routes(each.url_patterns, route) if isinstance(each, URLResolver) else [route]


@pytest.fixture
def rows(host, visitor, moderator, match_id):
    """One of everything, by its model's name."""
    complaint = filed(host, visitor, message=speak(visitor, match_id, "Pah").pk, text=EVIDENCE)
    given = sanction(moderator, visitor, "mute")
    Appeal.objects.create(sanction=given, text="Sorry.")
    note_no_show(visitor.pk, match_id, NoShow.Kind.NO_SHOW)
    club = found_club(host, visitor)
    night, cup = open_night(host, host, visitor, rounds=[MIA | {"real": True}], club=club.id), schedule()
    return {
        "scorecard": Scorecard.objects.get(pk=night.seat(1)[0]),
        "club": Club.objects.get(),
        "night": Night.objects.get(pk=night.id),
        "tournament": Night.objects.get(pk=cup.id),
        "case": complaint.case,
        "sanction": given,
        "user": visitor,
        "match": complaint.match,
        "page": Page.objects.create(title="Imprint", slug="imprint", body="Ours."),
        "invitation": Invitation.objects.create(label="Quiz team"),
    }


@pytest.fixture
def caller(role, moderator, landlord):
    people = {
        "guest": create_guest(),
        "player": person("regular"),
        "moderator": moderator,
        "superuser": landlord,
    }
    return people.get(role)


def address(route, rows):
    if "object_id" in route:
        return re.sub(r"<\w+:object_id>", str(rows[route.split("/")[3]].pk), route)
    values = {"match_id": rows["match"].pk, "sanction_id": rows["sanction"].pk, "username": "visitor"}
    values |= {"game": "mia", "key": "mia", "night_id": rows["night"].pk, "club_id": rows["club"].key}
    values |= {"card_id": rows["scorecard"].pk}
    plain = re.sub(r"\(\?P<(\w+)>[^)]*\)", r"<\1>", route).replace("^", "").replace("$", "")
    return re.sub(r"<(?:\w+:)?(\w+)>", lambda found: str(values.get(found[1], 1)), plain)


@as_each_role
@pytest.mark.long
def test_no_route_fails_leaks_or_lets_the_wrong_people_into_the_admin(rows, caller, role):
    seed, opened = Seed.objects.get().hex, set()
    paths = {address(route, rows) for route in routes()}
    assert len(paths) > 80
    browser = browser_for(caller)
    signed_in = browser.cookies
    for path in sorted(paths):
        for method in ("GET", "POST"):
            with transaction.atomic():
                browser.cookies = deepcopy(signed_in)
                answer = browser.generic(method, path, "{}", "application/json")
                transaction.set_rollback(True)
            # A stream is read on another connection, which cannot see these rows. It has its own test.
            body = "" if path.endswith("/records/") else answer.content.decode(errors="replace")
            # No clock is running, so the health check rightly says 503.
            assert answer.status_code < 500 or path == "/healthz", (method, path)
            # A form's address ends up in the address bar, and must lead somewhere.
            assert answer.status_code != 405 or method == "POST" or path.startswith("/api/"), path
            assert seed not in body, path
            assert rows["night"].organiser_key not in body, path
            assert EVIDENCE not in body or (role in STAFF and path.startswith("/admin/")), path
            if path.startswith("/admin/") and answer.status_code == 200:
                opened.add(path)
    pages = {path for path in paths if path.startswith("/admin/")} - {
        "/admin/login/",
        "/admin/logout/",
        "/admin/1",
        "/admin/site/page/",
        "/admin/site/invitation/",
    }
    if role == "moderator":
        pages = {path for path in pages if not re.match("|".join(CLOSED_TO_MODERATORS), path)}
    assert opened == (pages if role in STAFF else set())


COMMANDS = [
    (model._meta.model_name, name)
    for model, each in site._registry.items()
    for name in getattr(each, "commands", ())
]
FOR_SUPERUSERS = {"appoint", "stand_down", "reset_link", "remove_second_factor", "erase"}


@as_each_role
def test_each_command_is_obeyed_and_logged_for_just_those_who_may_give_it(rows, caller, role):
    obeyed, fields = set(), {"reports": rows["case"].reports.get().pk, "kind": "mute", "reason": "Rudeness."}
    for model, command in COMMANDS:
        with transaction.atomic():
            if command == "release":
                do(caller, rows["case"], "claim")
            logged = AuditEntry.objects.count()
            do(caller, rows[model], command, **fields)
            if AuditEntry.objects.count() > logged:
                obeyed.add(command)
            transaction.set_rollback(True)
    every = {command for _, command in COMMANDS}
    assert obeyed == {"superuser": every, "moderator": every - FOR_SUPERUSERS}.get(role, set())


def test_the_admins_own_login_takes_no_password(db):
    person("landlord", password="a pint of the usual", is_staff=True)
    browser = browser_for()
    answer = browser.post("/admin/login/", {"username": "landlord", "password": "a pint of the usual"})
    assert answer.url == "/accounts/login/?next=/admin/"
    assert browser.get("/admin/").status_code == 302
