"""A games night as the room has it: a laptop on a projector, and phones."""

import re
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from tests.browser.support import DESKTOP, PHONE, SHORT_PHONE
from tests.browser.test_pseudo_language import PSEUDO, faults
from tests.nights.counting import count_points
from tests.nights.evenings import MIA
from tests.support.patches import Expander
from tests.support.players import choose, is_over
from tests.support.sites import EmbeddedSite

pytestmark = pytest.mark.long

PROJECTOR = {"viewport": {"width": 1280, "height": 720}}
AT_A_TABLE, AT_THE_NIGHT = re.compile(r"/m/\w+/$"), re.compile(r"/n/\w+/$")

CUT_OFF = """() => [...document.querySelectorAll(
    ".big :is(li, figure, .night-loser, .next-countdown, header > *)")]
    .filter((each) => {
        const own = each.getBoundingClientRect();
        const room = each.closest(".big-main, aside, .big").getBoundingClientRect();
        return own.top < room.top - 1 || own.bottom > room.bottom + 1 || own.right > room.right + 1;
    }).map((each) => each.textContent)"""


def scan(browse, link, nickname, device=PHONE, **options):
    phone = browse(device, **options).goto(link)
    phone.page.get_by_label("Your nickname").fill(nickname)
    phone.button("I’m in").tap()
    expect(phone.page.get_by_role("heading", name=f"You’re in, {nickname}")).to_be_visible()
    phone.name = nickname
    return phone


def wait_for_the_deal(phones):
    for phone in phones:
        phone.page.wait_for_url(AT_A_TABLE)
    for phone in phones:
        phone.page.locator(".board-layout").wait_for()


def play(phones, most=10_000):
    """Through the API, in each phone's own session. Returns the last frame of each of their tables."""
    tables, frames = {phone: phone.match_id for phone in phones}, {}
    for _ in range(most):
        for phone, match_id in tables.items():
            frames[match_id] = frame = phone.api(f"matches/{match_id}/")
            if frame["prompt"] is not None:
                phone.api(
                    f"matches/{match_id}/actions/", "POST", prompt=frame["prompt"], action=choose(frame)
                )
        if all(map(is_over, frames.values())):
            break
    return frames


def come_back(phones):
    for phone in phones:
        phone.page.wait_for_url(AT_THE_NIGHT)


