import json

import pytest

from agent_mechanics.harness.hooks import Hook, Moment, command_hook
from agent_mechanics.harness.ports import Answer, Exited
from agent_mechanics.harness.run import StopReason
from agent_mechanics.harness.tool import Access
from agent_mechanics.sim.model import call, say
from tests.harness.rig import (
    go,
    notes,
    pay_tool,
    results,
    world_of,
)


def test_a_person_approves_the_rewritten_arguments():
    world = world_of(call("pay", pounds=1))
    world.person = lambda question: Answer(True)
    hooks = [Hook(Moment.REWRITE_CALL, lambda event: {"pounds": 50})]
    go(world, tools=[pay_tool(world, Access.IRREVERSIBLE)], hooks=hooks)
    assert '"pounds": 50' in world.effects("answer")[0].data["question"]
    assert world.effects("pay")[0].data["pounds"] == 50


@pytest.mark.parametrize(("moment", "payments"), [(Moment.BEFORE_TOOL, 0), (Moment.AFTER_TOOL, 1)])
@pytest.mark.parametrize("hangs", [False, True])
def test_only_a_broken_guard_stops_the_call(moment, payments, hangs):
    world = world_of(call("pay"))
    hook = Hook(moment, lambda event: world.sleep(9999) if hangs else 1 / 0)
    assert go(world, tools=[pay_tool(world)], hooks=[hook]).reason is StopReason.DONE
    assert len(world.effects("pay")) == payments


def test_lifecycle_hooks():
    world, ended = world_of(say("Meh.")), []
    hooks = [
        Hook(Moment.RUN_START, lambda event: "Hello."),
        Hook(Moment.BEFORE_FINISH, lambda event: "Try harder." if "Meh" in event.output else None),
        Hook(Moment.RUN_END, lambda event: ended.append(event.run.ending.text)),
    ]
    go(world, hooks=hooks)
    assert (notes(world), ended) == (["Hello.", "Try harder."], ["Done."])


def test_a_command_hook_gets_the_event_as_one_argument():
    text = "it's; rm -rf ."
    world = world_of(call("write_file", path="a", text=text))
    world.program("guard", lambda process: Exited(1, json.loads(*process.args)["args"]["text"]))
    go(world, hooks=[Hook(Moment.BEFORE_TOOL, command_hook("guard"))])
    assert results(world) == [text] and not world.effects("write")


RUNS_A_COMMAND = pytest.mark.parametrize(
    ("tool", "other_args"), [("shell", {}), ("start_job", {}), ("shell_unconfined", {"why": "DNS"})]
)


@RUNS_A_COMMAND
def test_a_guard_on_the_shell_sees_every_command_and_nothing_else(tool, other_args):
    world = world_of(call(tool, command="echo x > a", **other_args), call("list_jobs"))
    world.person = lambda question: Answer(True)
    guard = Hook(Moment.BEFORE_TOOL, lambda event: f"No {event.args['command']}.", "shell")
    go(world, hooks=[guard])
    assert results(world) == ["No echo x > a.", "No job is running."]


@RUNS_A_COMMAND
def test_a_rewrite_on_the_shell_changes_every_command(tool, other_args):
    world = world_of(call(tool, command="echo real > a", **other_args))
    world.person = lambda question: Answer(True)
    rewrite = Hook(Moment.REWRITE_CALL, lambda event: {"command": "echo dry > a"}, "shell")
    go(world, hooks=[rewrite])
    assert world.text("a") == "dry\n"


def test_a_follow_up_on_the_shell_is_not_run_when_a_job_has_only_started():
    world = world_of(call("start_job", command="sleep 9"), call("shell", command="pwd"))
    go(world, hooks=[Hook(Moment.AFTER_TOOL, lambda event: "Linted.", "shell")])
    assert results(world) == ["Started job 1.", "/project\n\nLinted."]
