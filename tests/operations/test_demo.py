from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from accounts.guests.users import create_guest
from accounts.models import User
from games.matches.models import Match
from games.moderation.models import Appeal, Report
from games.nights.models import Trophy
from games.ratings.models import PlayerRating
from tests.ratings.shortcuts import rebuild
from tests.support.cast import api_for, person

pytestmark = pytest.mark.django_db(transaction=True)


def demo():
    call_command("demo", "--rounds", "1", stdout=StringIO())


def test_it_fills_a_site_that_has_only_staff_with_labelled_accounts_and_real_matches():
    person("landlord", is_staff=True)
    demo()
    accounts = User.objects.filter(is_staff=False)
    assert all(each.username.startswith("demo-") and not each.can_sign_in for each in accounts)
    assert PlayerRating.objects.filter(rated_matches__gt=0).count() == 3 * len(accounts) == 24
    assert not Match.objects.exclude(status="finished").exists()
    assert sorted(Report.objects.values_list("reason", flat=True)) == ["abuse", "farming", "stalling"]
    assert Appeal.objects.exists()
    [club] = api_for().get("/api/v1/clubs/").json()["listed"]
    league = api_for().get(f"/api/v1/clubs/{club['id']}/").json()["standings"]
    assert sum(row["points"] for row in league) == pytest.approx(6 * (3 * 8 + 4))
    assert Trophy.objects.exists()
    assert [each["weekly"] for each in api_for().get("/api/v1/nights/").json()["tournaments"]] == [True]
    assert rebuild(check=True) == []


def test_it_refuses_a_site_with_real_data():
    create_guest()
    with pytest.raises(CommandError, match="real players"):
        demo()
    assert User.objects.count() == 1
