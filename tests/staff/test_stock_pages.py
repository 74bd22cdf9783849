"""A stock `ModelAdmin` works with nothing but its registration."""

from types import ModuleType

import pytest
from django.contrib import admin
from django.contrib.auth.models import Permission
from django.urls import path

from accounts.models import User
from config import urls
from games.moderation.models import AuditEntry
from games.nights.models import Club
from games.staff.admin.players import PlayerAdmin
from games.staff.admin.sites import StaffSite
from tests.support.cast import browser_for, person

CLUBS = "/admin/nights/club/"


class StockAdmin(admin.ModelAdmin):
    fields = ["name", "owner", "listed"]
    list_display = ["name", "owner", "listed"]
    list_filter = ["listed", "owner", "created_at"]
    search_fields = ["name"]
    date_hierarchy = "created_at"


@pytest.fixture
def club(settings, host, visitor):
    fresh = StaffSite()
    fresh.register(User, PlayerAdmin)
    fresh.register(Club, StockAdmin)
    settings.ROOT_URLCONF = urlconf = ModuleType("urlconf")
    others = [each for each in urls.urlpatterns if str(each.pattern) != "admin/"]
    urlconf.urlpatterns = [path("admin/", fresh.urls), *others]
    Club.objects.create(name="Darts", owner=visitor)
    return Club.objects.create(name="Dice", owner=host, listed=True)


def names_listed(browser, query):
    return [each.name for each in browser.get(CLUBS + query).context["cl"].result_list]


def test_the_list_is_searched_and_every_filter_on_show_works(club, landlord):
    browser = browser_for(landlord)
    for query in ("?q=dice", "?listed__exact=1", f"?owner__id__exact={club.owner_id}"):
        assert names_listed(browser, query) == ["Dice"]
    assert len(names_listed(browser, f"?created_at__year={club.created_at.year}")) == 2
    listing = browser.get(CLUBS).context["cl"]
    links = [choice["query_string"] for each in listing.filter_specs for choice in each.choices(listing)]
    assert {browser.get(CLUBS + link).status_code for link in links} == {200}


@pytest.mark.parametrize("lookup", ["key__startswith", "closed__exact", "owner__password__startswith"])
def test_no_other_column_can_be_filtered_on(club, landlord, lookup):
    assert browser_for(landlord).get(CLUBS, {lookup: "1"}).status_code == 400


def test_a_row_is_added_changed_and_deleted_and_each_is_logged(club, landlord):
    browser = browser_for(landlord)
    browser.post(f"{CLUBS}add/", {"name": "Cards", "owner": club.owner_id})
    row = f"{CLUBS}{Club.objects.get(name='Cards').pk}"
    browser.post(f"{row}/change/", {"name": "Whist", "owner": club.owner_id})
    assert "Changed Name." in browser.get(f"{row}/history/").text
    for page in (CLUBS, f"{CLUBS}add/", f"{row}/change/", f"{row}/history/", f"{row}/delete/"):
        assert f'href="{CLUBS}" aria-current="page"' in browser.get(page).text
    browser.post(f"{row}/delete/", {"post": "yes"})
    assert names_listed(browser, "") == ["Dice", "Darts"]
    logged = AuditEntry.objects.order_by("pk").values_list("detail", flat=True)
    assert list(logged) == ["Club added", "Club changed", "Club deleted"]


def test_only_those_with_its_permission_see_the_page(club, moderator):
    assert list(browser_for(moderator).get(CLUBS).context["menu"]) == ["Players", "Clubs"]
    clerk = person("clerk", is_staff=True)
    clerk.user_permissions.add(Permission.objects.get(codename="view_user"))
    assert list(browser_for(clerk).get("/admin/accounts/user/").context["menu"]) == ["Players"]
    assert browser_for(clerk).get(CLUBS).status_code == 403
