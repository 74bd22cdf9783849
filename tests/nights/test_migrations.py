import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from accounts.guests.users import create_guest
from tests.nights.evenings import open_night


@pytest.mark.long
def test_the_points_of_a_guest_who_had_signed_in_stay_with_their_account(
    transactional_db, host, visitor, stranger
):
    guest = create_guest()
    night = open_night(host, guest, visitor)
    night.play_round(1, guest, visitor)
    guest.attendances.update(user=stranger)
    executor = MigrationExecutor(connection)
    latest = executor.loader.graph.leaf_nodes()
    merges = executor.migrate([("nights", "0004_rename_succession")]).apps.get_model("nights", "GuestMerge")
    merges.objects.create(guest_id=guest.pk, account_id=stranger.pk)
    MigrationExecutor(connection).migrate(latest)
    assert night.points() == {"stranger": 12, "visitor": 0}


@pytest.mark.long
def test_a_night_that_is_under_way_gets_a_code(transactional_db, host):
    night = open_night(host)
    executor = MigrationExecutor(connection)
    latest = executor.loader.graph.leaf_nodes()
    executor.migrate([("nights", "0006_former_names")])
    MigrationExecutor(connection).migrate(latest)
    assert len(night.get()["code"]) == 6
