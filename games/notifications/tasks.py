from games.jobs.periodic import PeriodicTask
from games.notifications.banners import forget_old_dismissals
from games.notifications.checks import run_due_checks
from games.notifications.delivery.sending import start_senders
from games.notifications.store import forget_old_notifications

PERIODIC_TASKS = [
    PeriodicTask(run_due_checks, 0.25),
    PeriodicTask(start_senders, 0.5),
    PeriodicTask(forget_old_dismissals, 3600),
    PeriodicTask(forget_old_notifications, 3600),
]
