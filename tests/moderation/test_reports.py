from datetime import timedelta

import pytest
from django.db import DatabaseError, connection, transaction
from django.utils import timezone

from config.db.append_only import AppendOnlyError
from games.chat.models import Line
from games.matches import endings
from games.matches.models import Match
from games.moderation import farming
from games.moderation.models import AuditEntry, Case, Quote, Report
from games.ratings.changes import ratings_lock
from games.ratings.voiding import mark_as_void
from tests.support.cast import api_for, browser_for, forfeited_match, play_on, start_match
from tests.support.moderation import appointed, do, filed, page_of, report, speak


def test_a_report_opens_on_its_line_though_200_follow_and_the_chat_is_deleted(
    host, visitor, moderator, match_id
):
    speak(host, match_id, "Good luck!")
    case = filed(host, visitor, message=speak(visitor, match_id, "<i>You clot</i>").pk).case
    Line.objects.bulk_create(
        Line(match_id=match_id, author=visitor, text=f"Noise {n}.", seq=1, spectator=False)
        for n in range(200)
    )
    page = browser_for(moderator).get(page_of(case))
    assert [each.text for each in page.context["all_evidence"][0].chat if each.reported] == [
        "<i>You clot</i>"
    ]
    assert all(part in page.text for part in ("&lt;i&gt;You clot", "Good luck!", "Noise 0.", "/embed/#1"))
    assert "Noise 50." not in page.text

    Line.objects.all().delete()
    assert "You clot" in browser_for(moderator).get(page_of(case)).text


def test_an_upheld_line_is_hidden_everywhere_and_kept_as_evidence(host, visitor, moderator, match_id):
    complaint = filed(host, visitor, message=speak(visitor, match_id, "You clot").pk)
    do(moderator, complaint.case, "uphold", reports=complaint.pk)
    for reader in (host, visitor, None):
        assert api_for(reader).get(f"/api/v1/matches/{match_id}/chat/").json()["results"] == []
    assert Quote.objects.get(reported=True).text == "You clot"
    assert Case.objects.get().closed_at


def test_reports_about_one_player_share_a_case_and_only_the_ticked_are_decided(
    host, visitor, stranger, moderator
):
    first, again, second = filed(host, visitor), filed(host, visitor), filed(stranger, visitor)
    assert first == again
    assert "still open" in do(moderator, first.case, "dismiss", reports=first.pk).text
    assert "is closed" in do(moderator, second.case, "dismiss", reports=second.pk).text
    assert Case.objects.count() == 1


def test_a_claim_holds_others_off_for_an_hour(host, visitor, moderator):
    complaint, other = filed(host, visitor), appointed("doorman")
    do(moderator, complaint.case, "claim")
    assert "bouncer has claimed" in do(other, complaint.case, "dismiss", reports=complaint.pk).text
    Case.objects.update(claimed_at=timezone.now() - timedelta(minutes=61))
    assert "is closed" in do(other, complaint.case, "dismiss", reports=complaint.pk).text


def test_a_sanction_without_a_reason_decides_nothing_and_keeps_the_note(host, visitor, moderator):
    complaint = filed(host, visitor)
    page = do(moderator, complaint.case, "uphold", reports=complaint.pk, kind="mute", note="Second time")
    assert "A sanction needs a reason" in page.text
    assert "Second time" in page.text
    assert Report.objects.get().outcome == "open"


def test_nobody_sees_their_own_case_and_only_a_superuser_one_about_staff(host, moderator, landlord):
    case, colleague = filed(host, moderator).case, appointed("doorman")
    statuses = [browser_for(user).get(page_of(case)).status_code for user in (moderator, colleague, landlord)]
    assert statuses == [404, 404, 200]
    assert do(moderator, filed(moderator, host).case, "claim").status_code == 404


def test_a_report_that_does_not_add_up_is_refused(host, visitor, stranger, match_id):
    unheard = speak(stranger, match_id, "Play the ten")
    answers = [
        report(host, host),
        report(host, visitor, reason="ugly"),
        report(host, stranger, match=match_id),
        report(host, visitor, message=speak(host, match_id, "Hello!").pk),
        report(host, stranger, message=unheard.pk),
        report(host, visitor, message=2**70),
        report(host, visitor, match="nonsense"),
    ]
    assert [answer.status_code for answer in answers] == [400, 400, 400, 400, 404, 404, 404]
    assert not Case.objects.exists()


def test_the_log_records_each_deed_and_cannot_be_changed(host, visitor, moderator):
    complaint = filed(host, visitor)
    do(moderator, complaint.case, "claim")
    do(moderator, complaint.case, "uphold", reports=complaint.pk, kind="warning", reason="Be kind.")
    assert list(AuditEntry.objects.order_by("pk").values_list("verb", flat=True)) == [
        "claim",
        "uphold",
        "sanction",
    ]
    for change in (AuditEntry.objects.all().delete, AuditEntry.objects.first().save):
        with pytest.raises(AppendOnlyError):
            change()
    if connection.vendor == "postgresql":
        with pytest.raises(DatabaseError), transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("DELETE FROM moderation_auditentry")


def farm(winner, loser, times=3):
    match_ids = [forfeited_match(winner, loser) for _ in range(times)]
    endings.settle()
    return match_ids


def test_quick_forfeits_raise_one_flag_that_comes_back_only_with_new_evidence(host, visitor, moderator):
    farm(host, visitor, times=2)
    assert not Report.objects.exists()
    farm(host, visitor, times=2)
    endings.replay(Match.objects.values_list("pk", flat=True))
    flag = Report.objects.get()
    assert (flag.case.subject, flag.partner, flag.meetings.count()) == (host, visitor, 4)

    do(moderator, flag.case, "dismiss", reports=flag.pk)
    endings.replay(Match.objects.values_list("pk", flat=True))
    assert Report.objects.count() == 1
    fresh = farm(host, visitor)
    assert {match.pk for match in Report.objects.get(outcome="open").meetings.all()} == set(fresh)


def test_friends_at_one_address_who_play_it_out_are_not_flagged(host, visitor):
    for _ in range(6):
        play_on(start_match(host, visitor, game="mia", ranked=True))
    with ratings_lock():
        mark_as_void([forfeited_match(host, visitor) for _ in range(6)])
    endings.settle()
    assert not Report.objects.exists()


@pytest.mark.parametrize(("wins", "losses", "flagged"), [(12, 1, True), (9, 4, False), (8, 0, False)])
def test_one_sided_results_are_evidence_only_in_numbers(wins, losses, flagged):
    meetings = [farming.Meeting("", ahead, False) for ahead in [1] * wins + [2] * losses]
    assert bool(farming.suspicion(meetings)) == flagged
