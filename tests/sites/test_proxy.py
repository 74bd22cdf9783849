"""The shipped Caddyfile on a real Caddy, started as docker-compose.yml starts it."""

import ssl
from contextlib import suppress

import httpx
import pytest
import yaml

from tests.support.fixtures import need
from tests.support.players import Player, play_to_the_end
from tests.support.processes import ROOT, Process, free_port, wait_until
from tests.support.services import find_caddy
from tests.support.sites import TAPROOM, EmbeddedSite, Site, Web

ON_LOOPBACK = """
    admin off
    local_certs
    skip_install_trust
    default_bind 127.0.0.1
    auto_https disable_redirects
"""


def start_caddy(site):
    need(find_caddy)
    command = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]["proxy"]["command"]
    variables = {
        "CADDY_GLOBAL_OPTIONS": ON_LOOPBACK,
        "WEB_NAME": "127.0.0.1",
        "WEB_PORT": str(site.web.port),
        **dict.fromkeys(("XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(site.folder)),
    }
    authority = site.folder / "caddy/pki/authorities/local/root.crt"
    caddy = Process(
        [part.replace("$$", "$") for part in command],
        site.folder / "caddy.log",
        authority.exists,
        env=site.env | variables,
    )
    site.processes.append(caddy)
    return caddy.start(), authority


@pytest.mark.long
def test_a_match_is_played_through_caddy_and_its_log_keeps_no_private_address(start):
    url = f"https://localhost:{free_port()}"
    site = start(EmbeddedSite(TAPROOM_URL=f"{url}/", TAPROOM_PROXIES="*", TAPROOM_RATE_LIMITS="on"))
    caddy, authority = start_caddy(site)

    def has_certificate():
        with suppress(httpx.TransportError, ssl.SSLError):
            return httpx.get(
                f"{url}/healthz", verify=ssl.create_default_context(cafile=authority), trust_env=False
            )

    wait_until(has_certificate, "Caddy's certificate")
    with Player(url, tls=ssl.create_default_context(cafile=authority)) as player:
        assert len(player.get("/static/bundle/app.js").content) > 10_000
        match_id = player.become_guest().open_table("mia", private=True)["id"]
        assert f"{url}/m/{match_id}/" in player.get(f"/m/{match_id}/").text
        assert play_to_the_end(player.socket(match_id))["status"] == "finished"

        site.web.kill()
        assert player.get(f"/m/{match_id}/", {"Referer": f"{url}/m/{match_id}/"}).status_code in (502, 503)
    wait_until(lambda: "http.log.error" in caddy.output, "the error to be logged")
    assert match_id not in caddy.output


@pytest.mark.long
def test_listening_on_ipv6_it_believes_a_proxy_at_an_ipv4_address(start):
    site = start(Site(TAPROOM_URL="https://games.example.org", TAPROOM_PROXIES="127.0.0.1"))
    web = Web([*TAPROOM, "serve"], site.folder / "web.log", env=site.env)
    # As with `::`, the peer is then ::ffff:127.0.0.1, and only loopback is listened on.
    web.command[web.command.index("127.0.0.1")] = "::ffff:127.0.0.1"
    site.webs, site.processes = [web], [web]
    web.start()
    forwarded = {"Host": "games.example.org", "X-Forwarded-Proto": "https"}
    assert site.player().get("/rules/", forwarded).status_code == 200
    assert site.player().get("/rules/", {"Host": "games.example.org"}).status_code == 301
