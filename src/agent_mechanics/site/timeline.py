"""Draws an event log at build time, as assets/js/timeline.js does in the browser."""

import json
from collections.abc import Collection, Sequence
from typing import Any

from agent_mechanics.site.page import Page
from agent_mechanics.trace.events import Event, Kind

_SHORT = 200
_LONGEST = 2000
_SELF_EVIDENT = {"task", "decision", "subject", "reason", "detail"}
_USAGE = {"input_tokens": "in", "cached_tokens": "cached", "output_tokens": "out"}
# The harness's own sentences. A backtick in anything that a model or a tool wrote stays as it is.
_PROSE = {"effect", "verification", "harness"}


def _show(value: Any) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False, default=repr)


def _is_bookkeeping(event: Event) -> bool:
    return event.kind in (Kind.MODEL_REQUEST, Kind.MODEL_REPLY) and not event.data.get("text")


def _shorten_reply(data: dict[str, Any]) -> dict[str, Any]:
    """Joins the token counts, and drops a stop reason that the next row makes plain."""
    facts = {
        key: value
        for key, value in data.items()
        if key not in _USAGE and (key, value) != ("stop_reason", "tool_use")
    }
    usage = [
        f"{_show(data[key])} {word}" for key, word in _USAGE.items() if data.get(key) is not None
    ]
    return {**facts, "tokens": ", ".join(usage)} if usage else data


def describe(event: Event) -> str:
    data = event.data
    text = _show(data.get("text") or "")
    if event.kind is Kind.TOOL_CALL and "tool" in data:
        return text or f"{data['tool']} {_show(data.get('args', ''))}"
    if event.kind is Kind.TOOL_RESULT and "output" in data:
        return text or _show(data["output"]) or "(no output)"
    if event.kind is Kind.MODEL_REPLY:
        data = _shorten_reply(data)
    facts = (
        _show(value) if key in _SELF_EVIDENT else f"{key.replace('_', ' ')}: {_show(value)}"
        for key, value in data.items()
        if value is not None and value != "" and value is not False
    )
    return text or " · ".join(facts)


def label(event: Event) -> str:
    if event.kind is Kind.MESSAGE:
        return str(event.data.get("role", "message"))
    if event.kind is Kind.TOOL_RESULT and event.data.get("is_error"):
        return "tool error"
    return event.kind.replace("_", " ")


def draw_timeline(
    page: Page, events: Sequence[Event], highlight: Collection[int] = (), *, excerpt: bool = False
) -> str:
    """An excerpt is shown in full. Any other log scrolls, and opens at its evidence."""
    if not excerpt:
        page.script("recorded-timelines.js")
    return page.render(
        "widgets/timeline.html",
        rows=[
            (event, label(event), describe(event)[:_LONGEST], _is_bookkeeping(event))
            for event in events
        ],
        excerpt=excerpt,
        prose=_PROSE,
        highlight=highlight,
        several_actors=len({event.actor for event in events} - {"world"}) > 1,
        short=_SHORT,
    )