def test_a_night_of_all_three_games_with_a_big_screen_a_latecomer_and_a_leaver(browse):
    laptop = browse(DESKTOP).goto("/nights/")
    laptop.page.get_by_label("Your nickname").fill("Olga")
    laptop.page.get_by_label("The club’s name").fill("The Regulars")
    laptop.button("Start it").click()
    laptop.page.wait_for_url("**/c/**")
    club = laptop.page.url
    laptop.page.get_by_role("link", name="Run a games night").click()
    for number, option, value in ((2, "Lives", "1"), (3, "Target", "1000")):
        laptop.button(f"Change round {number}").click()
        laptop.page.get_by_text("Every option").click()
        laptop.page.get_by_role("spinbutton", name=option).fill(value)
        laptop.check()
        laptop.button("Save", exact=True).click()
        expect(laptop.page.get_by_role("dialog")).to_be_hidden()
    laptop.page.get_by_label("Players a table").select_option("3")
    laptop.page.get_by_role("radio", name="2 min").check()
    laptop.button("Open the night").dblclick()
    laptop.page.wait_for_url(AT_THE_NIGHT)
    link = laptop.page.get_by_label("Invite link").input_value()

    # The laptop hands the job to a phone, and becomes the big screen.
    laptop.page.get_by_label("Settings").check()
    laptop.button("Share the job").click()
    organiser = browse(SHORT_PHONE).goto(
        laptop.page.get_by_role("dialog").get_by_label("Invite link").input_value()
    )
    organiser.button("Become an organiser").tap()
    expect(organiser.button("Start round 1")).to_be_visible()
    screen = laptop.goto(f"{link}screen/").page
    ann, ben, cat, dev, eve = phones = [
        scan(browse, link, name) for name in ("Ann", "Ben", "Cat", "Dev", "Eve")
    ]
    expect(screen.get_by_role("heading", name="5 players")).to_be_visible()
    for tab in (laptop, organiser, ann):
        tab.check()

    # Shithead, on which time is called. A latecomer watches.
    eve.goto("/rules/")
    organiser.button("Start round 1: Shithead").dblclick()
    wait_for_the_deal(phones)
    expect(screen.locator(".night-tables > li")).to_have_count(2)
    fay = scan(browse, link, "Fay", SHORT_PHONE)
    fay.page.get_by_role("radio", name="Tables").check()
    fay.check()
    fay.page.get_by_role("link", name="Watch").first.tap()
    expect(fay.page.get_by_text("You are watching.")).to_be_visible()
    play(phones, most=12)
    expect(screen.locator(".board .card").first).to_be_visible()
    assert screen.evaluate(CUT_OFF) == []
    organiser.button("Call time").tap()
    organiser.button("Give them a minute").tap()
    expect(ann.page.get_by_text("Last orders!")).to_be_visible()
    expect(screen.get_by_text("Time is called in")).to_be_visible()
    organiser.button("Call time").tap()
    organiser.button("End them now").tap()
    expect(ben.result).to_contain_text("Time was called")
    frames = play(phones)
    ben.check()
    come_back([*phones, fay])

    # Mia, from which one goes home.
    organiser.button("Start round 2: Mia").tap()
    wait_for_the_deal([*phones, fay])
    dev.goto(link).button("Leave the night").tap()
    dev.button("Yes, do it").tap()
    expect(dev.button("I’m in")).to_be_visible()
    staying = [ann, ben, cat, eve, fay]
    frames |= play(staying)
    expect(screen.get_by_text("Round 2 is over. Next: 10,000")).to_be_visible()
    expect(screen.locator(".standings li", has_text="Dev")).to_contain_text("left")

    # 10,000, which starts while they are still looking at their results.
    organiser.button("Start round 3: 10,000").tap()
    for phone in staying:
        expect(phone.page.get_by_role("heading", level=1)).to_have_text("10,000")
    wait_for_the_deal(staying)
    frames |= play(staying)
    come_back(staying)

    counted = count_points(frames.values())
    assert [frame["game"] for frame in frames.values()] == ["shithead"] * 2 + ["mia"] * 2 + [
        "tenthousand"
    ] * 2
    assert all(ann.api(f"matches/{match_id}/check/")["ok"] for match_id in frames)
    assert not any(frame["forfeits"] for frame in frames.values() if "Dev" not in str(frame["players"]))
    top = screen.locator('.night-podium [data-place="1"]')
    expect(top).to_contain_text(f"{max(counted.values()):g} points")
    assert counted[top.locator("b").first.inner_text()] == max(counted.values())
    expect(screen.locator(".moments")).to_contain_text("Best turn")
    assert screen.evaluate(CUT_OFF) == []
    for tab in (laptop, organiser, fay):
        tab.check()

    fay.page.get_by_role("link", name="The league").tap()
    fay.page.wait_for_url(club)
    cells = [row.locator("th, td").all_text_contents() for row in fay.page.locator(".league tbody tr").all()]
    assert {name: (float(points), int(played)) for _, name, _, played, points in cells} == {
        "Olga": (0, 0),
        **{name: (points, 2 if name in ("Dev", "Fay") else 3) for name, points in counted.items()},
    }
    fay.check()


def test_the_big_screen_of_someone_who_is_playing_stays_put_and_shows_no_hand(browse):
    laptop = browse(PROJECTOR).become_guest("Olga")
    night = laptop.api("nights/", "POST", name="Ours", rounds=[{"game": "shithead"}], clock=600)["id"]
    path = f"nights/{night}/"
    friend, heard, sockets = browse().become_guest("Ann"), [], []
    expander = Expander()
    laptop.page.on("websocket", lambda socket: sockets.append(socket))
    laptop.page.on(
        "websocket", lambda socket: socket.on("framereceived", lambda text: heard.append(expander.read(text)))
    )
    laptop.goto(f"/n/{night}/screen/")
    for tab in (laptop, friend):
        tab.api(f"{path}join/", "POST")
    [match_id] = laptop.api(f"{path}next/", "POST", round=1)["tables"]
    for tab in (laptop, friend):
        tab.api(f"matches/{match_id}/join/", "POST")
    expect(laptop.page.locator(".board .card").first).to_be_visible()
    spectators = browse().api(f"matches/{match_id}/")
    assert [each for each in heard if each["type"] == "frame"] == [spectators]
    assert len(sockets) == 1
    assert laptop.page.url.endswith("/screen/")


def test_someone_whose_phone_was_away_is_left_out_and_comes_back_with_one_tap(browse, embedded_site):
    organiser = browse().become_guest()
    night = organiser.api("nights/", "POST", name="Ours", rounds=[MIA] * 2)["id"]
    ann, ben = (scan(browse, f"/n/{night}/", name) for name in ("Ann", "Ben"))
    ben.goto("about:blank")
    [match_id] = organiser.api(f"nights/{night}/next/", "POST", round=1)["tables"]
    expect(ann.page.get_by_text("is left out.")).to_be_visible()
    ann.until(lambda: any(player["present"] for player in ann.frame()["players"]))
    embedded_site.python(f"""
        from django.db.models import F
        from games.matches.models import Match
        Match.objects.filter(pk={match_id!r}).update(join_within=0, wake_at=F("created_at"))
    """)
    expect(ann.page.get_by_text("wins without playing")).to_be_visible()
    come_back([ann])
    expect(ann.page.get_by_role("heading", name="Place 1 of 2, with 12 points")).to_be_visible()
    expect(ben.goto(f"/n/{night}/").page.get_by_text("You missed your table")).to_be_visible()
    ben.button("I’m back").tap()
    expect(ben.button("Sit out")).to_be_visible()
    organiser.api(f"nights/{night}/next/", "POST", round=2)
    wait_for_the_deal([ann, ben])


