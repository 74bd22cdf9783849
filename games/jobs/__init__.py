"""The tick, and its two drivers: Celery in production, and threads in embedded mode."""
