"""The Site page: the name, the contact and the announcement."""

from datetime import UTC, datetime, timedelta

import pytest
from asgiref.sync import sync_to_async
from django.core import mail
from django.utils import timezone

from config.site.current import current_site
from config.site.models import Site
from games.moderation.models import AuditEntry
from games.realtime.announcements import announcer
from games.rules import all_games
from tests.site.editing import SITE, open_form, save
from tests.support.cast import api_for, browser_for, person, start_match


def announced():
    return api_for().get("/api/v1/calls/").json()["announcement"]


def test_a_new_name_holds_at_once_everywhere_and_stays_text(landlord, settings):
    assert save(landlord, name="Dog & <b>Duck</b> {0}", tagline='Since "1642" <i>').status_code == 302
    for path in ("/", "/rules/mia/", "/accounts/login/", "/no/such/page/", "/admin/"):
        page = (landlord if path == "/admin/" else browser_for()).get(path).text
        assert " · Dog &amp; &lt;b&gt;Duck&lt;/b&gt; {0}</title>" in page
        assert "<b>Duck" not in page
        assert "Taproom" not in page
    assert "<p>Since &quot;1642&quot; &lt;i&gt;</p>" in browser_for().get("/").text

    settings.TAPROOM_SENDS_MAIL = True
    person("regular", email="regular@example.org")
    browser_for().post("/accounts/password/reset/", {"email": "regular@example.org"})
    assert mail.outbox[0].subject.startswith("Dog & <b>Duck</b> {0}: ")
    assert mail.outbox[0].body.endswith("Dog & <b>Duck</b> {0}")


@pytest.mark.parametrize("name", ["", "Two\nlines", "x" * 31])
def test_a_bad_name_is_refused_and_what_was_typed_is_kept(landlord, name):
    answer = save(landlord, name=name, tagline="Typed with care")
    assert "Nothing is saved yet" in answer.text
    assert "Typed with care" in answer.text
    assert (current_site().name, current_site().tagline) == ("Taproom", "")


@pytest.mark.parametrize(
    ("contact", "shown"),
    [
        ("landlord@example.org", 'href="mailto:landlord@example.org">Contact'),
        ("https://example.org/us", 'href="https://example.org/us">Contact'),
        ("javascript:alert(1)", "Contact: javascript:alert(1)</p>"),
        ("Ask at the <bar>", "Contact: Ask at the &lt;bar&gt;</p>"),
    ],
)
def test_a_contact_is_a_link_only_if_it_is_an_address(landlord, contact, shown):
    save(landlord, contact=contact)
    assert shown in browser_for().get("/").text


def test_changing_every_setting_at_once_fits_the_log(landlord):
    words = dict.fromkeys(("name", "tagline", "contact", "announcement"), "New")
    deals = {f"play_now_{key}": game.presets[-1].key for key, game in all_games().items()}
    answer = save(
        landlord, **words, **deals, announcement_until="2099-01-01T20:00", sign_ups="closed", guests=""
    )
    assert answer.status_code == 302
    AuditEntry.objects.get().clean_fields(exclude=["subject", "case", "sanction", "match"])


def test_saving_an_old_tab_undoes_nothing_newer_and_each_change_is_logged(landlord):
    old_tab = open_form(landlord)
    save(landlord, sign_ups="closed", guests="", announcement="Last orders")
    save(landlord, old_tab, tagline="Darts on Fridays")
    save(landlord)
    site = current_site()
    assert (site.sign_ups, site.guests, site.tagline) == ("closed", False, "Darts on Fridays")
    assert announced()["text"] == "Last orders"
    assert [entry.detail for entry in AuditEntry.objects.order_by("pk")] == [
        "Announcement, sign ups, guests",
        "Tagline",
    ]


def test_an_announcement_ends_at_its_time_in_the_hosts_zone(landlord, time_machine):
    time_machine.move_to(datetime(2030, 7, 1, 12, tzinfo=UTC))
    landlord.force_login(person("keeper", is_staff=True, is_superuser=True))
    landlord.cookies["zone"] = "Europe/Berlin"
    assert "has passed" in save(landlord, announcement="Quiz", announcement_until="2030-07-01T13:30").text
    save(landlord, announcement="Quiz\r\ntonight", announcement_until="2030-07-01T15:00")
    assert (announced()["text"], announced()["until"]) == ("Quiz tonight", "2030-07-01T13:00:00Z")
    assert 'value="2030-07-01T15:00"' in landlord.get(SITE).text

    open_tab = open_form(landlord)
    time_machine.shift(timedelta(hours=1))
    assert announced() is None
    assert save(landlord, open_tab, tagline="Unrelated").status_code == 302
    assert open_form(landlord)["announcement"] == ""


def test_an_announcement_lasts_a_day_unless_told_and_can_be_taken_down(landlord):
    save(landlord, announcement="Quiz")
    assert timedelta(hours=23) < current_site().announcement_until - timezone.now() <= timedelta(days=1)
    save(landlord, announcement="")
    assert announced() is None


async def test_an_announcement_reaches_open_tables_and_those_who_come_later(connect, host, visitor):
    match_id = (await sync_to_async(start_match)(host, visitor)).header.id
    sockets = [
        await connect(match_id, host),
        await connect(match_id),
        await connect("", host, path="/ws/me/"),
    ]
    for socket in sockets:
        await socket.hear()
    await Site.objects.acreate(
        announcement="Last orders", announcement_until=timezone.now() + timedelta(hours=1)
    )
    await announcer.sweep()
    sockets.append(latecomer := await connect(match_id))
    assert (await latecomer.hear())["type"] == "frame"
    assert [(await socket.hear())["announcement"]["text"] for socket in sockets] == ["Last orders"] * 4

    await Site.objects.aupdate(announcement="")
    await announcer.sweep()
    assert await latecomer.hear() == {"type": "announcement", "announcement": None}
