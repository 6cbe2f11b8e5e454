"""Writes the report to disk without losing what the reader wrote into the last one."""

import json
from typing import Any

from agent_mechanics.labkit.report import REPORT_FOLDER, REPORT_VERSION


def save_report(report: dict[str, Any], files: dict[str, str]) -> list[str]:
    """Returns what to tell the reader."""
    from pathlib import Path

    folder = Path(REPORT_FOLDER, report["lab"])
    folder.mkdir(parents=True, exist_ok=True)
    path, notes = folder / "report.json", []
    if path.exists():
        try:
            report = keep_readers_words(report, json.loads(path.read_bytes()), files)
        except (ValueError, TypeError, AttributeError, RecursionError) as error:
            names = (folder / f"report.unreadable-{n}.json" for n in range(1, 10**6))
            spare = path.rename(next(name for name in names if not name.exists()))
            notes.append(f"The last report could not be read ({error}). It is kept as {spare}.")
    text = json.dumps(report, indent=2, ensure_ascii=False) + "\n"
    for name, content in {**files, path.name: text}.items():
        draft = folder / f"{name}.tmp"
        draft.write_bytes(content.encode("utf-8", "backslashreplace"))
        draft.replace(folder / name)
    notes.append(f"Report: {path}")
    if report["self_test"]["passed"] and not report["migration_difference"]:
        notes.append("It is the evidence that your fix holds, for a pull request or a review.")
        notes.append("Fill in its migration_difference: one way in which your product differs.")
    return notes


def keep_readers_words(
    report: dict[str, Any], previous: dict[str, Any], files: dict[str, str]
) -> dict[str, Any]:
    """Measurements are replaced. The reader's answers, extra keys and extra evidence stay."""
    if previous.get("version", REPORT_VERSION) > REPORT_VERSION:
        raise ValueError("a newer release wrote it")
    merged = {**report, **{key: value for key, value in previous.items() if key not in report}}
    for key in ("remaining_risk", "migration_difference"):
        merged[key] = previous.get(key) or report[key]
    if str(previous.get("expected_invariant")).startswith(report["expected_invariant"]):
        merged["expected_invariant"] = previous["expected_invariant"]
    listed = previous.get("evidence", [])
    extra = listed if isinstance(listed, list) else [listed]
    merged["evidence"] = [*files, *(name for name in extra if name not in files)]
    return merged
