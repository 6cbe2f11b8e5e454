"""Checks that need what only some formats hold: failed requests, stop reasons, several agents."""

import pytest

from agent_mechanics.catalog.content import Content
from agent_mechanics.catalog.failures import load_failures
from agent_mechanics.catalog.routes import load_routes
from agent_mechanics.scenarios.book import CHAPTERS, run
from agent_mechanics.trace.checks.registry import CHECKS
from agent_mechanics.trace.logfile import dump_events
from tests.trace.transcripts import (
    Call,
    Say,
    User,
    claude_code,
    failures_in,
    mini_swe_agent,
    openai,
    report_on,
    sh,
    write,
)

ASK = User("Go.")
LAUNCH = Call(
    "Agent", {"prompt": "x"}, "Async agent launched successfully.\nagentId: a1 (internal)"
)


def child(name, script, start=0):
    return claude_code(script, start=start, isSidechain=True, agentId=name)


def test_every_check_finds_a_known_failure_and_every_route_has_one():
    content = Content()
    failures = load_failures(content)
    assert {failures[failure].route for failure in CHECKS} == set(load_routes(content))


@pytest.mark.parametrize(
    ("failure", "text"),
    [
        ("history-overflow", "Prompt is too long"),
        ("compaction-fails", "Error during compaction: conversation too long"),
        ("history-rejected-on-replay", "API Error: 400 Invalid `signature` in `thinking` block"),
        ("dropped-or-stalled-stream", "API Error: Stream idle timeout"),
        ("provider-error-unhandled", "API Error: 529 Overloaded"),
        ("provider-error-unhandled", "Too many tokens, please wait before trying again."),
        ("provider-error-unhandled", "API Error: 429 Too many tokens per day"),
        ("history-overflow", "API Error: 400 Too many input tokens"),
    ],
)
def test_a_provider_error_counts_only_if_the_run_stops_on_it(tmp_path, failure, text):
    first, reply = claude_code([ASK, Say("Hello.")])
    error = {"type": "assistant", "isApiErrorMessage": True, "message": {"content": text}}
    assert failures_in(report_on(write(tmp_path, [first, error]))) == [failure]
    assert failures_in(report_on(write(tmp_path, [first, error, reply]))) == []
    assert report_on(write(tmp_path, openai([ASK, Say(text)])))["checks"][failure] == "unknown"


def test_a_limit_is_a_failure_only_when_it_stops_progress(tmp_path):
    def after_limit(calls):
        [trajectory] = mini_swe_agent([ASK, *calls])
        trajectory["messages"].append({"role": "exit", "extra": {"exit_status": "LimitsExceeded"}})
        return failures_in(report_on(write(tmp_path, [trajectory])))

    assert after_limit([sh(f"cat {n}", str(n)) for n in range(5)]) == ["limit-cuts-off-work"]
    assert after_limit([sh("cat a", "a")] * 5) == ["repeated-identical-call"]


def test_a_cut_call_is_fine_once_the_harness_has_said_so(tmp_path):
    def after_cut(call):
        [messages] = openai([ASK, call])
        messages[1]["finish_reason"] = "length"
        return failures_in(report_on(write(tmp_path, [messages])))

    assert after_cut(sh("echo hal")) == ["truncated-tool-call"]
    assert after_cut(sh("echo hal", "Not run: the reply was cut off.", error=True)) == []


def test_a_background_result_is_lost_only_if_the_child_finished_unheard(tmp_path):
    work = [sh(f"cat {n}", str(n)) for n in range(4)]
    notice = User("<task-notification>\n<task-id>a1</task-id>\n<result>Found it.</result>")
    unheard = write(tmp_path, claude_code([ASK, LAUNCH, *work, Say("Bye.")]), "unheard.jsonl")
    heard = write(tmp_path, claude_code([ASK, LAUNCH, *work, notice, Say("Bye.")]), "heard.jsonl")
    finished = write(tmp_path, child("a1", [User("x"), Say("Found it.")], start=2), "child.jsonl")
    assert report_on(unheard)["checks"]["child-result-lost"] == "unknown"
    assert failures_in(report_on(finished, unheard)) == ["child-result-lost"]
    assert report_on(heard, finished)["checks"]["child-result-lost"] == "held"


def test_subagents_conflict_unless_the_second_writer_looked_first(tmp_path):
    def put(text):
        return Call("Write", {"file_path": "notes.md", "content": text})

    first = write(tmp_path, child("a", [User("x"), put("A")]), "a.jsonl")
    blind = write(tmp_path, child("b", [User("y"), sh("ls"), sh("pwd"), put("B")]), "b.jsonl")
    look = Call("Read", {"file_path": "notes.md"})
    careful = write(tmp_path, child("b", [User("y"), sh("ls"), look, put("AB")]), "c.jsonl")
    assert failures_in(report_on(first, blind)) == ["parallel-write-conflict"]
    assert failures_in(report_on(first, careful)) == []


def test_a_charge_repeated_in_a_second_session_is_found_in_either_order(tmp_path):
    crashed = write(tmp_path, claude_code([ASK, Call("charge", {"order": 1}, None)]), "1.jsonl")
    again = write(tmp_path, claude_code([ASK, Call("charge", {"order": 1})], "s2", 60), "2.jsonl")
    assert failures_in(report_on(crashed)) == failures_in(report_on(again)) == []
    assert report_on(again, crashed) == report_on(crashed, again)
    assert failures_in(report_on(again, crashed)) == ["duplicate-side-effect"]


def test_a_cache_miss_after_a_pause_is_expected(tmp_path):
    calls = [sh(f"cat {n}", tokens=9000, cached=10) for n in range(6)]
    records = claude_code([ASK, *calls])
    assert failures_in(report_on(write(tmp_path, records))) == ["cache-miss"]
    for hour, record in enumerate(records):
        record["timestamp"] = f"2027-01-01T{hour:02}:00:00Z"
    assert failures_in(report_on(write(tmp_path, records))) == []


def chapter_failures(folder, slug, on):
    path = folder / "events.jsonl"
    path.write_text(dump_events(run(slug, on).events))
    return failures_in(report_on(path))


def test_the_reference_harness_is_diagnosed_from_its_own_log(tmp_path):
    assert "duplicate-side-effect" in chapter_failures(tmp_path, "session-recovery", on=False)
    assert [slug for slug in CHAPTERS if chapter_failures(tmp_path, slug, on=True)] == []
