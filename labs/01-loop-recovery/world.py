"""Everything outside the reader's process: the model, the bank, the verifier and the disk."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from types import SimpleNamespace
from typing import Any

from agent_mechanics.labkit.process import Crash, Killed, Process, Program, calling_line
from agent_mechanics.labkit.values import need_text, plain, shorten, show, stamp
from agent_mechanics.trace.events import EventLog, Kind

MODEL_PATIENCE = 3  # how often it asks for one refund before it moves on


@dataclass
class Kill:
    """Ends a process just after the nth action of one kind, or part of the way into an append."""

    name: str
    action: str  # start, append, refund or verify
    nth: int
    tear: str = ""  # what of the append is missing: "second half" or "last byte"


@dataclass
class World:
    """What outlives a kill."""

    owed: list[dict[str, Any]]
    timeouts: list[str]  # the fate of each bank.refund in turn: "", "before" or "after" the commit
    repeat: list[int]  # [a, b]: once it has receipt a, the model asks for refund b again
    disk: str = ""
    torn: bool = False
    paid: list[dict[str, Any]] = field(default_factory=list)
    checkpoints: dict[str, int] = field(default_factory=dict)
    calls: int = 0
    unanswered: dict[str, int] = field(default_factory=dict)  # call id: the refund it asks for
    answered: list[int] = field(default_factory=list)
    lives: int = 0
    log: EventLog = field(default_factory=EventLog)

    def fork(self) -> "World":
        log = EventLog()
        log.events = self.log.events[:]
        return replace(
            self,
            timeouts=self.timeouts[:],
            paid=self.paid[:],
            checkpoints=dict(self.checkpoints),
            unanswered=dict(self.unanswered),
            answered=self.answered[:],
            log=log,
        )


def new_world(
    seed: str, planned: list[str], timeouts: tuple[str, ...] = (), repeat: tuple[int, ...] = ()
) -> World:
    """Refunds 1 and 2 differ only in their item, and refunds 2 and 3 only in their order."""
    number = int(stamp(seed), 16)
    goods = ["kettle", "lamp", "chair", "radio", "clock", "rug", "vase"]
    owed = [
        {
            "order": f"A{100 + number % 800 + order}",
            "item": goods[(number + item) % len(goods)],
            "amount": 10 + number % 80,
        }
        for order, item in ((0, 0), (0, 1), (1, 1))
    ]
    world = World(owed, list(timeouts), list(repeat))
    text = f"Refund {', '.join(map(name_refund, owed))}."
    world.log.emit(Kind.RUN_STARTED, "rig", text=text, owed=owed, planned=planned)
    return world


def name_refund(refund: dict[str, Any]) -> str:
    return f"{refund['order']}/{refund['item']}"


class Life:
    """One process, from its start to its end, and the ports through which it reaches the world."""

    def __init__(self, program: Program, world: World, kill: Kill | None = None) -> None:
        self.process = Process(program)
        self.world, self.kill, self.emit = world, kill, world.log.emit
        self.actions: list[tuple[str, int]] = []  # each is a point at which it could be killed
        self.die: Callable[[], None] = self.process.kill
        self._counts = {"start": 0, "append": 0, "refund": 0, "verify": 0}
        self._asked = [0] * len(world.owed)
        self._model_finished = False

    def live(self) -> bool:
        """Returns whether the process was killed."""
        self.world.lives += 1
        if (life := self.world.lives) > 1:
            self.emit(Kind.RESUME, "rig", text="A new process calls run() again.")
        # Python salts hash() anew in each process, and a simulated one has to do the same.
        vars(self.process.module)["hash"] = lambda value: hash((life, value))
        model = SimpleNamespace(next_call=self.next_call)
        bank = SimpleNamespace(refund=self.refund, find=self.find)
        log = SimpleNamespace(append=self.append, read=self.read)
        try:
            (run,) = self.process.load("run")
            self.process.call(self._done, "start")
            self.process.call(run, model, bank, log, self.verify)
            reason = "done" if self._model_finished else "returned_early"
        except Killed:
            return True
        except Crash as crash:
            crash.record(self.world.log)
            reason = "crashed"
        self.emit(Kind.RUN_ENDED, text=f"The run ended: {reason}.", reason=reason)
        return False

    def next_call(self, receipts: object) -> dict[str, Any] | None:
        self.process.enter()
        if isinstance(receipts, str) or not hasattr(receipts, "__iter__"):
            raise TypeError(f"next_call takes a list of receipts, and got {show(receipts)}")
        world, shown = self.world, [item for item in receipts if type(item) is str]
        settled = {p["refund"]: p["receipt"] for p in world.paid if p["receipt"] in shown}
        for call_id, index in list(world.unanswered.items()):
            if index in settled:
                self._answer(call_id, settled[index])
        if world.repeat and world.repeat[0] in settled:
            index, world.repeat = world.repeat[1], []
            text = "The model overlooks a receipt, and asks again."
            self.emit(Kind.FAULT, "rig", name="model_asks_again", text=text)
            return self._ask(index)
        for index, asked in enumerate(self._asked):
            if index not in settled and asked < MODEL_PATIENCE:
                self._asked[index] += 1
                return self._ask(index)
        self._model_finished = True
        text = f"Finished, with receipts for {len(settled)} of {len(world.owed)} refunds."
        self.emit(Kind.MODEL_REPLY, "model", text=text, settled=sorted(settled.keys() - {None}))
        return None

    def _ask(self, index: int) -> dict[str, Any]:
        self.world.calls += 1
        call_id, args = f"call_{self.world.calls}", self.world.owed[index]
        text = f"Asks to refund {name_refund(args)}, as {call_id}."
        data = {"call_id": call_id, "tool": "refund", "args": args, "refund": index}
        self.emit(Kind.TOOL_CALL, "model", text=text, **data)
        self.world.unanswered[call_id] = index
        return {"call_id": call_id, **args}

    def _answer(self, call_id: str, receipt: str) -> None:
        """A receipt answers every call for its refund, even one made before a kill."""
        world, index = self.world, self.world.unanswered.pop(call_id)
        paid_once = sum(paid["refund"] == index for paid in world.paid) == 1
        output = f"{receipt}, already paid" if paid_once and index in world.answered else receipt
        world.answered.append(index)
        text = f"Answers {call_id} with {output}."
        self.emit(Kind.TOOL_RESULT, text=text, call_id=call_id, output=output, is_error=False)

    def refund(self, op_id: object, call: object) -> str:
        self.process.enter()
        world, op, asked = self.world, need_text(op_id, "the operation id"), plain(call)
        if not isinstance(asked, dict) or not asked.keys() >= {"order", "item", "amount"}:
            raise TypeError(f"refund needs a call with order, item and amount: {show(call)}")
        args = {key: asked[key] for key in ("order", "item", "amount")}
        index = world.owed.index(args) if args in world.owed else None
        timeout = world.timeouts.pop(0) if world.timeouts else ""
        receipt = f"receipt-{stamp(world.owed, len(world.paid))}"
        if timeout != "before":
            paid = {"op_id": op, "args": args, "refund": index, "receipt": receipt}
            world.paid.append(paid)
            text = f"Pays {shorten(name_refund(args))}, under the id {shorten(op)!r}."
            self.emit(Kind.EFFECT, "bank", name="refund", text=text, line=calling_line(), **paid)
            self._done("refund")
        if timeout:
            text = f"bank.refund times out {timeout} the bank has paid."
            self.emit(Kind.FAULT, "rig", name=f"timeout_{timeout}_commit", text=text, refund=index)
            raise TimeoutError("the bank did not answer")
        return receipt

    def find(self, op_id: object) -> str | None:
        self.process.enter()
        op = need_text(op_id, "the operation id")
        paid = next((paid for paid in self.world.paid if paid["op_id"] == op), {})
        text = f"Looks up {shorten(op)!r}: {paid.get('receipt', 'nothing')}."
        found: dict[str, Any] = {"op_id": op, "found": paid.get("refund"), "line": calling_line()}
        self.emit(Kind.STATE, op="read", key="bank", text=text, **found)
        return paid.get("receipt")

    def verify(self, checkpoint: object = None) -> str:
        self.process.enter()
        world, given = self.world, plain(checkpoint)
        since = 0 if given is None else world.checkpoints.get(str(given))
        through = len(world.paid)
        issued = f"checkpoint-{through}-{stamp(through, world.owed)}"
        world.checkpoints[issued] = through
        text = f"Verifies from {shorten(str(given or 'the start'))} to {issued}."
        data = {"since": since, "through": through, "line": calling_line()}
        self.emit(Kind.VERIFICATION, "verifier", passed=since is not None, text=text, **data)
        self._done("verify")
        return issued

    def append(self, text: object) -> None:
        self.process.enter()
        written, kill = need_text(text, "what you append"), self.kill
        joins_torn_line = self.world.torn and written[:1] != "\n"
        self.world.torn = False
        if kill and kill.tear and kill.nth == self._counts["append"] + 1:
            written = written[: len(written) // 2 if kill.tear == "second half" else -1]
            self.world.torn = bool(written) and written[-1] != "\n"
        self.write_to_disk(written)
        data: dict[str, Any] = {"joins_torn_line": joins_torn_line, "line": calling_line()}
        self.emit(Kind.STATE, op="write", key="log", text=f"Appends {shorten(written)!r}.", **data)
        self._done("append")

    def read(self) -> str:
        self.process.enter()
        text = f"Reads {len(self.world.disk)} characters of log."
        self.emit(Kind.STATE, op="read", key="log", text=text)
        return self.world.disk

    def write_to_disk(self, text: str) -> None:
        self.world.disk += text

    def _done(self, action: str) -> None:
        self._counts[action] += 1
        self.actions.append(point := (action, self._counts[action]))
        if self.kill and point == (self.kill.action, self.kill.nth):
            tear = self.kill.tear
            text = f"Killed while writing, which loses the {tear}." if tear else "Killed."
            self.emit(Kind.FAULT, "rig", name=self.kill.name, text=text, kill=True, torn=bool(tear))
            self.die()
