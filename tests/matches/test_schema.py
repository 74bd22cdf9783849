"""The OpenAPI schema says what is really sent, and the TypeScript is made from it."""

import json
import subprocess

import msgspec
import pytest
from drf_spectacular.generators import SchemaGenerator
from jsonschema import ValidationError

from config.rest.openapi import SchemaWithErrors
from games.matches.presenters.frames import frame_for
from games.matches.setup import seating
from games.matches.setup.terms import Terms
from games.rules import all_games
from tests.support.cast import api_for, play_on, start_match
from tests.support.openapi import check_against, schema
from tests.support.processes import ROOT

CLIENT = """
import type { MiaFrame, ShitheadFrame, TenthousandFrame } from "./wire";

export const lives = (frame: MiaFrame): number[] => frame.view.lives;
export const scores = (frame: TenthousandFrame): number[] => frame.view.scores;
export const cards = (frame: ShitheadFrame) => frame.legal.map((each) => each.type === "play" && each.cards);
// @ts-expect-error
export const pile = (frame: MiaFrame) => frame.view.pile;
// @ts-expect-error
export const claim = (frame: ShitheadFrame) => frame.legal.some((each) => each.type === "announce");
"""


def as_sent(snapshot, user):
    return msgspec.json.decode(msgspec.json.encode(frame_for(snapshot, user and user.pk)))


@pytest.fixture(scope="module")
def generated():
    command = ["node", ROOT / "frontend/wire.mjs"]
    return subprocess.check_output(command, input=json.dumps(schema()), text=True)


def test_the_typescript_is_up_to_date(generated):
    assert (ROOT / "frontend/src/core/wire.ts").read_text() == generated, "Run tooling/generate."


def test_a_generated_client_has_typed_views_and_actions(generated, tmp_path):
    (tmp_path / "wire.ts").write_text(generated)
    (tmp_path / "client.ts").write_text(CLIENT)
    command = [ROOT / "node_modules/.bin/tsc", "--strict", "--noEmit", "client.ts"]
    checked = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert (checked.returncode, checked.stdout) == (0, "")


@pytest.mark.parametrize("game", all_games())
def test_real_frames_are_as_the_schema_says(host, game):
    snapshot = start_match(host, "easy", game=game)
    for steps in (0, *[1] * 6, None):
        snapshot = play_on(snapshot, steps)
        for viewer in (host, None):
            check_against(f"{game.capitalize()}Frame", as_sent(snapshot, viewer))
    for part, component in (("replay", "Replay"), ("check", "Verdict")):
        check_against(component, api_for().get(f"/api/v1/matches/{snapshot.header.id}/{part}/").json())


def test_a_table_before_the_deal_is_as_the_schema_says_and_drift_is_noticed(host):
    frame = as_sent(seating.open_table(Terms("mia"), [host, None]), host)
    check_against("Frame", frame)
    for drifted in (frame | {"unheard_of": 1}, frame | {"view": {"lives": 3}}, frame | {"seq": "1"}):
        with pytest.raises(ValidationError):
            check_against("Frame", drifted)


def test_the_served_schema_gives_every_operation_its_errors(db):
    served = json.loads(api_for().get("/api/v1/schema/", HTTP_ACCEPT="application/json").content)
    assert "4XX" in served["paths"]["/api/v1/matches/{match_id}/actions/"]["post"]["responses"]
    assert served["components"]["schemas"].keys() == schema()["components"]["schemas"].keys()


def test_structs_and_not_serializers_describe_every_response(monkeypatch):
    described = set()
    resolve = SchemaWithErrors.resolve_serializer

    def note_and_resolve(self, serializer, direction, *args, **kwargs):
        if direction == "response":
            described.add(serializer if isinstance(serializer, type) else type(serializer))
        return resolve(self, serializer, direction, *args, **kwargs)

    monkeypatch.setattr(SchemaWithErrors, "resolve_serializer", note_and_resolve)
    SchemaGenerator().get_schema(public=True)
    assert {"Frame", "Error", "Me"} <= {each.__name__ for each in described}
    assert [each for each in described if not issubclass(each, msgspec.Struct)] == []
