"""What the readers of plain message lists share: finding the conversations in a file."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import Any, cast

from agent_mechanics.trace.masking import quote
from agent_mechanics.trace.readers.reader import SHAPE_ERRORS, Reader
from agent_mechanics.trace.readers.recorder import Record, Recorder

_LIST_KEYS = ("messages", "input", "traj", "history", "items")
_MESSAGE_KEYS = {"role", "content", "data", "kwargs", "call_id", "choices", "error", "output"}
_WRAPPERS = ("values", "channel_values", "request", "body")
_MOST_RECENT = 8


def messages_in(record: Record) -> list[Any] | None:
    """The list in a request body, a saved state or a trajectory. None for a single message."""
    if "role" in record:
        return None
    for holder in (record, *(record.get(key) for key in _WRAPPERS)):
        if isinstance(holder, dict):
            for key in _LIST_KEYS:
                if isinstance(holder.get(key), list):
                    return cast(list[Any], holder[key])
    return None


def role_of(message: Record) -> str:
    return str(message.get("role")).strip().lower()


def skip_unknown_role(out: Recorder, message: Record) -> None:
    out.skipped(f"a message whose role is {quote(message.get('role'), 40)}")


@dataclass
class _Conversation:
    key: object  # The recorder keeps its keys for good, so the messages must not hang on this.
    messages: list[Any]


class MessageListReader(Reader):
    """Reads messages one to a record, or lists of them.

    A log of requests repeats the history in each. A list that extends a recent one
    therefore adds only its new messages, and any other list is another conversation.
    """

    def __init__(self, out: Recorder) -> None:
        super().__init__(out)
        self._recent: list[_Conversation] = []  # newest first

    def start_file(self) -> None:
        self._loose = object()
        del self._recent[1:]  # Each can be a whole file's worth of memory.

    def records_in(self, items: list[Any]) -> list[Record]:
        records = super().records_in(items)
        holds_lists = any(messages_in(record) for record in records)
        return records if holds_lists else [{"messages": items}]

    def read(self, record: Record) -> None:
        messages = messages_in(record)
        if messages is None:
            if record.keys() & _MESSAGE_KEYS:
                self.out.enter(self._loose, history=True)
                self.read_message(record)
            return
        conversation = self._conversation_of(messages)
        shared = len(conversation.messages)
        self.out.enter(conversation.key, history=True)
        self.out.line = None
        if not shared:
            self.read_preamble(record)
        for number, message in enumerate(messages[shared:], start=shared + 1):
            try:
                if isinstance(message, dict):
                    self.read_message(message)
            except SHAPE_ERRORS:
                self.out.skipped(f"message {number}")
        conversation.messages = max(messages, conversation.messages, key=len)

    def _conversation_of(self, messages: list[Any]) -> _Conversation:
        """A side request, as for a title, can come between two of one conversation."""
        known = (other for other in self._recent if _start_alike(messages, other.messages))
        found = next(known, None) or _Conversation(object(), [])
        others = [other for other in self._recent if other is not found]
        self._recent = [found, *others][:_MOST_RECENT]
        return found

    def read_preamble(self, holder: Record) -> None:
        """Reads what stands beside the list."""

    @abstractmethod
    def read_message(self, message: Record) -> None: ...


def _start_alike(one: list[Any], other: list[Any]) -> bool:
    return bool(one and other) and all(
        first == second or _without_cache_markers(first) == _without_cache_markers(second)
        for first, second in zip(one, other, strict=False)
    )


def _without_cache_markers(message: object) -> object:
    """A client moves its marker on with each request, and makes plain text a block to carry it."""
    if not isinstance(message, dict):
        return message
    content = message.get("content")
    if isinstance(content, str):
        content = [{"type": "text", "text": content}]
    if isinstance(content, list):
        content = [
            {**block, "cache_control": None} if isinstance(block, dict) else block
            for block in content
        ]
    return {**message, "content": content, "cache_control": None}
