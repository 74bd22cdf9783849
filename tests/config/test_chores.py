from config import periodic
from config.periodic import PeriodicTask, Throttle


def test_a_chore_rests_in_proportion_to_its_work_between_its_own_interval_and_a_limit(monkeypatch):
    chore, rests, clocks = PeriodicTask(print, 0.25), Throttle(), {"monotonic": 0.0, "thread_time": 0.0}
    for name in clocks:
        monkeypatch.setattr(periodic.time, name, lambda name=name: clocks[name])

    for work, rest in ((0, 0.25), (0.01, 0.5), (30, 1)):
        began = clocks["monotonic"]
        with rests.working(chore, chore.seconds):
            clocks["thread_time"] += work
        clocks["monotonic"] = began + rest - 0.01
        assert not rests.is_rested(chore)
        clocks["monotonic"] = began + rest + 0.01
        assert rests.is_rested(chore)
