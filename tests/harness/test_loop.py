from dataclasses import replace

import pytest

from agent_mechanics.harness.loop import Agent
from agent_mechanics.harness.mechanism import Mechanism
from agent_mechanics.harness.messages import Finish, Reply, ToolCall
from agent_mechanics.harness.run import Ending, Stop, StopReason
from agent_mechanics.harness.tool import Access, tool
from agent_mechanics.harness.workspace_tools import WORKSPACE_TOOLS
from agent_mechanics.sim.model import call, together
from agent_mechanics.sim.world import World
from tests.harness.rig import (
    go,
    is_paired,
    notes,
    requests,
    results,
    world_of,
)


def test_a_call_cut_at_the_output_limit_never_runs():
    world = world_of(replace(call("write_file", path="a", text="ha"), finish=Finish.MAX_TOKENS))
    assert go(world).reason is StopReason.DONE
    assert not world.effects("write")
    assert "output limit" in notes(world)[0]
    assert all(map(is_paired, requests(world)))


def test_unknown_and_malformed_calls_get_an_error_each():
    broken = Reply(calls=(ToolCall("x", "shell", {}, malformed='{"comm'),))
    world = world_of(together(call("nope"), broken))
    go(world)
    assert "no tool named 'nope'" in results(world)[0] and "not a JSON object" in results(world)[1]


def test_a_tool_that_hangs_or_breaks_is_reported_and_the_run_goes_on():
    world = world_of(call("hang"), call("crash"), call("shell", command="sleep 9999"))

    def hang():
        world.sleep(10**6)

    def crash():
        raise KeyError("oops")

    tools = [tool(Access.READ, deadline=5)(hang), tool(Access.READ)(crash), *WORKSPACE_TOOLS]
    assert go(world, tools=tools).reason is StopReason.DONE
    assert "timed out" in results(world)[0]
    assert results(world)[1:] == ["KeyError: 'oops'", "Killed after 120 seconds."]
    assert world.now() < 135


def test_an_interrupt_ends_the_run_and_its_jobs():
    def script(seen):
        if seen.results:
            raise KeyboardInterrupt
        return call("start_job", command="sleep 50; echo x > late")

    world = World(script)
    with pytest.raises(KeyboardInterrupt):
        go(world)
    assert world.stop_reason == "cancelled"


def test_a_mechanism_may_stop_the_run_over_a_model_error():
    class GivesUp(Mechanism):
        def on_model_error(self, run, error):
            raise Stop(StopReason.PAUSED, "Top up the account.")

    world = world_of()
    world.provider.credit = 0
    agent = Agent(world.ports(), {})
    agent.use(GivesUp())
    assert agent.run("go") == Ending(StopReason.PAUSED, "Top up the account.")
