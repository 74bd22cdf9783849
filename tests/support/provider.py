"""A real OpenID Connect provider on loopback. It signs in whoever types a subject."""

import sys

import httpx

from tests.support.processes import Process, free_port, listening


class Provider(Process):
    def __init__(self, folder):
        port = free_port()
        self.url = f"http://127.0.0.1:{port}"
        command = [
            sys.executable,
            "-m",
            "oidc_provider_mock",
            "--port",
            port,
            "--require-registration",
            "yes",
        ]
        super().__init__(command, folder / "provider.log", lambda: listening(port))

    def variables(self, site_url):
        """Register a client for that site, with its one address to return to."""
        client = {
            "redirect_uris": [f"{site_url}/accounts/oidc/callback/"],
            "token_endpoint_auth_method": "client_secret_post",
        }
        made = httpx.post(f"{self.url}/oauth2/clients", json=client, trust_env=False).json()
        return {
            "TAPROOM_OIDC_URL": self.url,
            "TAPROOM_OIDC_CLIENT_ID": made["client_id"],
            "TAPROOM_OIDC_CLIENT_SECRET": made["client_secret"],
            "TAPROOM_OIDC_NAME": "Pub ID",
            "no_proxy": "127.0.0.1",
        }

    def knows(self, subject, **claims):
        httpx.put(f"{self.url}/users/{subject}", json=claims, trust_env=False).raise_for_status()
