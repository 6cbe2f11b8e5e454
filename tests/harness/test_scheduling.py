import pytest

from agent_mechanics.harness.budgets import Limits
from agent_mechanics.harness.run import StopReason
from agent_mechanics.harness.scheduling import Missed, Schedule
from agent_mechanics.sim.model import call, say
from agent_mechanics.trace.events import Kind
from tests.harness.rig import (
    go,
    world_of,
)


def starts(world):
    return [event.time for event in world.events(Kind.RUN_STARTED)]


@pytest.mark.parametrize(
    ("missed", "times"),
    [
        (Missed.SKIP, [0, 400]),
        (Missed.RUN_ONCE, [0, 350, 400]),
        (Missed.RUN_ALL, [0, 350, 351, 352, 400]),
    ],
)
def test_runs_missed_while_no_process_was_running(missed, times):
    world = world_of()
    go(world, schedule=Schedule(100, duration=50, missed=missed, poll=10))
    world.sleep(300)
    go(world, schedule=Schedule(100, duration=100, missed=missed, poll=10))
    assert starts(world) == times


def test_triggers_that_arrive_during_a_run_queue_in_order():
    world = world_of(call("shell", command="sleep 30"))
    world.at(5, lambda: [world.put(f"/harness/triggers/{n}", f"push {n}") for n in (1, 2)])
    go(world, schedule=Schedule(1000, duration=200))
    tasks = [event.data["task"] for event in world.events(Kind.RUN_STARTED)]
    assert [task.splitlines()[-1] for task in tasks] == ["go", "push 1", "push 2"]
    assert starts(world) == [0, 32, 64] and not world.disk.files("/harness/triggers")


def test_runs_that_outlast_the_interval_leave_room_for_triggers():
    world = world_of(*[call("shell", command="sleep 30"), say("done")] * 9)
    world.at(5, lambda: [world.put(f"/harness/triggers/{n}", f"push {n}") for n in (1, 2)])
    go(world, schedule=Schedule(10, duration=120))
    tasks = [event.data["task"].splitlines()[-1] for event in world.events(Kind.RUN_STARTED)]
    assert tasks == ["go", "push 1", "go", "push 2"]


def test_idle_wake_ups_count_against_the_budget():
    ending = go(world_of(), schedule=Schedule(60), limits=Limits(tokens=5000))
    assert ending.reason is StopReason.TOKEN_LIMIT
