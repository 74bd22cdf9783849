"""Every periodic task of the site, with the seconds between its runs."""

from accounts import idempotency, user_events
from accounts.auth.sessions import SessionStore
from accounts.guests import guest_links, users
from games.analysis import reports as analyses
from games.chat import posting
from games.jobs.periodic import PeriodicTask
from games.lobby import matchmaking, no_shows
from games.matches import endings
from games.matches.clocks import outages
from games.matches.setup import dealing, waiting_room
from games.moderation import reports
from games.nights import vacancies
from games.nights.night import timers
from games.notifications import banners, checks, store
from games.notifications.delivery import sending
from games.ratings import changes, recalculation

_TASKS = [
    PeriodicTask(endings.settle_ended_matches, 0.25),
    PeriodicTask(checks.run_due_checks, 0.25),
    PeriodicTask(sending.start_senders, 0.5),
    PeriodicTask(outages.look_for_time_set_back, 1),
    PeriodicTask(matchmaking.run_queue, 1, lock=matchmaking.LOCK),
    PeriodicTask(timers.run_nights, 1),
    PeriodicTask(recalculation.advance_recalculations, 2, lock=changes.LOCK),
    PeriodicTask(dealing.deal_to_those_now_free, 2),
    PeriodicTask(user_events.handle_overdue_events, 15),
    PeriodicTask(waiting_room.replace_absent_hosts, 15),
    PeriodicTask(vacancies.fill_vacancies, 60),
    PeriodicTask(outages.correct_future_times, 300),  # in case the time jumped forward and back unnoticed
    # The rest delete what is no longer needed.
    PeriodicTask(idempotency.forget_old_submissions, 600),
    PeriodicTask(posting.delete_old_lines, 600),
    PeriodicTask(users.remove_unused_guests, 3600),
    PeriodicTask(SessionStore.clear_expired, 3600),
    PeriodicTask(guest_links.forget_expired_links, 3600),
    PeriodicTask(outages.forget_old_outages, 3600),
    PeriodicTask(analyses.forget_old, 3600),
    PeriodicTask(no_shows.forget_old_no_shows, 3600),
    PeriodicTask(reports.delete_needless_evidence, 3600),
    PeriodicTask(banners.forget_old_dismissals, 3600),
    PeriodicTask(store.forget_old_notifications, 3600),
]
PERIODIC_TASKS = {task.name: task for task in _TASKS}
