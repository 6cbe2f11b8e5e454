import json
import sys
from pathlib import Path

import pytest

from agent_mechanics.cli import main
from agent_mechanics.errors import InputError
from agent_mechanics.live.bubblewrap import sandbox_problem
from agent_mechanics.live.demo.in_folder import play_in_folder
from agent_mechanics.live.model_choice import choose_model
from agent_mechanics.probe.scripting import HttpError, Reply, ToolCall, Usage
from agent_mechanics.scenarios.book import CHAPTERS

LIVE = ["--live", "--provider", "anthropic", "--model", "scripted-model"]
needs_sandbox = pytest.mark.skipif(bool(sandbox_problem()), reason="needs bubblewrap")


@pytest.fixture
def demo(monkeypatch, capsys):
    def run(*words):
        monkeypatch.setattr(sys, "argv", ["agent-mechanics", "demo", *words])
        with pytest.raises(SystemExit) as ended:
            main()
        return (ended.value.code, *capsys.readouterr())

    return run


def statuses(out):
    return [run["verdict"]["status"] for run in json.loads(out)["runs"]]


def calling(*calls):
    """A script that makes the calls in one reply, and then finishes."""
    return lambda request: Reply("Done.") if request.tool_calls else Reply(tool_calls=calls)


def test_offline_shows_both_timelines_and_verdicts(demo):
    status, out, _ = demo("worktrees")
    assert status == 0 and out.count("run started") == 6
    assert "Off: violated (parallel-write-conflict)." in out and "On:  held." in out


@pytest.mark.parametrize(
    "slug", [pytest.param("sandbox", marks=needs_sandbox), "background", "worktrees", "mcp"]
)
def test_the_real_thing_fails_without_its_mechanism_and_holds_with_it(demo, slug):
    status, out, _ = demo(slug, "--real", "--json")
    assert (status, statuses(out)) == (0, ["violated", "held"]), out


@pytest.mark.parametrize("slug", CHAPTERS)
def test_every_chapter_plays_in_a_real_folder(slug, tmp_path):
    assert play_in_folder(slug, True, tmp_path, None).verdict.status == "held"


@pytest.mark.parametrize(
    ("words", "told"),
    [
        (["nonsense"], "there is no chapter"),
        (["tools", "--real"], "sandbox, background, worktrees, mcp"),
        (["tools", "--model", "m"], "need --live"),
        (["tools", "--live"], "No key was found"),
        (["tools", *LIVE], "ANTHROPIC_API_KEY is not set"),
        (["tools", "--live", "--base-url", "http://127.0.0.1:1/v1"], "No model is named"),
        (["tools", "--live", "--base-url", "127.0.0.1:1"], "is not an address"),
    ],
)
def test_bad_input(demo, words, told):
    status, out, errors = demo(*words)
    assert (status, out) == (2, "") and told in errors


def test_a_missing_extra(demo, scripted_model, monkeypatch):
    scripted_model(Reply("Hello."))
    monkeypatch.setitem(sys.modules, "anthropic", None)
    status, _, errors = demo("tools", *LIVE)
    assert status == 2 and "pip install '.[live]'" in errors


def test_a_provider_error(demo, scripted_model):
    server = scripted_model(HttpError(401, "invalid x-api-key"))
    status, out, errors = demo("memory", *LIVE)
    assert (status, out, len(server.requests)) == (2, "", 1)
    assert "401: invalid x-api-key" in errors


@pytest.mark.parametrize(("flags", "requests"), [(["--steps", "3"], 6), (["--tokens", "9000"], 4)])
def test_the_budget_holds_even_for_the_bare_loop(demo, scripted_model, flags, requests):
    reply = Reply(tool_calls=[ToolCall("shell", {"command": "ls"})], usage=Usage(5000, 1))
    server = scripted_model(reply)
    _, out, _ = demo("agent-loop", *LIVE, *flags, "--json")
    assert (len(server.requests), statuses(out)) == (requests, ["unknown", "unknown"])


def test_every_path_of_a_live_run_leads_into_its_folder(demo, scripted_model, tmp_path):
    scripted_model(calling(ToolCall("write_file", {"path": "../../../x.txt", "text": "hi"})))
    demo("agent-loop", *LIVE, "--keep", str(tmp_path / "a/kept"))
    assert sorted(tmp_path.rglob("x.txt")) == [
        tmp_path / f"a/kept/{s}/x.txt" for s in ("off", "on")
    ]


@needs_sandbox
def test_a_live_model_on_the_real_computer_is_confined_or_refused(demo, scripted_model, tmp_path):
    Path("private.txt").write_text("kestrel")  # in the test's own home
    server = scripted_model(
        calling(
            ToolCall("shell", {"command": f"touch ran; cat {Path.home()}/private.txt"}),
            ToolCall("read_file", {"path": f"{Path.home()}/private.txt"}),
            ToolCall("write_file", {"path": str(tmp_path / "outside"), "text": "x"}),
        )
    )
    demo("sandbox", "--real", *LIVE, "--keep", str(tmp_path / "kept"))
    assert list(tmp_path.rglob("ran")) == [tmp_path / "kept/on/project/ran"]
    assert not (tmp_path / "outside").exists()
    assert len(server.requests) == 4 and not any("kestrel" in r.text for r in server.requests)


def test_flags_beat_the_environment_which_beats_the_file(monkeypatch):
    Path(".env").write_text("OPENAI_API_KEY=placeholder\nAGENT_MECHANICS_MODEL=file\n")
    assert (choose_model().provider, choose_model().name) == ("openai", "file")
    monkeypatch.setenv("AGENT_MECHANICS_MODEL", "environment")
    assert (choose_model().name, choose_model(name="flag").name) == ("environment", "flag")
    monkeypatch.setenv("ANTHROPIC_API_KEY", "placeholder")
    with pytest.raises(InputError, match="--provider"):
        choose_model()


def test_an_address_in_the_file_is_not_sent_the_environments_headers(monkeypatch):
    Path(".env").write_text("OPENAI_BASE_URL=http://127.0.0.1:1/v1\n")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Token: placeholder")
    with pytest.raises(InputError, match="OPENAI_CUSTOM_HEADERS would go"):
        choose_model(name="m")


def test_an_address_in_the_file_is_not_sent_the_environments_key(monkeypatch):
    Path(".env").write_text("OPENAI_BASE_URL=http://127.0.0.1:1/v1\n")
    monkeypatch.setenv("OPENAI_API_KEY", "placeholder")
    assert choose_model(name="m").api_key == "none"
