"""WebKit and Firefox, which Playwright drives only in builds of its own.

The drivers are started here, so Selenium never looks for one to download.
"""

import os
from contextlib import contextmanager

from selenium import webdriver
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.remote.remote_connection import RemoteConnection

from tests.support.processes import PATIENCE, Process, free_port, listening

# With no names to look up and no proxy, only the site's own address can be reached.
OFFLINE = {"network.dns.disabled": True, "network.proxy.type": 0}


def _environment(home):
    """No settings, profiles or proxies of whoever runs the tests."""
    return {"PATH": os.environ["PATH"], "HOME": str(home), "TMPDIR": str(home), "LANG": "C.UTF-8"}


@contextmanager
def _running(process):
    try:
        yield process.start()
    finally:
        process.stop()


@contextmanager
def _session(command, options, home, **variables):
    port = free_port()
    command = [*command, "--host=127.0.0.1", f"--port={port}"]
    process = Process(
        command, home / "driver.log", lambda: listening(port), env=_environment(home) | variables
    )
    direct = webdriver.Proxy({"proxyType": "direct"})
    config = ClientConfig(f"http://127.0.0.1:{port}", proxy=direct, timeout=2 * PATIENCE)
    connection = RemoteConnection(client_config=config)
    with _running(process), webdriver.Remote(connection, options=options) as driver:
        driver.set_script_timeout(PATIENCE)
        yield driver


@contextmanager
def webkit(programs, home):
    driver, browser, xvfb = programs
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(browser)
    options.add_argument("--automation")

    def display():
        """Xvfb picks a free number, and prints it when it is ready."""
        return next(filter(str.isdigit, screen.output.splitlines()), None)

    command = [xvfb, "-displayfd", "1", "-screen", "0", "1440x1000x24", "-nolisten", "tcp"]
    screen = Process(command, home / "screen.log", display)
    # With no graphics card, compositing is many times slower than plain painting.
    plain = {"WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
    with _running(screen), _session([driver], options, home, DISPLAY=f":{display()}", **plain) as session:
        yield session


def firefox(programs, home):
    driver, browser = programs
    options = webdriver.FirefoxOptions()
    options.binary_location = browser
    options.add_argument("--headless")
    for name, value in OFFLINE.items():
        options.set_preference(name, value)
    return _session([driver, "--websocket-port=0"], options, home)
