import gzip
import io
import json
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.management import CommandError, call_command
from django.db import connections

from accounts.models import User
from games.operations.backups import archive, saving
from tests.operations.contents import contents
from tests.support.cast import person
from tests.support.players import play_to_the_end
from tests.support.sites import TAPROOM, EmbeddedSite, ProductionSite, Site

SIGN_IN = """
from django.test import Client
from accounts.models import User
client = Client()
client.force_login(User.objects.get(username={name!r}))
result = "sessionid=" + client.cookies["sessionid"].value
"""


@pytest.mark.long
def test_a_live_site_moves_from_sqlite_to_postgresql_and_back_in_mid_match(
    start, postgres, push_service, tmp_path
):
    first = start(EmbeddedSite(TAPROOM_PUSH_SERVICES=push_service.origin))
    guest = first.guest()
    finished = play_to_the_end(guest.socket(guest.open_table("mia")["id"]))["id"]
    record = guest.get(f"matches/{finished}/record/").json()
    socket = guest.socket(guest.open_table("shithead", clock=3600)["id"])
    socket.my_turn()
    socket.act()
    live = socket.my_turn()
    cookie = {"Cookie": first.python(SIGN_IN.format(name=guest.username))}
    guest.post("push/subscriptions/", **push_service.phone().subscription).raise_for_status()
    pushes = first.player(guest.token).get("push/subscriptions/").json()
    puzzle = guest.get("puzzles/daily/mia/").json()
    answer = f"puzzles/{puzzle['id']}/answer/"
    verdict = guest.post(answer, action=puzzle["legal"][0]).json()
    first.taproom("backup", tmp_path / "first.gz")
    first.web.kill()
    assert (tmp_path / "first.gz").stat().st_mode & 0o077 == 0

    key = (first.folder / "data/secret_key").read_text()
    second = start(ProductionSite(1, postgres, restore=tmp_path / "first.gz", TAPROOM_SECRET_KEY=key))
    assert second.player().get(f"matches/{finished}/record/").json() == record
    found = second.player().get(f"matches/{live['id']}/", cookie).json()
    assert (found["seq"], found["view"], found["prompt"]) == (live["seq"], live["view"], live["prompt"])
    socket = second.player(guest.token).socket(live["id"])
    socket.act()
    live = socket.my_turn()
    assert second.guest().open_table()  # new rows get new ids
    piped = subprocess.run([*TAPROOM, "backup", "-"], env=second.env, capture_output=True, check=True).stdout
    assert (
        "Restore into a new, empty database"
        in second.taproom("restore", tmp_path / "first.gz", check=False).stderr
    )

    (tmp_path / "second.gz").write_bytes(piped)
    third = start(EmbeddedSite(restore=tmp_path / "second.gz"))
    assert third.player().get(f"matches/{live['id']}/", cookie).json()["view"] == live["view"]
    assert third.player(guest.token).get("push/subscriptions/").json() == pushes
    assert third.player().get(f"puzzles/{puzzle['id']}/").json() == puzzle
    assert third.player(guest.token).get(answer).json() == {"verdict": verdict}
    assert play_to_the_end(third.player(guest.token).socket(live["id"]))["status"] == "finished"


def test_a_backup_is_of_one_instant_and_holds_up_no_writer(transactional_db):
    person("early")

    class Interrupted(io.BytesIO):
        def write(self, chunk):
            if not self.tell():
                with ThreadPoolExecutor(1) as elsewhere:
                    elsewhere.submit(person, "late").result()
                    elsewhere.submit(connections.close_all)
            return super().write(chunk)

    saving.back_up(file := Interrupted(), moving=False)
    assert [user["username"] for user in contents(file.getvalue())["accounts.user"]] == ["early"]
    assert User.objects.count() == 2


def test_a_backup_overwrites_nothing_and_leaves_nothing_if_it_fails(transactional_db, tmp_path, monkeypatch):
    (tmp_path / "precious").write_text("kept")
    with pytest.raises(CommandError, match="already exists"):
        call_command("backup", tmp_path / "precious")
    with pytest.raises(CommandError, match=r"Cannot write .* No such file"):
        call_command("backup", tmp_path / "missing/backup.gz")

    def fill_up(file, header, lines):
        file.write(b"half")
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(archive, "write", fill_up)
    with pytest.raises(CommandError, match="No space left"):
        call_command("backup", tmp_path / "backup.gz")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"precious": "kept"}


def _header(**changes):
    header = {
        "taproom_backup": 1,
        "made_at": "2030-01-01T00:00:00Z",
        "migrations": [],
        "secret_key": "k" * 50,
    }
    return gzip.compress(json.dumps(header | changes).encode())


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "not a backup"),
        (b"SQLite format 3\0", "not a backup"),
        (gzip.compress(b"[1, 2]"), "not a backup"),
        (gzip.compress(b"[" * 5_000_000), "not a backup"),
        (_header(migrations=[]), "not a backup"),
        (_header(taproom_backup=2), "newer release"),
        (_header(migrations=[["matches", "9999_future"]]), "newer release"),
        (_header(migrations=[["matches", "0001_initial"]]), "already has accounts or matches"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_restore_that_cannot_be_done_says_why_and_changes_nothing(host, tmp_path, content, message):
    (tmp_path / "backup").write_bytes(content)
    with pytest.raises(CommandError, match=message):
        call_command("restore", tmp_path / "backup")
    assert User.objects.get() == host


@pytest.mark.long
def test_a_backup_that_was_cut_short_restores_nothing_and_a_whole_one_then_does(transactional_db, tmp_path):
    person("regular")
    saving.back_up(whole := io.BytesIO(), moving=False)
    (tmp_path / "cut").write_bytes(whole.getvalue()[:-4])
    with Site() as site:
        assert "There is no site in" in site.taproom("backup", tmp_path / "none", check=False).stderr
        assert "damaged or cut short" in site.taproom("restore", tmp_path / "cut", check=False).stderr
        variables = site.env | {"TAPROOM_SECRET_KEY": "another key" * 5}
        done = subprocess.run(
            [*TAPROOM, "restore", "-"], env=variables, input=whole.getvalue(), capture_output=True
        )
    assert done.returncode == 0, done.stderr
    assert b"everyone is signed out" in done.stderr
