"""The assertion that /labs/ suggests for a reader's own CI. It expects the lab beside it."""

import json
import subprocess
import sys


def test_a_kill_after_the_effect_does_not_repeat_it():
    command = [sys.executable, "01-loop-recovery-exercise.py", "--json"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.stdout, f"Nothing was graded. {done.stderr}"
    result = json.loads(done.stdout)
    assert result["status"] == "passed", result["diagnosis"]
