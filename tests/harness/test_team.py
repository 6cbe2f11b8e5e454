"""Coordination, protocols and autonomy."""

import pytest

from agent_mechanics.harness.ports import Answer
from agent_mechanics.harness.task_board import Task
from agent_mechanics.harness.tool import Access, tool
from agent_mechanics.sim.model import call, say, together
from agent_mechanics.sim.world import World
from agent_mechanics.trace.events import Kind
from tests.harness.rig import by_task, endings, go, in_turn, notes, pay_tool, results

WAIT = call("wait")


def hire(*names):
    return together(*(call("start_teammate", name=name, task=f"be {name}") for name in names))


def send(to, text):
    return call("send_message", to=to, text=text)


def busy(seen):
    return call("shell", command=f"echo {len(seen.results)}")


def test_messages_reach_one_or_all_and_wake_the_waiting():
    lead = in_turn(
        hire("ann", "bob"), send("ann", "one"), send("cy", "x"), send("all", "two"), WAIT
    )
    world = World(by_task(go=lead, ann=in_turn(WAIT, WAIT), bob=in_turn(WAIT)))
    go(world)
    assert notes(world, "ann") == ["Message from lead: one", "Message from lead: two"]
    assert notes(world, "bob") == ["Message from lead: two"]
    assert "You can reach: ann, bob" in results(world)[3]


def test_everyone_waiting_is_reported_instead_of_hanging():
    world = World(by_task(go=in_turn(hire("ann"), WAIT), ann=in_turn(WAIT)))
    go(world)
    assert results(world)[1] == "Nobody is working. ann is waiting for a message."


def test_ping_pong_runs_out_of_messages():
    def chatter(other):
        return lambda seen: send(other, f"Thanks {len(seen.results)}")

    world = World(
        by_task(go=in_turn(hire("ann", "bob"), WAIT), ann=chatter("bob"), bob=chatter("ann"))
    )
    go(world, without=["tools"])
    sent = [r for r in results(world, "ann") + results(world, "bob") if r.startswith("Sent")]
    assert len(sent) == 50


def test_a_grandchilds_question_climbs_to_the_person():
    down = {task: in_turn(call("delegate", tasks=[to])) for task, to in [("go", "a"), ("a", "b")]}
    world = World(by_task(**down, b=in_turn(call("pay"))))
    world.person = lambda question: Answer(True)
    go(world, tools=[pay_tool(world, Access.IRREVERSIBLE)])
    assert world.effects("answer")[0].data["question"] == "child-1 asks: child-2 asks: Run pay {}?"
    assert len(world.effects("pay")) == 1


@pytest.mark.parametrize("approve", [True, False])
def test_a_plan_binds_and_only_the_lead_can_settle_it_once(approve):
    def answer(verdict):
        return call("respond", request=1, approve=verdict)

    ann = in_turn(
        call("pay"), together(call("submit_plan", plan="Pay."), answer(True)), call("pay")
    )
    lead = in_turn(hire("ann"), WAIT, together(answer(approve), answer(not approve)), WAIT)
    world = World(by_task(go=lead, ann=ann))
    go(world, tools=[pay_tool(world)], review_plans=True)
    assert len(world.effects("pay")) == approve
    assert "not put to you" in results(world, "ann")[2] and "already" in results(world)[3]


def test_a_teammate_that_ignores_shutdown_is_cut_off_and_the_lead_is_told():
    world = World(by_task(go=in_turn(hire("ann")), ann=busy))
    go(world)
    assert endings(world) == {"ann": "cancelled", "agent": "done"}
    assert "ann was cut off" in notes(world)[0]


def test_a_teammate_may_decline_to_stop():
    no = call("respond", request=1, approve=False, note="Mid-way.")
    world = World(by_task(go=in_turn(hire("ann"), say("Bye."), WAIT), ann=in_turn(WAIT, no)))
    go(world)
    assert "rejected by ann. Mid-way." in notes(world)[0] and endings(world)["ann"] == "done"


def backlog_run(worker):
    def lead(seen):
        if not seen.results:
            return hire("ann", "bob")
        return say("Quiet.") if "Nobody is working" in seen.last else WAIT

    world = World(by_task(hold=worker, go=lead, be=in_turn()))
    go(world, backlog=[Task("a", ""), Task("b", ""), Task("c", "", after=("a", "b"))])
    return [
        (e.actor, e.data["key"]) for e in world.events(Kind.STATE) if "claimed" in e.data.values()
    ]


def test_idle_workers_share_the_board_in_dependency_order():
    def worker(seen):
        return say("Done.") if seen.results else call("finish_task", id=seen.task[14])

    assert backlog_run(worker) == [("ann", "task a"), ("bob", "task b"), ("ann", "task c")]


def test_a_task_that_nobody_finishes_is_tried_once():
    assert backlog_run(in_turn()) == [("ann", "task a"), ("bob", "task b")]


def test_a_long_wait_does_not_cut_a_teammates_call_short_and_repeat_it():
    world = World(by_task(go=in_turn(hire("ann"), WAIT, WAIT), ann=in_turn(*[call("ship")] * 3)))

    @tool(Access.WRITE, deadline=3000)
    def ship():
        world.effect("ship", "Shipped.")
        world.sleep(2000)
        return "Shipped."

    go(world, tools=[ship])
    assert len(world.effects("ship")) == 3
    assert results(world)[1] == "An hour has passed, and the team is still at work."
