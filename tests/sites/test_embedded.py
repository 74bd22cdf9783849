"""`taproom serve` with nothing configured."""

import re
from itertools import product

import httpx
import pytest
from websockets.exceptions import ConnectionClosed

from config.http.addresses import network_addresses
from tests.sites.back_pressure import check_back_pressure
from tests.support.players import play_to_the_end
from tests.support.processes import wait_until
from tests.support.sites import TAPROOM, EmbeddedSite, Site, Web


@pytest.mark.long
def test_a_kill_on_a_bots_turn_loses_no_move_and_the_bot_moves_once(start):
    site = start(EmbeddedSite(TAPROOM_BOT_DELAY=3600))
    wait_until(lambda: "createsuperuser" in site.web.output, "the greeting, which follows the listening")
    player = site.guest()
    frame = player.open_table("mia", rules={"lives": 3}, clock=600)
    while frame["prompt"] is not None:
        frame = player.act(frame)
    site.web.kill()
    site.env["TAPROOM_BOT_DELAY"] = "0"
    site.python("from games.matches.models import Match; Match.objects.update(wake_at='2020-01-01T00:00Z')")
    site.web.start()

    last = play_to_the_end(player.socket(frame["id"]))
    steps = player.get(f"matches/{last['id']}/replay/").json()["steps"]
    assert steps[frame["seq"] - 1]["view"] == frame["view"]
    assert steps[frame["seq"]]["source"] == "bot"
    site.taproom("verify", "-", input=player.get(f"matches/{last['id']}/record/").text)


@pytest.mark.long
def test_a_graceful_stop_tells_sockets_to_come_back_and_the_lost_time_is_given_back(start):
    site = start(EmbeddedSite())
    player = site.guest()
    socket = player.socket(player.open_table("mia", clock=600)["id"])
    before = socket.my_turn()
    site.web.stop()
    with pytest.raises(ConnectionClosed) as closed:
        socket.message("never")
    assert closed.value.rcvd.code == 1012
    assert "Traceback" not in site.web.output

    site.web.start()
    after = player.socket(before["id"]).frame
    assert (after["prompt"], after["clock_reset"]) == (before["prompt"], True)
    assert after["deadline"] > before["deadline"]


@pytest.mark.long
def test_a_client_that_never_reads_holds_up_nobody_and_is_then_shown_the_latest(embedded_site):
    check_back_pressure(embedded_site)


def test_a_session_needs_the_csrf_token_and_a_bearer_token_does_not(embedded_site):
    browser = embedded_site.player()
    browser.get("/rules/")
    csrf = {"X-CSRFToken": browser.cookies["csrftoken"]}
    assert browser.request("POST", "guests/", {"session": True}).status_code == 403
    assert browser.request("POST", "guests/", {"session": True}, csrf).status_code == 201
    table, csrf = {"game": "mia", "seats": ["me", "open"]}, {"X-CSRFToken": browser.cookies["csrftoken"]}
    assert browser.request("POST", "matches/", table).status_code == 403
    assert (
        browser.request("POST", "matches/", table, csrf | {"Origin": "http://other.test"}).status_code == 403
    )
    assert browser.request("POST", "matches/", table, csrf).status_code == 201


@pytest.mark.long
def test_listening_on_every_address_it_prints_the_networks_and_invites_to_it(start):
    site = start(Site())
    web = Web([*TAPROOM, "serve"], site.folder / "web.log", env=site.env)
    web.command[web.command.index("127.0.0.1")] = "0.0.0.0"
    site.webs, site.processes = [web], [web.start()]
    addresses = [f"http://{address}:{web.port}/" for address in network_addresses()]
    wait_until(lambda: (addresses[0] if addresses else "on no network") in web.output)

    host = site.guest()
    match_id = host.open_table("mia", ["me", "open"])["id"]
    assert f"{(addresses or [web.url + '/'])[0]}m/{match_id}/" in host.get(f"/m/{match_id}/").text


def test_a_pages_files_are_fingerprinted_compressed_beforehand_and_kept_for_good(embedded_site):
    visitor = embedded_site.player()
    files = re.findall(r'"(/static/bundle/[^"]+)"', visitor.get("/").text)
    assert len(files) > 5
    for path, encoding in product(files, ("gzip", "br")):
        with httpx.stream("GET", embedded_site.url + path, headers={"Accept-Encoding": encoding}) as answer:
            assert answer.headers["Content-Encoding"] == encoding, path
            assert "immutable" in answer.headers["Cache-Control"]
    assert "immutable" not in visitor.get("/static/bundle/admin.js").headers["Cache-Control"]


@pytest.mark.long
def test_a_second_server_on_the_same_data_folder_is_refused(start):
    site = start(EmbeddedSite())
    second = site.taproom("serve", "--port", 0, check=False)
    assert (second.returncode, "Another server is using" in second.stderr) == (1, True)
    assert httpx.get(site.url).status_code == 200
