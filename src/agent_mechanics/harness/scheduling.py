"""A driver that sleeps, and starts a fresh run when the time comes or a trigger arrives."""

import hashlib
import json
from dataclasses import dataclass, replace
from enum import StrEnum

from agent_mechanics.harness.mechanism import Runner
from agent_mechanics.harness.messages import UNTRUSTED_LABEL
from agent_mechanics.harness.ports import Ports
from agent_mechanics.harness.run import Ending, Job, StopReason
from agent_mechanics.trace.events import Kind


class Missed(StrEnum):
    """What to do about times that passed while the agent was busy, asleep or not running."""

    SKIP = "skip"
    RUN_ONCE = "run_once"
    RUN_ALL = "run_all"


@dataclass(frozen=True)
class Schedule:
    """Run `every` so many seconds, for `duration`, and look for triggers every `poll`."""

    every: float
    duration: float = float("inf")
    missed: Missed = Missed.RUN_ONCE
    poll: float = 60

    def __post_init__(self) -> None:
        if self.every <= 0 or self.poll <= 0:
            raise ValueError("a schedule's `every` and `poll` must be positive")


class Scheduler:
    """Runs one job at a time, so whatever comes due meanwhile queues and never overlaps.

    An outside trigger is a file dropped in `triggers/`, in the harness's folder. Its text is
    added to the task. A trigger is removed, and a time recorded, only after its run, so a crash
    repeats a run sooner than lose it. All the runs share one bill, and stop when it is spent.
    """

    def __init__(self, ports: Ports, schedule: Schedule | None) -> None:
        self.ports = ports
        self.schedule = schedule

    def __call__(self, inner: Runner, job: Job) -> Ending:
        if self.schedule is None:
            return inner(job)
        schedule, clock, disk = self.schedule, self.ports.clock, self.ports.disk
        key = hashlib.sha256(job.task.encode()).hexdigest()[:16]
        record = f"{self.ports.home}/schedules/{key}.json"
        due: float = json.loads(disk.read(record))["due"] if disk.exists(record) else clock.now()
        closing = clock.now() + schedule.duration
        ending = Ending(StopReason.DONE, "Nothing came due.")
        spent = (StopReason.COST_LIMIT, StopReason.TOKEN_LIMIT)
        triggers_turn = False  # or runs that outlast `every` would keep triggers waiting for ever

        while (now := clock.now()) < closing and ending.reason not in spent:
            triggers = disk.files(f"{self.ports.home}/triggers")
            if now >= due and not (triggers and triggers_turn):
                triggers_turn = True
                run_now, due = self._catch_up(schedule, due, now)
                if run_now:
                    ending = inner(job)
                disk.write(record, json.dumps({"version": 1, "due": due}))
            elif triggers:
                triggers_turn = False
                task = f"{job.task}\nTriggered by: {UNTRUSTED_LABEL}\n{disk.read(triggers[0])}"
                ending = inner(replace(job, task=task))
                if ending.reason not in spent:
                    disk.delete(triggers[0])
            else:
                clock.sleep(min(schedule.poll, due - now, closing - now))
        return ending

    def _catch_up(self, schedule: Schedule, due: float, now: float) -> tuple[bool, float]:
        """Whether to run now, and when the next run is due."""
        if schedule.missed is Missed.RUN_ALL:
            return True, due + schedule.every
        passed, lateness = divmod(now - due, schedule.every)
        run_now = schedule.missed is Missed.RUN_ONCE or lateness <= schedule.poll
        if dropped := int(passed) + (not run_now):
            reason = f"{int(passed) + 1} came due, and the policy is {schedule.missed}"
            subject = f"{dropped} missed runs"
            self.ports.log.emit(Kind.DECISION, decision="skip", subject=subject, reason=reason)
        return run_now, due + (passed + 1) * schedule.every
