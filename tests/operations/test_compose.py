"""Compose only reads the file. `ProductionSite` runs the services' commands as plain processes."""

import json
import shutil
import subprocess

import pytest

from tests.support.fixtures import need
from tests.support.processes import ROOT
from tests.support.services import find_compose
from tests.support.sites import clean_environment

REQUIRED = {
    "POSTGRES_PASSWORD": "p" * 32,
    "TAPROOM_SECRET_KEY": "k" * 64,
    "TAPROOM_URL": "https://example.org",
}


@pytest.fixture
def compose_config(tmp_path):
    """In a folder of its own, so that a real site's .env is never read."""
    compose = need(find_compose)
    shutil.copy(ROOT / "docker-compose.yml", tmp_path)
    environment = {name: value for name, value in clean_environment().items() if name not in REQUIRED}

    def compose_config(variables):
        (tmp_path / ".env").write_text("".join(f"{name}={value}\n" for name, value in variables.items()))
        command = [*compose, "config", "--format", "json"]
        return subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)

    return compose_config


def test_the_file_is_valid_and_describes_a_site_that_can_grow(compose_config):
    done = compose_config(REQUIRED | {"TAPROOM_BOT_DELAY": "2"})
    assert done.returncode == 0, done.stderr
    services = json.loads(done.stdout)["services"]
    assert [name for name, service in services.items() if "ports" in service] == ["proxy"]
    assert [name for name, service in services.items() if "healthcheck" not in service] == ["migrate"]
    for name in ("web", "clock", "thinking", "beat"):
        assert services[name]["depends_on"]["migrate"]["condition"] == "service_completed_successfully"
        assert services[name]["environment"]["TAPROOM_BOT_DELAY"] == "2"
        assert "container_name" not in services[name]


@pytest.mark.parametrize("port", [None, 8443])
def test_the_proxy_publishes_the_sites_port_for_http_3_too_and_sees_ipv6_visitors(compose_config, port):
    own_port = {"TAPROOM_URL": f"https://example.org:{port}", "TAPROOM_PUBLISHED_PORT": port} if port else {}
    config, port = json.loads(compose_config(REQUIRED | own_port).stdout), port or 443
    proxy, web = config["services"]["proxy"], config["services"]["web"]
    published = {(int(each["published"]), each["target"], each["protocol"]) for each in proxy["ports"]}
    assert published == {(80, 80, "tcp"), (port, port, "tcp"), (port, port, "udp")}
    assert web["environment"]["TAPROOM_PUBLISHED_PORT"] == str(port)
    assert [name for name in proxy["networks"] if config["networks"][name].get("enable_ipv6")] == ["outside"]
    assert list(web["networks"]) == ["default"]


def test_a_password_in_single_quotes_arrives_whole(compose_config):
    services = json.loads(compose_config(REQUIRED | {"POSTGRES_PASSWORD": "'a$b/c#d@e'"}).stdout)["services"]
    given = [
        services["web"]["environment"]["PGPASSWORD"],
        services["postgres"]["environment"]["POSTGRES_PASSWORD"],
    ]
    assert [each.replace("$$", "$") for each in given] == ["a$b/c#d@e"] * 2


@pytest.mark.parametrize("missing", REQUIRED)
def test_no_secret_has_a_default(compose_config, missing):
    done = compose_config({name: value for name, value in REQUIRED.items() if name != missing})
    assert done.returncode
    assert f"Set {missing} in .env" in done.stderr
