import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from channels.testing import ApplicationCommunicator

from config.http.gate import RequestGate
from config.http.rate_limits import RateLimit, network_of
from config.refusal import Refusal
from config.rest.strict_json import MAX_BODY_BYTES
from tests.support.cast import api_for


def post_raw(user, body, content_type="application/json"):
    return api_for(user).generic("POST", "/api/v1/matches/", body, content_type)


@pytest.mark.parametrize(
    ("body", "status", "code"),
    [
        (b"{", 400, "bad_json"),
        (b"[]", 400, "bad_json"),
        (b'{"game": "\xff"}', 400, "bad_json"),
        (b'{"game": "\\ud800"}', 400, "bad_json"),
        (b'{"rules": {"\\u0000": 1}}', 400, "bad_json"),
        (b'{"clock": NaN}', 400, "bad_json"),
        pytest.param(b'{"clock": ' + b"9" * 9000 + b"}", 400, "bad_json", id="huge number"),
        pytest.param(b'{"rules":' + b"[" * 17 + b"]" * 17 + b"}", 400, "too_deep", id="deep"),
        pytest.param(b'{"rules":' + b"[" * 5000 + b"]" * 5000 + b"}", 400, "too_deep", id="very deep"),
        pytest.param(b" " * (MAX_BODY_BYTES + 1), 413, "too_large", id="large"),
    ],
)
def test_a_bad_body_is_refused_with_a_code(host, body, status, code):
    response = post_raw(host, body)
    assert (response.status_code, response.json()["code"]) == (status, code)


def test_a_body_with_a_byte_order_mark_and_crlf_reads_like_a_clean_one(host):
    body = json.dumps({"game": "Mia", "preset": "Classic", "seats": ["me", "open"]}, indent=2)
    assert post_raw(host, body.replace("\n", "\r\n").encode("utf-8-sig")).status_code == 201


def test_every_kind_of_error_has_the_one_shape(host):
    responses = [
        post_raw(host, b"game=mia", "text/plain"),
        api_for(host).delete("/api/v1/games/"),
        api_for(host).post("/api/v1/matches"),
        api_for().post("/api/v1/matches/"),
        api_for().get("/api/v1/games/", HTTP_AUTHORIZATION="Bearer nonsense"),
    ]
    assert [response.status_code for response in responses] == [415, 405, 404, 401, 401]
    assert all(set(response.json()) == {"code", "detail"} for response in responses)


async def through_gate(*chunks, headers=(), query=b"", path="/"):
    async def echo_length(scope, receive, send):
        assert len((await receive())["body"]) == int(dict(scope["headers"])[b"content-length"])
        await send({"type": "http.response.start", "status": 200})

    scope = {"type": "http", "path": path, "query_string": query, "headers": headers}
    gate = ApplicationCommunicator(RequestGate(echo_length), scope)
    for chunk, more in chunks:
        await gate.send_input({"type": "http.request", "body": chunk, "more_body": more})
    return (await gate.receive_output(20))["status"]


@pytest.mark.django_db
async def test_the_gate_refuses_a_large_body_before_it_has_all_arrived():
    assert await through_gate(headers=[(b"content-length", b"999999999")]) == 413
    assert await through_gate((b"x" * MAX_BODY_BYTES, True), (b"x", True)) == 413
    assert await through_gate((b"{", True), (b"}", False)) == 200
    assert await through_gate((b"", False), query=b"q=%00") == 400


def passes(limit, who):
    try:
        limit.spend(who)
    except Refusal as refusal:
        return refusal.status != 429
    return True


def test_a_limit_is_exact_under_a_race_and_separate_for_each_caller(settings):
    limit = RateLimit("tries", 10, 10**9)
    with ThreadPoolExecutor(8) as threads:
        assert sum(threads.map(lambda _: passes(limit, "one"), range(60))) == 10
    assert passes(limit, "another")
    settings.TAPROOM_RATE_LIMITS = False
    assert passes(limit, "one")


def test_an_ipv6_network_counts_as_one_address():
    assert network_of("2001:db8::1") == network_of("2001:db8::ffff:2") != network_of("2001:db8:0:1::1")
    assert network_of("::ffff:192.0.2.1") == network_of("192.0.2.1") != network_of("192.0.2.2")
