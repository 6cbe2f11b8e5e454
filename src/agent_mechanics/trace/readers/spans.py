"""Decodes OTLP JSON spans, and hides the differences between GenAI and OpenInference names."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from agent_mechanics.trace.readers.recorder import Record, decoded, reported_count, text_of

_OPERATIONS = {
    "chat": "model",
    "text_completion": "model",
    "generate_content": "model",
    "LLM": "model",
    "execute_tool": "tool",
    "TOOL": "tool",
    "invoke_agent": "agent",
    "AGENT": "agent",
}


@dataclass(slots=True)
class Span:
    trace: str
    id: str
    parent: str
    name: str
    start: int
    end: int
    error: str | None
    attributes: Record

    def get(self, *names: str) -> Any:
        return next((self.attributes[name] for name in names if name in self.attributes), None)

    def count(self, *names: str) -> int | None:
        return reported_count(self.get(*names))

    @property
    def role(self) -> str | None:
        """One of "model", "tool" and "agent", or None for a span about something else."""
        operation = self.get("openinference.span.kind", "gen_ai.operation.name")
        if operation is None and self.get("gen_ai.tool.name"):
            return "tool"
        if operation is None and self.get("gen_ai.request.model"):
            return "model"
        return _OPERATIONS.get(str(operation))

    def messages(self, direction: str) -> list[Record] | None:
        """The "input" or "output" messages in Chat Completions form. None if not captured."""
        if isinstance(listed := decoded(self.get(f"gen_ai.{direction}.messages")), list):
            return [message for item in listed for message in _from_parts(item)]
        early = "gen_ai.prompt." if direction == "input" else "gen_ai.completion."
        flat = _numbered(self.attributes, f"llm.{direction}_messages.")
        return [_from_flat(fields) for fields in flat or _numbered(self.attributes, early)] or None


def raw_spans(record: Record) -> Iterator[Record]:
    for resource in record.get("resourceSpans") or record.get("resource_spans") or ():
        for scope in resource.get("scopeSpans") or resource.get("scope_spans") or ():
            yield from scope.get("spans") or ()


def decode_span(raw: Record) -> Span:
    def field(camel: str, snake: str) -> Any:
        return raw.get(camel) or raw.get(snake) or ""

    attributes = _pairs(raw.get("attributes"))
    status, error = raw.get("status") or {}, None
    if status.get("code") in (2, "STATUS_CODE_ERROR") or "error.type" in attributes:
        error = str(status.get("message") or attributes.get("error.type") or "error")
        for event in raw.get("events") or ():
            if not status.get("message"):
                error = str(_pairs(event.get("attributes")).get("exception.message", error))
    start = int(field("startTimeUnixNano", "start_time_unix_nano") or 0)
    return Span(
        trace=str(field("traceId", "trace_id")),
        id=str(field("spanId", "span_id")),
        parent=str(field("parentSpanId", "parent_span_id")),
        name=str(raw.get("name")),
        start=start,
        end=max(start, int(field("endTimeUnixNano", "end_time_unix_nano") or 0)),
        error=error,
        attributes=attributes,
    )


def _pairs(pairs: list[Record] | None) -> Record:
    return {str(pair["key"]): _value(pair.get("value") or {}) for pair in pairs or ()}


def _value(typed: Record) -> Any:
    for kind, value in typed.items():
        if kind in ("arrayValue", "array_value"):
            return [_value(item) for item in value.get("values") or ()]
        if kind in ("kvlistValue", "kvlist_value"):
            return _pairs(value.get("values"))
        return int(value) if kind in ("intValue", "int_value") else value
    return None


def _numbered(flat: Record, prefix: str) -> list[Record]:
    """Turns {"p.0.a": 1, "p.1.a": 2} into [{"a": 1}, {"a": 2}]."""
    items: dict[int, Record] = {}
    for key, value in flat.items():
        if key.startswith(prefix):
            number, _, rest = key.removeprefix(prefix).partition(".")
            if number.isdecimal():
                items.setdefault(int(number), {})[rest.removeprefix("message.")] = value
    return [items[number] for number in sorted(items)]


def _from_flat(fields: Record) -> Record:
    calls = [
        {key.rpartition(".")[2]: value for key, value in call.items()}
        for call in _numbered(fields, "tool_calls.")
    ]
    parts = [part.get("message_content.text") for part in _numbered(fields, "contents.")]
    content = fields.get("content") or text_of([part for part in parts if part])
    role = "tool" if fields.get("tool_call_id") else fields.get("role", "assistant")
    return {**fields, "role": role, "content": content, "tool_calls": calls}


def _from_parts(message: Record) -> Iterator[Record]:
    parts = message.get("parts") or ()
    for part in parts:
        if part.get("type") == "tool_call_response":
            output = part.get("response", part.get("result"))
            yield {"role": "tool", "tool_call_id": part.get("id"), "content": output}
    texts = [part.get("content") or "" for part in parts if part.get("type") == "text"]
    calls = [part for part in parts if part.get("type") == "tool_call"]
    if texts or calls or not parts:
        yield {**message, "content": texts or message.get("content"), "tool_calls": calls}
