"""Seeded property tests: a transcript's layout never matters, and no damage crashes a reader."""

import contextlib
import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from agent_mechanics.errors import InputError
from agent_mechanics.trace.readers.incident import read_incident
from agent_mechanics.trace.view import View
from tests.trace.transcripts import (
    FORMATS,
    Call,
    Say,
    User,
    as_lines,
    claude_code,
    codex,
    early_codex,
    event_log,
    hermes_export,
    openclaw,
    report_on,
    write,
)


def seeded(examples):
    return settings(
        derandomize=True,
        database=None,
        deadline=None,
        max_examples=examples,
        suppress_health_check=list(HealthCheck),
    )


# The alphabet holds what trips a reader: JSON's own marks, line separators and wide characters.
texts = st.text('ab {}[]",:\\\n\r\u2028\x85é😀', min_size=1, max_size=12)
calls = st.builds(
    Call,
    st.sampled_from(["bash", "send_email", "Task"]),
    st.dictionaries(st.sampled_from(["command", "to"]), texts, max_size=2),
    texts,
    st.booleans(),
)
turns = st.lists(calls | st.builds(Say, texts) | st.builds(User, texts), max_size=6)
scripts = st.builds(lambda call, rest: [User("Go."), call, *rest], calls, turns)
junk = st.sampled_from(
    [None, True, 0, -1, 1e308, 10**30, "", "x", "{", [], [[]], [1], {}, {"a": {}}]
)

LAYOUTS = {
    "byte-order mark": lambda records: as_lines(records).encode("utf-8-sig"),
    "CRLF": lambda records: as_lines(records).replace("\n", "\r\n").encode(),
    "UTF-16": lambda records: as_lines(records).replace("\n", "\r\n").encode("utf-16"),
    "unmarked UTF-16": lambda records: as_lines(records).encode("utf-16-be"),
    "blank lines": lambda records: ("\n \n" + as_lines(records).replace("\n", " \n\n\t")).encode(),
    "no last newline": lambda records: as_lines(records).rstrip("\n").encode(),
    "pretty": lambda records: "\n".join(json.dumps(r, indent=2) for r in records).encode(),
    "sorted keys": lambda records: "\n".join(
        json.dumps(r, sort_keys=True) for r in records
    ).encode(),
    "one array": lambda records: json.dumps(records if records[1:] else records[0]).encode(),
    "comment": lambda records: f"# exported today\n{as_lines(records)}".encode(),
    "code fence": lambda records: f"```json\n{as_lines(records)}```\n".encode(),
    "unknown records": lambda records: as_lines(
        item for record in records for item in ({"type": "novel", "x": [1]}, record)
    ).encode(),
}


@pytest.mark.parametrize("writer", FORMATS)
@seeded(8)
@given(script=scripts)
def test_counts_are_exact_and_layout_does_not_matter(tmp_path, writer, script):
    records = writer(script)
    path = write(tmp_path, records)
    clean = report_on(path)
    made = [turn for turn in script if isinstance(turn, Call)]
    errors = sum(call.error for call in made)
    assert list(clean["counts"].values()) == [len(made), len(made), errors, 0]
    for name, lay_out in LAYOUTS.items():
        path.write_bytes(lay_out(records))
        assert report_on(path) == clean, name


@pytest.mark.parametrize("writer", [claude_code, codex, openclaw, event_log])
@seeded(25)
@given(script=scripts, data=st.data())
def test_a_torn_line_is_reported_by_number_and_costs_no_other(tmp_path, writer, script, data):
    lines = as_lines(writer(script)).split("\n")[:-1]
    path = write(tmp_path, writer(script))
    clean = report_on(path)
    at = data.draw(st.integers(0, len(lines)))
    whole = data.draw(st.sampled_from(lines))
    lines.insert(at, whole[: data.draw(st.integers(1, len(whole) - 1))])
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")
    report = report_on(path)
    torn = [f["message"] for f in report["findings"] if f["failure"] == "corrupted-session-file"]
    assert torn == [f"Line {at + 1} is torn: it is not valid JSON."]
    assert report["counts"] == clean["counts"]


@pytest.mark.parametrize("spell", [float, str])
@pytest.mark.parametrize("writer", [w for w in FORMATS if w not in (early_codex, hermes_export)])
def test_token_counts_are_read_as_floats_and_as_text(tmp_path, writer, spell):
    script = [User("Go."), Call("ls", {}, tokens=5000), Say("Hi.", tokens=6000, cached=4000)]
    records = json.loads(json.dumps(writer(script)))
    for holder, key in places_in(records):
        if type(holder[key]) is int and key != "version":
            holder[key] = spell(holder[key])
    events = read_incident([write(tmp_path, records)]).events
    replies = [event.data for event in events if event.kind == "model_reply"]
    counts = [(reply["input_tokens"], reply["cached_tokens"]) for reply in replies]
    assert counts == [(5000, 0), (6000, 4000)]


def places_in(value):
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places_in(value[key])


def read_and_show(path):
    with contextlib.suppress(InputError):
        view = View(read_incident([path]))
        json.dumps([view.report({}), view.events(0, 100)])


@pytest.mark.parametrize("writer", FORMATS)
@seeded(25)
@given(script=scripts, data=st.data())
def test_a_value_of_the_wrong_type_never_crashes(tmp_path, writer, script, data):
    records = json.loads(json.dumps(writer(script)))
    for holder, key in data.draw(st.lists(st.sampled_from(list(places_in(records))), max_size=8)):
        holder[key] = data.draw(junk)
    read_and_show(write(tmp_path, records))


@pytest.mark.parametrize("writer", FORMATS)
@seeded(15)
@given(script=scripts, data=st.data())
def test_damaged_bytes_never_crash(tmp_path, writer, script, data):
    raw = data.draw(st.sampled_from(list(LAYOUTS.values())))(writer(script))
    start, end = sorted(data.draw(st.integers(0, len(raw))) for _ in range(2))
    path = tmp_path / "damaged"
    path.write_bytes(raw[:start] + data.draw(st.binary(max_size=4)) + raw[end:])
    read_and_show(path)
