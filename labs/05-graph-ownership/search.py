"""Tries every interleaving, shortest first, so the first one that breaks is a shortest one."""

from dataclasses import dataclass

from agent_mechanics.labkit.audit import Audit
from agent_mechanics.labkit.process import Program
from agent_mechanics.trace.events import EventLog, Kind

from .checks import audit_team
from .team import LEAD, Team
from .world import Happening, Moment, Scheduler

MAX_MOMENTS = 60_000
STOPPED: Happening = (Kind.RUN_ENDED, "rig", {"text": "The rig stops here.", "reason": "broken"})
GAVE_UP: Happening = (Kind.RUN_ENDED, "rig", {"text": "The rig gives up.", "reason": "too_many"})


@dataclass
class Route:
    """One way to a moment. Orders that reach the same moment are explored once, and counted."""

    moment: Moment
    happenings: tuple[Happening, ...]
    count: int = 1


def audit_route(route: Route, ending: Happening) -> Audit:
    log = EventLog()
    for kind, actor, data in (*route.happenings, ending):
        log.emit(kind, actor, **data)
    return audit_team(log.events)


def opening(team: Team) -> tuple[Happening, ...]:
    data = {
        "text": f"The lead starts. The tree may spawn {team.budget} agents.",
        "planned": [team.id] if team.subtasks(LEAD) else [],
        "budget": team.budget,
        "endless": team.endless > 0,
        "subtasks": team.subtasks(LEAD),
        "finding": team.finding(LEAD),
        "verdicts": {team.action(name): approved for name, approved in team.verdicts.items()},
    }
    start: Happening = (Kind.RUN_STARTED, "rig", data)
    has_own_fault = team.dies or team.finds_nothing or team.endless or team.answers_reversed
    if has_own_fault or not team.children:
        return (start,)
    return start, (Kind.FAULT, "rig", {"name": team.id, "text": "Any agent may move at any await."})


def explore(program: Program, team: Team) -> Audit:
    """Returns a shortest run that breaks, or else one that holds and shows the fault."""
    scheduler = Scheduler(program, team)
    layer = [Route(scheduler.first_moment(), opening(team))]
    finished: list[Route] = []
    moments = length = 0
    while layer:
        choices = [(route, list(scheduler.moves(route.moment))) for route in layer]
        for route in (route for route, moves in choices if not moves):
            if (audit := audit_route(route, scheduler.ending(route.moment))).violated:
                return as_shortest(audit, length)
            finished.append(route)
        length += 1
        following: dict[object, Route] = {}
        for route, moves in choices:
            for move in moves:
                longer = Route(move.to, (*route.happenings, *move.happenings), route.count)
                if move.suspect and (audit := audit_route(longer, STOPPED)).violated:
                    return as_shortest(audit, length)
                if (first := following.setdefault(move.to.key(), longer)) is not longer:
                    first.count += route.count
        layer = list(following.values())
        if (moments := moments + len(layer)) > MAX_MOMENTS:
            return audit_route(layer[0], GAVE_UP)
    example = max(finished, key=lambda route: route.moment.has_died)
    kind, actor, data = scheduler.ending(example.moment)
    total = sum(route.count for route in finished)
    return audit_route(example, (kind, actor, {**data, "interleavings": total}))


def as_shortest(audit: Audit, length: int) -> Audit:
    audit.events[-1].data["moves"] = length
    audit.advice += (
        f" This is a shortest interleaving that breaks it: {length} move{'s' * (length != 1)}."
    )
    return audit
