"""A process that ends the servers of a test run which died without cleaning up.

It reads `+GROUP` and `-GROUP` lines, and acts when its parent's end of the pipe closes.
"""

import os
import signal
import sys
import time
from contextlib import suppress

if __name__ == "__main__":
    groups = set()
    for line in sys.stdin:
        (groups.add if line[0] == "+" else groups.discard)(int(line[1:]))
    for signum, grace in ((signal.SIGCONT, 0), (signal.SIGINT, 1), (signal.SIGKILL, 0)):
        for group in groups:
            with suppress(OSError):
                os.killpg(group, signum)
            time.sleep(grace / len(groups))
