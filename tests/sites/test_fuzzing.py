"""Generated requests and socket messages, against a real server. Nothing may give a 500."""

import json

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings, strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.errors import FailureGroup
from schemathesis.specs.openapi.checks import response_schema_conformance

from games.rules import all_games
from tests.support.players import play_to_the_end
from tests.support.sites import EmbeddedSite

pytestmark = [pytest.mark.long, pytest.mark.xdist_group("fuzzing")]

QUICK = {
    "derandomize": True,
    "database": None,
    "deadline": None,
    "suppress_health_check": list(HealthCheck),
    "phases": [Phase.generate],
}


@pytest.fixture(scope="module")
def site():
    with EmbeddedSite() as site:
        yield site
        assert "Traceback" not in site.output


def test_no_request_gives_a_500_or_an_answer_outside_the_schema(site):
    player, friend = site.accounts("fuzzer", "friend")
    finished = play_to_the_end(player.socket(player.open_table("mia")["id"]))["id"]
    live = friend.join(player.open_table("shithead", ["me", "open"], clock=3600)["id"])["id"]
    # Made-up ids find nothing, so most are replaced with real ones.
    real = {"match_id": [finished, live], "username": ["friend"], "game": list(all_games())}
    real["club_id"] = [player.post("clubs/", name="Ours").json()["id"] for _ in range(3)]
    real["night_id"] = [player.post("nights/", name="Ours", rounds=[{"game": "mia"}]).json()["id"]]
    for place in (f"clubs/{real['club_id'][0]}", f"nights/{real['night_id'][0]}"):
        friend.post(f"{place}/join/").raise_for_status()
    pad = {"one_table": True, "players": ["Gran"], "start": True}
    real["card_id"] = [
        player.post("nights/", rounds=[{"game": game, "real": True}], **pad).json()["my_match"]
        for game in all_games()
    ]
    schema = schemathesis.openapi.from_url(f"{site.url}/api/v1/schema/?format=json")
    operations = [result.ok() for result in schema.get_all_operations()]
    assert len(operations) > 30

    def fuzz(operation):
        @settings(max_examples=12, **QUICK)
        @given(st.one_of(*map(operation.as_strategy, schemathesis.GenerationMode)), st.integers(0, 3))
        def send(case, pick):
            for name in real.keys() & (case.path_parameters or {}).keys() if pick else ():
                case.path_parameters[name] = real[name][pick % len(real[name])]
            case.call_and_validate(
                headers=player.headers, checks=[not_a_server_error, response_schema_conformance]
            )

        try:
            send()
        except FailureGroup as group:
            return f"{operation.label}: {[failure.message for failure in group.exceptions]}"

    failures = "\n".join(filter(None, map(fuzz, operations)))
    assert not failures, failures


WORDS = [
    "type",
    "act",
    "action",
    "prompt",
    "play",
    "cards",
    "keep",
    "dice",
    "then",
    "announce",
    "value",
    "AS",
]
JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text(st.characters())
    | st.sampled_from(WORDS),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from(WORDS), inner, max_size=4),
    max_leaves=8,
)


@pytest.mark.parametrize("key", all_games())
def test_any_socket_message_is_played_or_refused_with_a_reason(site, key):
    player = site.guest()
    match_id = player.open_table(key, rules={}, clock=3600)["id"]
    socket = player.socket(match_id)
    shapes = [
        st.fixed_dictionaries(
            {"type": st.just(kind.__struct_config__.tag), **dict.fromkeys(kind.__struct_fields__, JSON)}
        )
        for kind in all_games()[key].action_types
        if kind.__struct_fields__
    ]

    @settings(max_examples=150, **QUICK)
    @given(st.data())
    def send(data):
        act = st.fixed_dictionaries({"type": st.just("act"), "action": st.one_of(JSON, *shapes)})
        message = data.draw(st.binary() | st.text() | JSON.map(json.dumps) | act)
        prompt = socket.my_turn()["prompt"]
        socket.connection.send(
            json.dumps(message | {"prompt": prompt}) if isinstance(message, dict) else message
        )
        while (answer := socket.receive())["type"] == "frame" and answer["prompt"] == prompt:
            pass
        assert answer["type"] == "frame" or (answer["code"] != "server_error" and answer["detail"])

    send()
    assert player.frame(match_id)["seq"] >= socket.frame["seq"]
