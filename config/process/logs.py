"""A logging filter that keeps the log readable while the database or Redis is down."""

# Django logs a failed request with this codec, which cannot be loaded once open files have run out.
import encodings.unicode_escape  # noqa: F401
import logging

import redis.exceptions
from django.db import InterfaceError, OperationalError

_OUTAGES = (InterfaceError, OperationalError, redis.exceptions.ConnectionError, redis.exceptions.TimeoutError)


class OutagesInOneLine(logging.Filter):
    """Logs a connection error without its traceback, because it repeats several times a second."""

    def filter(self, record: logging.LogRecord) -> bool:
        error = record.exc_info[1] if record.exc_info else None
        while error and not isinstance(error, _OUTAGES):
            error = error.__cause__ or error.__context__
        if error:
            summary, cause = (text.partition("\n")[0] for text in (record.getMessage(), str(error)))
            record.msg = summary if cause in summary else f"{summary}: {cause}"
            record.args, record.exc_info = None, None
        return True
