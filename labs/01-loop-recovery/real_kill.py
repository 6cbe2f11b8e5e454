"""On a computer, one fault runs again with real processes, a real log file and a real kill."""

import json
import sys
from collections.abc import Callable
from typing import Any

from agent_mechanics.labkit.audit import Audit
from agent_mechanics.labkit.process import Crash, Program
from agent_mechanics.trace.events import Event, EventLog, Kind

from .checks import audit_refunds
from .world import Kill, Life, World, new_world

FEATURED_KILL = Kill("after_effect_before_result", "refund", 2)
CHILD_SECONDS = 60


def pack_world(world: World) -> str:
    """Leaves out the disk, which has to come back from the log file."""
    events = [event.to_json() for event in world.log.events]
    return json.dumps({**vars(world), "disk": "", "log": events})


def unpack_world(text: str) -> World:
    fields: dict[str, Any] = json.loads(text)
    log = EventLog()
    log.events = [Event.from_json(record) for record in fields.pop("log")]
    return World(**fields, log=log)


def kill_when(is_ready: Callable[[], bool], command: list[str]) -> None:
    """Starts a process, and kills it once it is ready or out of time."""
    import subprocess
    import time

    deadline, null = time.monotonic() + CHILD_SECONDS, subprocess.DEVNULL
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=null, stderr=null) as child:
        try:
            while not is_ready() and child.poll() is None and time.monotonic() < deadline:
                time.sleep(0.01)
        finally:
            child.kill()  # SIGKILL: no handler, `finally` block or exit hook runs


def run_with_real_kill(program: Program, script: str) -> Audit:
    import tempfile
    from pathlib import Path

    world = new_world("kill", [FEATURED_KILL.name])
    with tempfile.TemporaryDirectory() as folder:
        before, after = Path(folder, "world.json"), Path(folder, "world-after.json")
        while not any(event.kind is Kind.RUN_ENDED for event in world.log.events):
            before.write_text(pack_world(world))
            after.unlink(missing_ok=True)
            kill_when(after.exists, [sys.executable, script, "--child", folder])
            if after.exists():
                world = unpack_world(after.read_text())
            else:
                Crash("ProcessLost", "the real process exited or hung", None).record(world.log)
                world.log.emit(Kind.RUN_ENDED, text="The run ended: crashed.", reason="crashed")
    return audit_refunds(world.log.events)


def live_as_child(program: Program, folder: str) -> None:
    """Lives one life. At the kill point it hands the world back, and waits for the signal."""
    import os
    from pathlib import Path

    world = unpack_world(Path(folder, "world.json").read_text())
    log_file, stdin = Path(folder, "agent.log"), sys.stdin
    log_file.touch()
    world.disk = log_file.read_bytes().decode("utf-8", "surrogatepass")

    class RealLife(Life):
        def write_to_disk(self, text: str) -> None:
            super().write_to_disk(text)
            with log_file.open("ab") as file:
                file.write(text.encode("utf-8", "surrogatepass"))
                file.flush()
                os.fsync(file.fileno())

    def wait_for_kill() -> None:
        draft = Path(folder, "world.tmp")
        draft.write_text(pack_world(world))
        draft.replace(Path(folder, "world-after.json"))
        stdin.read()  # returns only if the parent has gone
        os._exit(1)

    life = RealLife(program, world, FEATURED_KILL if world.lives == 0 else None)
    life.die = wait_for_kill
    with program:
        life.live()
    wait_for_kill()
