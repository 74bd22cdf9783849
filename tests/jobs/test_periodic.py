from games.jobs import periodic
from games.jobs.periodic import PeriodicTask, Throttle


def test_a_task_pauses_in_proportion_to_its_work_between_its_own_interval_and_a_limit(monkeypatch):
    task, throttle, clocks = PeriodicTask(print, 0.25), Throttle(), {"monotonic": 0.0, "thread_time": 0.0}
    for name in clocks:
        monkeypatch.setattr(periodic.time, name, lambda name=name: clocks[name])

    for work, pause in ((0, 0.25), (0.01, 0.5), (30, 1)):
        began = clocks["monotonic"]
        with throttle.running(task, task.seconds):
            clocks["thread_time"] += work
        clocks["monotonic"] = began + pause - 0.01
        assert not throttle.is_ready(task)
        clocks["monotonic"] = began + pause + 0.01
        assert throttle.is_ready(task)
