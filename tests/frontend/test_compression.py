"""No secret is compressed together with a stranger's text."""

import gzip

import pytest

from games.matches.setup import challenges
from games.matches.setup.terms import Terms
from tests.support.cast import api_for, browser_for, start_match

GZIP = {"HTTP_ACCEPT_ENCODING": "gzip"}


def is_compressed(client, path):
    response = client.get(path, **GZIP)
    assert response.status_code == 200
    return response.get("Content-Encoding") == "gzip"


def test_what_a_visitor_may_read_is_compressed_and_what_a_player_reads_is_not(host, visitor):
    match_id = start_match(host, visitor, game="shithead").header.id
    for path in ("/", f"/m/{match_id}/", f"/api/v1/matches/{match_id}/", "/api/v1/tables/"):
        assert is_compressed(browser_for(), path), path
        assert not is_compressed(browser_for(host), path), path
        assert not is_compressed(api_for(host), path), path


@pytest.mark.parametrize("path", ["/rules/mia/", "/new/"])
def test_a_long_page_is_compressed_for_a_player_and_then_names_none_of_their_tables(host, visitor, path):
    private = challenges.challenge(visitor, Terms("mia", private=True), [visitor, host]).header.id
    assert private in browser_for(host).get("/rules/").text
    assert private not in gzip.decompress(browser_for(host).get(path, **GZIP).content).decode()


def test_a_replay_is_compressed_for_a_player_and_holds_nobodys_name(host, visitor):
    match_id = start_match(host, visitor, game="shithead").header.id
    response = browser_for(host).get(f"/api/v1/matches/{match_id}/replay/", **GZIP)
    assert visitor.username.encode() not in gzip.decompress(response.content)
