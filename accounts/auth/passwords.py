"""Hashing passwords in bounded memory."""

from concurrent.futures import ThreadPoolExecutor

from django.contrib.auth.hashers import Argon2PasswordHasher

from config.http.queues import RequestQueue

# Signing in has a lane to itself, so that a room full of sign-ups does not hold it up.
SIGN_INS = RequestQueue(2, methods=("POST",))
NEW_PASSWORDS = RequestQueue(3, methods=("POST",))

# One at a time, as an older hash takes 100 MiB; and on one thread, as malloc keeps memory for each.
_hashing = ThreadPoolExecutor(1, thread_name_prefix="passwords")


class Hasher(Argon2PasswordHasher):
    """OWASP's strength for Argon2id. A hash of another strength is replaced at the next sign-in."""

    memory_cost = 19 * 1024
    time_cost = 2
    parallelism = 1

    def encode(self, password: str, salt: str) -> str:
        return _hashing.submit(super().encode, password, salt).result()

    def verify(self, password: str, encoded: str) -> bool:
        return _hashing.submit(super().verify, password, encoded).result()