def test_friends_keep_a_running_tally_under_their_clubs_rules(browse):
    owner = browse(SHORT_PHONE).become_guest("Olga")
    club = f"/c/{owner.api('clubs/', 'POST', name='The Regulars')['id']}/"
    owner.goto(club).page.get_by_role("link", name="Choose rules, and save them").tap()
    owner.page.get_by_label("Mia").check()
    owner.page.get_by_role("checkbox", name="Three lives").check()
    owner.button("Save for the club").tap()
    owner.page.get_by_role("dialog").get_by_label("Name").fill("Short one")
    owner.button("Save", exact=True).tap()
    expect(owner.button("Short one")).to_be_visible()
    owner.goto(club).page.get_by_role("link", name="Set up a match").tap()
    owner.page.get_by_label("Mia").check()
    expect(owner.button("Short one")).to_have_attribute("aria-pressed", "true")
    owner.button("Open the table").tap()
    owner.page.wait_for_url(AT_A_TABLE)

    friend = browse().goto(owner.page.url)
    expect(friend.page.get_by_text("It counts in the league of The Regulars.")).to_be_visible()
    friend.page.get_by_label("Your nickname").fill("Ann")
    with friend.page.expect_navigation():
        friend.button("Take a seat").tap()
    wait_for_the_deal([owner, friend])
    assert friend.api(f"matches/{friend.match_id}/rules/")["rules"]["lives"] == 3
    owner.api(f"matches/{owner.match_id}/resign/", "POST")
    friend.result.get_by_role("link", name="League").tap()
    expect(friend.page.locator(".league tbody tr").first).to_contain_text(re.compile(r"Ann\s*1\s*1\s*12"))

    owner.until(lambda: len(owner.api(f"clubs/{club[3:]}")["members"]) == 2)
    owner.goto(club).page.locator("summary", has_text="Settings").tap()
    for label in ("Start a new season", "Replace the link"):
        owner.page.locator(".club-settings").evaluate("each => each.open = true")
        owner.button(label).tap()
        owner.check()
        with owner.page.expect_navigation():
            owner.button("Yes, do it").tap()
    expect(friend.goto(club).page.get_by_role("heading", name="Season 2")).to_be_visible()
    assert friend.page.url == owner.page.url != owner.url + club


def test_a_tournament_goes_from_the_admin_to_the_home_page_to_a_trophy(browse, start):
    site = start(EmbeddedSite())
    sessions = site.python("""
        from tests.support.sessions import session_of
        from tests.support.moderation import appointed
        from tests.support.cast import person
        result = [session_of(each) for each in (appointed("tapster"), person("ann"), person("ben"))]
    """)
    zones = ("Europe/Berlin", "Asia/Tokyo", "America/New_York")
    staff, ann, ben = (
        browse(site=site, timezone_id=zone).use_session(key)
        for zone, key in zip(zones, sessions, strict=True)
    )
    starts_at = (datetime.now(UTC) + timedelta(minutes=90)).replace(second=0, microsecond=0)
    staff.goto("/admin/nights/tournament/").check()
    staff.page.get_by_role("link", name="Schedule a tournament").tap()
    staff.page.get_by_label("Name").fill("The Cup")
    staff.page.get_by_label("Starts").fill(f"{starts_at.astimezone(ZoneInfo(zones[0])):%Y-%m-%dT%H:%M}")
    staff.page.get_by_label("Rated").check()
    for number in (2, 3):
        staff.page.get_by_label(f"Round {number}").select_option("")
    staff.check()
    staff.button("Save").tap()
    staff.page.get_by_role("link", name="The Cup").tap()
    staff.page.wait_for_url("**/change/")
    staff.check()

    for tab, zone in ((ann, zones[1]), (ben, zones[2])):
        listed = tab.goto("/").page.get_by_role("link", name="The Cup")
        expect(listed).to_contain_text(f"{starts_at.astimezone(ZoneInfo(zone)):%H:%M}")
        expect(listed).to_contain_text(re.compile(r"starts in 8\d:\d\d"))
        tab.check()
        listed.tap()
        tab.button("I’m in").tap()
        expect(tab.page.get_by_text("You will be called")).to_be_visible()
    ben.goto("/leaderboard/")
    move = """
        from datetime import timedelta
        from config import clock
        from games.nights import models, staff
        starts_at = clock.now() + timedelta(minutes={})
        staff.reschedule(models.Night.objects.get().pk, None, starts_at=starts_at)
    """
    site.python(move.format(10))
    expect(ben.page.get_by_text("The tournament “The Cup” starts within 15 minutes.")).to_be_visible()
    site.python(move.format(0))
    wait_for_the_deal([ann, ben])
    ben.api(f"matches/{ben.match_id}/resign/", "POST")
    expect(ann.result).to_contain_text("Provisional rating")
    ann.result.get_by_role("link", name="Back to the night").tap()
    expect(ann.page.get_by_role("region", name="The podium")).to_contain_text("ann")
    ann.until(lambda: not ann.api("nights/")["tournaments"])
    expect(ben.goto("/players/ann/").page.get_by_role("list", name="Trophies")).to_contain_text("The Cup")
    ben.check()


