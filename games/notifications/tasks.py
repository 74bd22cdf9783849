from config.periodic import Chore
from games.notifications.delivery.sending import start_senders
from games.notifications.gathering import forget_old_dismissals
from games.notifications.inbox.checks import forget_old_notifications, run_due_checks

CHORES = [
    Chore(run_due_checks, 0.25),
    Chore(start_senders, 0.5),
    Chore(forget_old_dismissals, 3600),
    Chore(forget_old_notifications, 3600),
]
