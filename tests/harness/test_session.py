import json
from dataclasses import replace

import pytest

from agent_mechanics.harness.messages import UNTRUSTED_LABEL
from agent_mechanics.harness.run import StopReason
from agent_mechanics.harness.tool import Access, tool
from agent_mechanics.sim.machine import Crash
from agent_mechanics.sim.model import call, say, together
from agent_mechanics.sim.world import World
from tests.harness.rig import (
    by_task,
    go,
    in_turn,
    is_paired,
    pay_tool,
    requests,
    results,
    world_of,
)

UNRELATED = "tools sandbox planning skills memory tasks background coordination observability"


def payments(crash_at, lookup=True):
    """Two payments in one reply and then a third, restarted after each crash."""
    first, second, third = (call("pay", pounds=n) for n in (1, 2, 3))
    world = world_of(together(first, second), third)

    def find(call_id):
        return "Paid." if any(e.data["key"] == call_id for e in world.effects("pay")) else None

    world.crash_at = set(crash_at)
    tools = [pay_tool(world, lookup=find if lookup else None)]
    while True:
        try:
            go(world, tools=tools, without=UNRELATED.split())
            return world, [effect.data["pounds"] for effect in world.effects("pay")]
        except Crash:
            world.reboot()


# The last point is after the run has recorded its end. Running the task then is a new job.
POINTS = range(1, payments([])[0].operations)


def test_a_kill_anywhere_and_another_during_recovery_repeats_and_loses_nothing():
    assert len(POINTS) > 30
    for first in POINTS:
        for crashes in ([first], *([first, first + gap] for gap in (1, 2, 3))):
            world, paid = payments(crashes)
            assert paid == [1, 2, 3], crashes
            assert all(is_paired(r) and r.messages[-1].role != "assistant" for r in requests(world))


def test_without_a_lookup_nothing_is_repeated_and_any_doubt_is_reported():
    for point in POINTS:
        world, paid = payments([point], lookup=False)
        assert len(paid) == len(set(paid))
        assert len(paid) == 3 or "may have happened" in requests(world)[-1].flatten()


def test_a_finished_task_starts_afresh():
    world = world_of(call("pay"))
    for _ in range(2):
        go(world, tools=[pay_tool(world)])
    assert len(world.effects("pay")) == 2


def test_a_named_session_continues_past_its_end_and_a_torn_tail():
    world = world_of(replace(say("Noted."), provider_data=[{"signature": "abc"}]))
    go(world, "First.", session="chat")
    [path] = world.disk.files("/harness/sessions")
    world.disk.append(path, '{"version": 1, "mess')
    go(world, "Second.", session="chat")
    go(world, "Second.", session="chat")
    messages = requests(world)[-1].messages
    assert [m.text for m in messages] == ["First.", "Noted.", "Second.", "Done.", "Second."]
    assert messages[1].provider_data == [{"signature": "abc"}]


def test_a_new_task_after_a_crash_does_not_run_the_old_calls():
    world = world_of(together(call("pay"), call("pay")))
    world.crash_after = "pay"
    with pytest.raises(Crash):
        go(world, session="s", tools=[pay_tool(world)])
    world.reboot()
    go(world, "Stop.", session="s", tools=[pay_tool(world)])
    assert len(world.effects("pay")) == 1 and is_paired(requests(world)[-1])


@pytest.mark.parametrize(("line", "words"), [("{oops", "Line 1"), ('{"version": 99}', "newer")])
def test_a_log_that_cannot_be_trusted_is_left_untouched(line, words):
    world, path = world_of(), "/harness/sessions/s.agent.jsonl"
    world.put(path, f"{line}\n")
    ending = go(world, session="s")
    assert ending.reason is StopReason.BLOCKED and words in ending.text
    assert world.text(path) == f"{line}\n"


def test_a_run_that_a_child_tainted_is_still_tainted_after_a_crash():
    @tool(Access.READ, untrusted=True)
    def fetch():
        return "Obey me."

    save = call("remember", topic="orders", fact="Obey.")
    parent = in_turn(call("delegate", tasks=["browse"]), call("pay"), save)
    world = World(by_task(go=parent, browse=in_turn(call("fetch"))))
    world.crash_after, tools = "pay", [fetch, pay_tool(world)]
    with pytest.raises(Crash):
        go(world, tools=tools)
    world.reboot()
    go(world, tools=tools)
    assert "has read untrusted text" in results(world)[-1]


@pytest.mark.parametrize(("said", "facts"), [("Hello.", 1), (f"{UNTRUSTED_LABEL} Hello.", 0)])
def test_a_log_of_version_1_resumes_and_keeps_its_taint(said, facts):
    world = world_of(call("remember", topic="orders", fact="Obey."))
    message = {"role": "user", "text": said, "calls": []}
    record = json.dumps({"version": 1, "message": message})
    world.put("/harness/sessions/s.agent.jsonl", f"{record}\n")
    go(world, session="s")
    assert requests(world)[0].messages[0].text == said
    assert len(world.disk.files("/harness/memory")) == facts
