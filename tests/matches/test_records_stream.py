import json
import zlib

from asgiref.sync import sync_to_async
from django.test import AsyncClient

from config.http import queues
from games.engine.verify import verify_any
from games.matches.api import records
from games.matches.models import Match
from games.rules import find_game
from tests.support.cast import forfeited_match, start_match


async def download(path):
    headers = {"Accept": records.LINES, "Accept-Encoding": "gzip"}
    response = await AsyncClient().get(f"/api/v1/players/{path}", headers=headers)
    if response.status_code != 200:
        return response.status_code
    body = b"".join([part async for part in response.streaming_content])
    if response.get("Content-Encoding") == "gzip":  # as many clients do, up to the end of the first member
        body = zlib.decompress(body, wbits=zlib.MAX_WBITS | 16)
    return [json.loads(line) for line in body.splitlines()]


async def test_every_finished_public_match_is_a_line_that_verifies(
    transactional_db, host, visitor, monkeypatch
):
    monkeypatch.setattr(records, "AT_ONCE", 2)

    @sync_to_async
    def play():
        start_match(host, visitor)
        forfeited_match(host, visitor, ranked=False, private=True)
        ids = [forfeited_match(host, visitor, game=game) for game in ("mia", "shithead", "mia", "mia")]
        same_moment = Match.objects.get(pk=ids[1]).ended_at
        Match.objects.filter(pk=ids[2]).update(ended_at=same_moment)  # across the end of a batch
        return ids, same_moment.isoformat().replace("+00:00", "Z")

    ids, moment = await play()
    lines = await download("HOST/records/")
    assert [line["match"] for line in lines] == [ids[0], *sorted(ids[1:3]), ids[3]]
    assert all(verify_any(line, find_game).ok for line in lines)
    assert [line["match"] for line in await download("host/records/?game=Shithead")] == [ids[1]]
    assert [line["match"] for line in await download(f"host/records/?since={moment}")] == [ids[3]]
    refused = ["nobody/records/", "host/records/?game=chess", "host/records/?since=soon"]
    assert [await download(path) for path in refused] == [404, 404, 400]


async def test_a_download_that_has_begun_is_not_cut_off_by_a_full_queue(
    transactional_db, host, visitor, monkeypatch
):
    match_id = await sync_to_async(forfeited_match)(host, visitor)
    monkeypatch.setattr(queues, "MOST_WAITING", 0)
    assert [line["match"] for line in await download("host/records/")] == [match_id]
