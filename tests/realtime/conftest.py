import pytest

from games.notifications.subjects import SUBJECTS


@pytest.fixture(autouse=True)
def _only_tests_sweep(monkeypatch):
    for subject in SUBJECTS.values():
        monkeypatch.setattr(subject, "seconds", 3600)
