"""Times `agent-mechanics doctor` against `json.loads` on each line, on generated sessions.

    python benchmarks/doctor.py [--json] [--megabytes 10 100] [--rounds 5]

Both sides run as whole processes, start-up included. Time is the rounds' mean CPU time, and
memory is the peak resident size. Exits 1 if a target is missed.
"""

import argparse
import json
import os
import random
import subprocess
import sys
import sysconfig
import tempfile
import uuid
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

Json = dict[str, Any]

MOST_RATIO, MOST_MEGABYTES, MOST_GROWTH = 3.0, 200, 1.25
BASELINE = "import json, sys\nfor line in open(sys.argv[1], encoding='utf-8'): json.loads(line)"
# The mean length of a tool's output: short results stress each record, long ones each byte.
SHAPES = {"short results": 200, "mixed results": 3_000, "long results": 30_000}


def source_text() -> str:
    """Real code for the tools to return, so that the search for secrets has work to do."""
    library = Path(sysconfig.get_path("stdlib"))
    return "".join((library / name).read_text() for name in ("argparse.py", "tarfile.py", "pdb.py"))


def session_records(mean_output: int) -> Iterator[Json]:
    """An endless, healthy Claude Code session, with the fields that real files have."""
    chance, text = random.Random(mean_output), source_text()
    clock, parent = datetime(2026, 1, 1, tzinfo=UTC), None

    def record(kind: str, message: Json, **more: object) -> Json:
        nonlocal clock, parent
        clock += timedelta(seconds=2)
        previous, parent = parent, str(uuid.UUID(int=chance.getrandbits(128)))
        return {
            **{"parentUuid": previous, "isSidechain": False, "userType": "external"},
            **{"cwd": "/project", "sessionId": "benchmark", "version": "2.1", "gitBranch": "main"},
            **{"type": kind, "message": {"role": kind, **message}, "uuid": parent},
            **{"timestamp": clock.isoformat(timespec="milliseconds"), **more},
        }

    for step in range(10**9):
        if step % 40 == 0:
            yield record("user", {"content": f"Look into problem {step}."})
        call: Json = {
            "type": "tool_use",
            "id": f"toolu_{chance.getrandbits(96):024x}",
            "name": "Bash",
        }
        call["input"] = {"command": f"grep -rn name_{step} src | head -50", "description": "Search"}
        if step % 2:
            call |= {"name": "Read", "input": {"file_path": f"/project/src/module_{step}.py"}}
        usage: Json = {"input_tokens": 4, "cache_creation_input_tokens": 300, "output_tokens": 90}
        usage |= {"cache_read_input_tokens": 20_000 + step % 400 * 300, "service_tier": "standard"}
        usage["cache_creation"] = {"ephemeral_5m_input_tokens": 300, "ephemeral_1h_input_tokens": 0}
        reply: Json = {
            "model": "scripted",
            "id": f"msg_{step:024}",
            "type": "message",
            "usage": usage,
        }
        reply |= {"stop_reason": None, "stop_sequence": None}
        for block in [{"type": "text", "text": "I will read the next part."}, call][step % 2 :]:
            yield record("assistant", {**reply, "content": [block]}, requestId=f"req_{step:024}")
        start = chance.randrange(len(text) // 2)
        output = text[start : start + chance.randrange(1, 2 * mean_output)]
        result = {"type": "tool_result", "tool_use_id": call["id"], "content": output}
        yield record("user", {"content": [result]}, toolUseResult={"stdout": output, "stderr": ""})


def write_session(path: Path, megabytes: float, mean_output: int) -> None:
    written = 0
    with path.open("w", encoding="utf-8") as file:
        for record in session_records(mean_output):
            written += file.write(json.dumps(record, separators=(",", ":")) + "\n")
            if written >= megabytes * 1e6:
                return


def measure(*arguments: str) -> tuple[float, float]:
    """(CPU seconds, peak megabytes) of one Python process."""
    # An installed copy has its bytecode cached, so this run may cache it too.
    env = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    process = subprocess.Popen([sys.executable, *arguments], stdout=subprocess.DEVNULL, env=env)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise SystemExit(f"{' '.join(arguments)} exited with {process.returncode}")
    unit = 1 if sys.platform == "darwin" else 1024
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss * unit / 1e6


def benchmark(shape: str, megabytes: float, rounds: int) -> Json:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "session.jsonl")
        write_session(path, megabytes, SHAPES[shape])
        command = ("-m", "agent_mechanics.cli", "doctor", str(path), "--json")
        runs = [(measure("-c", BASELINE, str(path)), measure(*command)) for _ in range(rounds)]
    # Means, because on a machine whose speed drifts the best run flatters the shorter program.
    baseline = sum(plain[0] for plain, _ in runs) / rounds
    doctor = sum(ours[0] for _, ours in runs) / rounds
    return {
        "session": shape,
        "megabytes": megabytes,
        "json_loads_seconds": round(baseline, 2),
        "doctor_seconds": round(doctor, 2),
        "ratio": round(doctor / baseline, 2),
        "peak_megabytes": round(max(ours[1] for _, ours in runs)),
    }


def missed_targets(rows: list[Json]) -> list[str]:
    missed = []
    for shape in SHAPES:
        small, *_, large = [row for row in rows if row["session"] == shape]
        pace = [row["doctor_seconds"] / row["megabytes"] for row in (small, large)]
        if large["ratio"] > MOST_RATIO:
            missed.append(f"{shape}: more than {MOST_RATIO} times json.loads")
        if large["peak_megabytes"] >= MOST_MEGABYTES:
            missed.append(f"{shape}: {MOST_MEGABYTES} MB of memory or more")
        if pace[1] > MOST_GROWTH * pace[0]:
            missed.append(f"{shape}: time grows faster than size")
    return missed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--json", action="store_true", help="print the results as JSON")
    parser.add_argument("--megabytes", type=float, nargs=2, default=[10, 100])
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    rows = [
        benchmark(shape, size, options.rounds) for shape in SHAPES for size in options.megabytes
    ]
    missed = missed_targets(rows)
    if options.json:
        print(json.dumps({"results": rows, "missed": missed}, indent=2))
    else:
        for cells in [list(rows[0]), *(row.values() for row in rows)]:
            print("".join(f"{cell:<20}" for cell in cells).rstrip())
        print("\n".join(f"Missed: {target}" for target in missed) or "Every target is met.")
    sys.exit(bool(missed))


if __name__ == "__main__":
    main()
