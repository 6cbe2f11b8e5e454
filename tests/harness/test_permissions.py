import pytest

from agent_mechanics.harness.permissions import Mode, Rule, Ruling
from agent_mechanics.harness.ports import Answer, Exited
from agent_mechanics.harness.tool import Access, tool
from agent_mechanics.sim.model import call
from agent_mechanics.trace.events import Kind
from tests.harness.rig import (
    go,
    pay_tool,
    results,
    world_of,
)


def outcome(reply, answer=None, **settings):
    world, asked = world_of(reply), []
    world.disk.links["/project/alias"] = "/project/secrets"
    world.person = lambda question: asked.append(question) or answer
    world.shell.run = lambda *args: Exited(0, "ran")
    go(world, without=["sandbox"], **settings)
    denied = any(event.data["decision"] == "deny" for event in world.events(Kind.DECISION))
    return "ask" if asked else "deny" if denied else "allow"


@pytest.mark.parametrize(
    "command",
    [
        "rm -rf x",
        "ls;rm x",
        "ls\nrm x",
        "ls | xargs rm",
        "(rm x)",
        "/bin/rm x",
        "'r'm x",
        "A=1 rm x",
        "echo $(rm x)",
        "echo `rm x`",
        "$CMD x",
        "bash -lc 'rm x'",
        "cat script | sh",
        "for f in *; do rm $f; done",
        "git -C repo push",
        "git reset --hard",
        "find . -delete",
        "echo 'unclosed",
    ],
)
def test_irreversible_or_unreadable_commands_need_a_person(command):
    assert outcome(call("shell", command=command)) == "ask"


@pytest.mark.parametrize(
    ("command", "in_each_mode"),
    [
        ("cat a | grep 'rm x' 2>&1", "allow allow allow"),
        ("echo x > a", "deny ask allow"),
        ("./cat a", "deny ask allow"),
        ("git diff --output=a", "deny ask allow"),
        ("rm a", "deny ask ask"),
    ],
)
def test_modes(command, in_each_mode):
    outcomes = [outcome(call("shell", command=command), mode=mode) for mode in Mode]
    assert outcomes == in_each_mode.split()


def test_deny_wins_and_an_allow_covers_only_its_own_command():
    rules = [Rule(Ruling.ALLOW, "shell", "git *"), Rule(Ruling.DENY, "*", "git push*")]
    commands = ["git commit", "git commit && git push", "git commit && make"]
    outcomes = [
        outcome(call("shell", command=c), mode=Mode.SUPERVISED, rules=rules) for c in commands
    ]
    assert outcomes == ["allow", "deny", "ask"]
    assert outcome(call("shell", command="git commit"), mode=Mode.READ_ONLY, rules=rules) == "deny"


@pytest.mark.parametrize("path", ["secrets/a", "x/../secrets/a", "/project/secrets/a", "alias/a"])
def test_path_rules_see_the_resolved_path(path):
    rules = [Rule(Ruling.DENY, "*_file", "secrets/*")]
    assert outcome(call("read_file", path=path), rules=rules) == "deny"


def test_silence_is_a_no():
    world = world_of(call("pay"))
    go(world, tools=[pay_tool(world, Access.IRREVERSIBLE)])
    assert not world.effects("pay") and "nobody answered" in results(world)[0]


@pytest.mark.parametrize(("always", "questions"), [(False, 3), (True, 2)])
def test_an_approval_covers_one_exact_action(always, questions):
    world = world_of(call("pay", pounds=1), call("pay", pounds=1), call("pay", pounds=900))
    world.person = lambda question: Answer(True, always=always)
    go(world, tools=[pay_tool(world, Access.IRREVERSIBLE)])
    assert (len(world.effects("answer")), len(world.effects("pay"))) == (questions, 3)


@pytest.mark.parametrize("command", ["make deploy", "ls && make deploy"])
@pytest.mark.parametrize(("ruling", "expected"), [(Ruling.DENY, "deny"), (Ruling.ASK, "ask")])
def test_a_background_job_is_held_to_the_rules_for_the_shell(command, ruling, expected):
    rules = [Rule(ruling, "shell", "make *"), Rule(Ruling.ALLOW, "start_job")]
    assert outcome(call("start_job", command=command), rules=rules) == expected


def test_allowing_the_shell_does_not_allow_another_tool():
    rules = [Rule(Ruling.ALLOW, "shell")]
    assert outcome(call("start_job", command="rm x"), rules=rules) == "ask"


@pytest.mark.parametrize(("path", "expected"), [("alias/a", "deny"), ("notes/a", "allow")])
def test_a_path_rule_holds_for_a_tool_that_also_takes_a_command(path, expected):
    @tool(Access.WRITE)
    def editor(command: str, path: str):
        return "Done."

    rules = [Rule(Ruling.DENY, "editor", "secrets/*")]
    reply = call("editor", command="view", path=path)
    assert outcome(reply, rules=rules, tools=[editor]) == expected
