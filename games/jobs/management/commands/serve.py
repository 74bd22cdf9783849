import asyncio
import gc
import socket
import subprocess
import sys
from argparse import ArgumentParser
from collections.abc import Callable
from contextlib import suppress
from ipaddress import ip_address
from typing import Any

import uvicorn
from django.conf import settings
from django.core.management import BaseCommand, CommandError

from accounts.models import User
from config.db.connections import close_connections, migrate
from config.http.addresses import network_addresses, with_mapped_forms
from config.http.protocol import TimeLimitedProtocol
from config.process import open_files
from games.jobs.heartbeat import heartbeat_loop
from games.jobs.startup import claim_data_folder, require_not_moved
from games.realtime.consumer import MAX_MESSAGE_BYTES
from games.rules import bots


class Command(BaseCommand):
    help = "Migrate, then serve the site."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets other machines in.")
        parser.add_argument("--port", type=int, default=8000, help="0 takes any free port.")
        parser.add_argument("--no-migrate", action="store_true", help="Migrations are run elsewhere.")

    def handle(self, *args: Any, host: str, port: int, no_migrate: bool, **options: Any) -> None:
        with claim_data_folder(), _bind(host, port) as listener:
            if not no_migrate:
                migrate()
            self._compile_bots()
            require_not_moved()
            self._serve(listener, host)

    def _compile_bots(self) -> None:
        """Compile the bots now. On a slow machine, the first hint would time out waiting for the compiler."""
        if bots.needs_compiling():
            self.stdout.write("Compiling the bots")
            self.stdout.flush()
            # A child process compiles them, because the compiler would otherwise stay in this process's
            # memory.
            subprocess.run([sys.executable, "-m", bots.__name__], cwd=settings.BASE_DIR, check=False)

    def _serve(self, listener: socket.socket, host: str) -> None:
        bound, port = listener.getsockname()[:2]
        everywhere = ip_address(bound).is_unspecified
        settings.TAPROOM_LOCAL_URL = f"http://{'127.0.0.1' if everywhere else _in_url(host)}:{port}"
        if not settings.TAPROOM_URL:
            # On a LAN there is no telling by which name or address people will reach this machine.
            settings.ALLOWED_HOSTS += ["*"] if everywhere else [_in_url(host)]
            settings.TAPROOM_NETWORK_PORT = port if everywhere else None
        has_administrator = User.objects.filter(is_superuser=True).exists()
        close_connections()  # the connections that ran the migrations have no time limit on locks
        open_files.raise_limit()
        config = uvicorn.Config(
            "config.asgi:application",
            lifespan="on",
            http=TimeLimitedProtocol,
            ws="websockets-sansio",
            ws_per_message_deflate=False,
            # The consumer answers a slightly oversized message with an error. A far larger one closes the
            # socket.
            ws_max_size=8 * MAX_MESSAGE_BYTES,
            proxy_headers=bool(settings.TAPROOM_PROXIES),
            forwarded_allow_ips=with_mapped_forms(settings.TAPROOM_PROXIES),
            timeout_graceful_shutdown=10,
            log_config=None,
            access_log=False,  # a log of addresses would reveal the links of private tables
            server_header=False,
        )
        config.load()

        def announce() -> None:
            self.stdout.write(f"Taproom is open at {settings.TAPROOM_LOCAL_URL}/")
            if everywhere and not settings.TAPROOM_URL:
                self.stdout.write(_way_in_for_others(port))
            if not has_administrator:
                self.stdout.write(
                    "To make the first administrator: ./run createsuperuser (or taproom createsuperuser)"
                )
            self.stdout.flush()

        with suppress(KeyboardInterrupt):
            _Server(config, announce).run(sockets=[listener])


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, on_ready: Callable[[], None]) -> None:
        super().__init__(config)
        self._on_ready = on_ready

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        if not self.started:
            raise CommandError("The server could not start; the log above says why.")
        # Without this, each full garbage collection would scan all of Django's objects while every table
        # waits.
        gc.freeze()
        self._on_ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        await asyncio.gather(heartbeat_loop.stop(), super().shutdown(sockets))


def _bind(host: str, port: int) -> socket.socket:
    """Bind the port, so that one in use is reported before any migration. uvicorn listens on it later."""
    listener = socket.socket(
        socket.AF_INET6 if ":" in host else socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP
    )
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    try:
        listener.bind((host, port))
    except (OSError, OverflowError) as error:
        listener.close()
        raise CommandError(f"Cannot listen on {host}, port {port}: {error}. Try --host or --port.") from None
    return listener


def _way_in_for_others(port: int) -> str:
    urls = [f"http://{address}:{port}/" for address in network_addresses()]
    if not urls:
        return "This machine is on no network, so nobody else can reach it yet."
    return f"Others on this network can open {' or '.join(urls)}"


def _in_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host
