"""A push service and a mail server on loopback, which keep what they are sent."""

import email
import email.policy
import json
import os
import threading
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections import defaultdict
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

from aiosmtpd.controller import Controller
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from tests.support.processes import PATIENCE, free_port

HANG = "hang"


def _encoded(raw):
    return urlsafe_b64encode(raw).decode().rstrip("=")


def _decoded(text):
    return urlsafe_b64decode(text + "==")


def _point(raw):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), raw)


class Push(NamedTuple):
    message: dict
    headers: dict
    claims: dict
    key: str  # of the site that signed it
    body: bytes


class Phone:
    """One subscription. It decrypts by RFC 8291 and checks RFC 8292, with none of the product's code."""

    def __init__(self, service):
        self._service, self._key, self._secret = (
            service,
            ec.generate_private_key(ec.SECP256R1()),
            os.urandom(16),
        )
        self._public = self._key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self._path = f"/push/{os.urandom(8).hex()}"
        keys = {"p256dh": _encoded(self._public), "auth": _encoded(self._secret)}
        self.subscription = {"endpoint": service.origin + self._path, "keys": keys}

    @property
    def pushes(self):
        """Those that the service took."""
        return [
            Push(self._decrypt(body), headers, *self._verify(headers["Authorization"]), body)
            for headers, body in self._service.taken[self._path]
        ]

    @property
    def kinds(self):
        return [push.message["kind"] for push in self.pushes]

    def _decrypt(self, body):
        salt, sender, sealed = body[:16], body[21 : 21 + body[20]], body[21 + body[20] :]
        shared = self._key.exchange(ec.ECDH(), _point(sender))
        secret = HKDF(SHA256(), 32, self._secret, b"WebPush: info\0" + self._public + sender).derive(shared)
        key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(secret)
        nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(secret)
        plain = AESGCM(key).decrypt(nonce, sealed, None).rstrip(b"\0")
        assert plain.endswith(b"\2")
        return json.loads(plain[:-1])

    @staticmethod
    def _verify(authorization):
        fields = dict(part.strip().split("=", 1) for part in authorization.removeprefix("vapid ").split(","))
        signed, _, signature = fields["t"].rpartition(".")
        r, s = (int.from_bytes(_decoded(signature)[start : start + 32]) for start in (0, 32))
        _point(_decoded(fields["k"])).verify(encode_dss_signature(r, s), signed.encode(), ec.ECDSA(SHA256()))
        return json.loads(_decoded(signed.split(".")[1])), fields["k"]


class PushService(ThreadingHTTPServer):
    """It gives each of `answers` in turn, and then 201. One is a status, a status and headers, or HANG."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _PushHandler)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.answers, self.asked, self.taken = [], [], defaultdict(list)
        self.released = threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *error):
        self.released.set()
        self.shutdown()
        self.server_close()

    def phone(self):
        return Phone(self)


class _PushHandler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        answer = self.server.answers.pop(0) if self.server.answers else 201
        self.server.asked.append(self.path)
        if answer == HANG:
            self.server.released.wait(PATIENCE)
            return
        status, headers = answer if isinstance(answer, tuple) else (answer, {})
        if status == 201:
            self.server.taken[self.path].append((dict(self.headers), body))
        self.send_response(status)
        for name, value in {"Content-Length": "0", **headers}.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *ignored):
        pass


class MailServer:
    """It gives each of `answers` in turn to a recipient, and then takes the mail."""

    def __init__(self):
        self.port, self.mails, self.answers = free_port(), [], []
        self.variables = {
            "TAPROOM_EMAIL_URL": f"smtp://127.0.0.1:{self.port}",
            "TAPROOM_EMAIL_FROM": "taproom@example.org",
        }
        self._controller = Controller(self, "127.0.0.1", self.port, server_hostname="localhost")

    def __enter__(self):
        self._controller.start()
        return self

    def __exit__(self, *error):
        self._controller.stop()

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        if self.answers:
            return self.answers.pop(0)
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        self.mails.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return "250 OK"
