"""Reporting through the API, and working in the admin."""

from django.contrib.auth.models import Group

from games.chat.conversations import at_match
from games.chat.posting import say
from games.matches.models import Match
from games.moderation.models import Report
from games.moderation.moderators import MODERATORS
from games.staff.admin.cells import page_url
from tests.support.cast import api_for, browser_for, person

MATCHES = "/admin/matches/match/"


def appointed(name):
    user = person(name, is_staff=True)
    user.groups.add(Group.objects.get(name=MODERATORS))
    return user


def speak(user, match_id, text):
    return say(at_match(Match.objects.get(pk=match_id)), user, text)


def report(reporter, subject, **more):
    return api_for(reporter).post(
        "/api/v1/reports/", {"username": subject.username, "reason": "abuse", **more}
    )


def filed(reporter, subject, **more):
    answer = report(reporter, subject, **more)
    assert answer.status_code == 201, answer.json()
    return Report.objects.get(pk=answer.json()["id"])


def page_of(row):
    return page_url(type(row), row.pk)


def do(actor, row, command, **fields):
    """Press a button on the row's page, and return the page that follows."""
    return browser_for(actor).post(page_of(row), {"do": command, **fields}, follow=True)


def sanction(actor, user, kind, **fields):
    do(actor, user, "sanction", **{"kind": kind, "reason": "Rudeness.", "hours": 24, **fields})
    return user.sanctions.first()
