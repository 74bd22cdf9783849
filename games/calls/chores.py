from config.chores import Chore
from games.calls.away.sending import start_senders
from games.calls.gathering import forget_old_dismissals
from games.calls.inbox.checks import forget_old_notifications, run_due_checks

CHORES = [
    Chore(run_due_checks, 0.25),
    Chore(start_senders, 0.5),
    Chore(forget_old_dismissals, 3600),
    Chore(forget_old_notifications, 3600),
]
