"""Background work: timeouts, bots and periodic tasks. Celery runs it in production, and threads otherwise."""
