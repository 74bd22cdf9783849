"""The shipped Caddyfile on a real Caddy, started as docker-compose.yml starts it."""

import re
import ssl
from contextlib import suppress

import httpx
import pytest
import yaml
from redis import Redis

from tests.support.fixtures import need
from tests.support.players import Player, play_to_the_end
from tests.support.processes import ROOT, Process, free_port, listening, wait_until
from tests.support.services import find_caddy
from tests.support.sites import TAPROOM, EmbeddedSite, ProductionSite, Site, Web

ON_LOOPBACK = """
    admin off
    local_certs
    skip_install_trust
    default_bind 127.0.0.1
    auto_https disable_redirects
"""


def run_caddy(site, ready, **popen):
    need(find_caddy)
    command = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]["proxy"]["command"]
    variables = {
        "CADDY_GLOBAL_OPTIONS": ON_LOOPBACK,
        "WEB_NAME": "127.0.0.1",
        "WEB_PORT": str(site.webs[0].port),
        **dict.fromkeys(("XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(site.folder)),
    }
    caddy = Process(
        [part.replace("$$", "$") for part in command],
        site.folder / "caddy.log",
        ready,
        env=site.env | variables,
        **popen,
    )
    site.processes.append(caddy)
    return caddy.start()


@pytest.mark.long
def test_a_match_is_played_through_caddy_and_its_log_keeps_no_private_address(start):
    url = f"https://localhost:{free_port()}"
    site = start(EmbeddedSite(TAPROOM_URL=f"{url}/", TAPROOM_PROXIES="*", TAPROOM_RATE_LIMITS="on"))
    authority = site.folder / "caddy/pki/authorities/local/root.crt"
    caddy = run_caddy(site, authority.exists)

    def has_certificate():
        with suppress(httpx.TransportError, ssl.SSLError):
            return httpx.get(
                f"{url}/healthz", verify=ssl.create_default_context(cafile=authority), trust_env=False
            )

    wait_until(has_certificate, "Caddy's certificate")
    with Player(url, tls=ssl.create_default_context(cafile=authority)) as player:
        assert len(player.get("/static/bundle/art.svg").content) > 10_000
        match_id = player.become_guest().open_table("mia", private=True)["id"]
        assert f"{url}/m/{match_id}/" in player.get(f"/m/{match_id}/").text
        assert "Content-Encoding" not in player.get(f"/m/{match_id}/", {"Accept-Encoding": "gzip"}).headers
        assert play_to_the_end(player.socket(match_id))["status"] == "finished"

        site.web.kill()
        assert player.get(f"/m/{match_id}/", {"Referer": f"{url}/m/{match_id}/"}).status_code in (502, 503)
    wait_until(lambda: "http.log.error" in caddy.output, "the error to be logged")
    assert match_id not in caddy.output


@pytest.mark.long
def test_a_matchs_sockets_go_to_one_web_process_and_to_another_if_that_freezes_or_dies(start, postgres):
    url = f"http://127.0.0.1:{free_port()}"
    site = start(ProductionSite(postgres=postgres, TAPROOM_URL=url))
    # Only Compose's own name server gives one name for both.
    both = "".join(f"a 127.0.0.1 {web.port}\n" for web in site.webs)
    shipped = (ROOT / "Caddyfile").read_text()
    (site.folder / "Caddyfile").write_text(
        re.sub(r"(?s)dynamic a .*?\t}", f"dynamic multi {{\n{both}}}", shipped)
    )
    run_caddy(site, lambda: listening(int(url.rpartition(":")[2])), cwd=site.folder)

    def sockets_by_process():
        rows = "Heartbeat.objects.filter(role='web').values_list('sockets', flat=True)"
        return site.python(f"from games.matches.models import Heartbeat; result = sorted({rows})")

    with Player(url) as player:
        tables = [player.become_guest().open_table(seats=["me", "open"])["id"] for _ in range(20)]
        for match_id in tables:
            for _ in range(7):
                player.socket(match_id)
        held = wait_until(lambda: sum(found := sockets_by_process()) == 140 and found, "all to be counted")
        assert [count % 7 for count in held] == [0, 0]
        assert min(held) > 0
        with Redis.from_url(site.redis.url) as layer:
            followers = layer.pubsub_numsub(*(f"asgi__group__notices.{each}" for each in tables))
        assert {count for _, count in followers} == {1}

        for fault in (site.webs[0].freeze, site.webs[0].kill):
            fault()
            assert [player.socket(match_id).frame["id"] for match_id in tables] == tables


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