@pytest.mark.parametrize(("players", "table_size"), [(200, 4), (30, 8)])
def test_a_crowd_with_the_longest_names_fits_every_screen_in_the_longest_language(
    browse, start, players, table_size
):
    site = start(EmbeddedSite())
    night, club, session = site.python(f"""
        from tests.support.sessions import session_of
        from games.nights.clubs import ownership
        from games.nights.night import attendance, commands, programme
        from tests.support.cast import person
        everyone = [person(f"W{{number:09}}".ljust(30, "W")) for number in range({players + 1})]
        club = ownership.create(everyone[0], "W000000000".ljust(60, "W"))
        rounds = [programme.new_round("shithead") for _ in range(2)]
        terms = dict(table_size={table_size}, clock=600, round_minutes=30)
        night = commands.open_night(everyone[0], club.name, rounds, club, **terms)
        for each in everyone[1:]:
            attendance.join(night.pk, each)
        result = [night.pk, club.key, session_of(everyone[0])]
    """)
    screen = browse(PROJECTOR, site, locale=PSEUDO).goto(f"/n/{night}/screen/")
    phone = browse(SHORT_PHONE, site, locale=PSEUDO).use_session(session).goto(f"/n/{night}/")
    found = []

    def look(sign):
        screen.page.locator(sign).first.wait_for()
        for size in ({"width": 1024, "height": 768}, PROJECTOR["viewport"]):
            screen.page.set_viewport_size(size)
            found.extend(f"{sign}: {each}" for each in screen.page.evaluate(CUT_OFF))
        found.extend(
            each
            for each in faults(screen)
            if "Not translated" in each and "--host" not in each and "/n/" not in each.partition(": ")[2]
        )
        for tab in phone.page.locator(".night-tabs > .choices input").all():
            tab.check()
            found.extend(each for each in faults(phone) if "--host" not in each)

    look(".big-link")
    tables = phone.api(f"nights/{night}/next/", "POST", round=1)["tables"]
    look(".night-tables .open")
    site.python(f"""
        from tests.nights.evenings import reader, sit
        from tests.support.cast import play_on
        for match_id in {tables}:
            sit(match_id)
        for match_id in {tables[:3]}:
            play_on(reader.load(match_id), 40)
    """)
    look(".board-layout")
    phone.api(f"nights/{night}/time/", "POST", round=1, now=True)
    look(".night-tables .finished")
    phone.api(f"nights/{night}/finish/", "POST")
    look(".night-podium li")
    phone.goto(f"/c/{club}/").page.locator("details").evaluate_all(
        "all => all.forEach((each) => each.open = true)"
    )
    found.extend(each for each in faults(phone) if "--host" not in each)
    assert found == []


LIKE_SAFARI = """
    addEventListener("click", () => { window.tapped = true; }, true);
    WakeLock.prototype.request = async () => {
        if (!window.tapped) throw new DOMException("It needs a tap.", "NotAllowedError");
        window.awake = true;
        return { released: false, release() {} };
    };
"""


def test_a_browser_that_keeps_its_screen_on_only_after_a_tap_asks_for_one(browse):
    phone = browse(SHORT_PHONE).become_guest()
    night = phone.api("nights/", "POST", name="Thursday", rounds=[MIA])["id"]
    phone.api(f"nights/{night}/join/", "POST")
    phone.page.add_init_script(LIKE_SAFARI)
    for page in (f"/n/{night}/", f"/n/{night}/screen/"):
        phone.goto(page).button("Keep the screen on").tap()
        expect(phone.button("Keep the screen on")).to_be_hidden()
        assert phone.page.evaluate("window.awake")
