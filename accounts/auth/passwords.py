"""Hashing passwords in bounded memory."""

from concurrent.futures import ThreadPoolExecutor

from django.contrib.auth.hashers import Argon2PasswordHasher

from config.http.queues import RequestQueue

# Signing in has its own request queue, so that a room full of sign-ups does not hold it up.
SIGN_INS = RequestQueue(2, methods=("POST",))
NEW_PASSWORDS = RequestQueue(3, methods=("POST",))

# Hashes run one at a time, because an older hash takes 100 MiB.
# They all run on one thread, because malloc keeps freed memory for each thread.
_hashing = ThreadPoolExecutor(1, thread_name_prefix="passwords")


class Hasher(Argon2PasswordHasher):
    """Argon2id at OWASP's recommended strength. Other hashes are replaced at the next sign-in."""

    memory_cost = 19 * 1024
    time_cost = 2
    parallelism = 1

    def encode(self, password: str, salt: str) -> str:
        return _hashing.submit(super().encode, password, salt).result()

    def verify(self, password: str, encoded: str) -> bool:
        return _hashing.submit(super().verify, password, encoded).result()
