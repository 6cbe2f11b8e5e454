"""Gives the model a task board that outlives its conversation."""

from collections.abc import Iterable, Sequence

from agent_mechanics.harness.mechanism import Mechanism
from agent_mechanics.harness.run import Run
from agent_mechanics.harness.task_board import Task, TaskBoard
from agent_mechanics.harness.tool import Access, Tool, ToolError, tool
from agent_mechanics.trace.events import Kind


class Tasks(Mechanism):
    """Seeds the board with a backlog, and gives back whatever a run still holds when it ends."""

    def __init__(self, backlog: Sequence[Task] = ()) -> None:
        self.backlog = backlog

    def tools(self) -> Iterable[Tool]:
        return [add_task, claim_task, finish_task]

    def on_start(self, run: Run) -> None:
        if run is run.root:
            for task in self.backlog:
                TaskBoard(run.ports).add(task)

    def on_end(self, run: Run) -> None:
        board = TaskBoard(run.ports)
        for task in board.tasks().values():
            board.release(task, task_owner(run.name, run))


def task_owner(name: str, run: Run) -> str:
    """A worker's name on the board, which survives a restart.

    Namesakes count as one owner if their top runs have the same workspace, name and task.
    """
    return f"{name}@{run.root.identity}"


@tool(Access.INTERNAL)
def add_task(run: Run, id: str, text: str, after: list[str]) -> str:
    """Put a task on the board, to be done after the tasks with those ids."""
    if not TaskBoard(run.ports).add(Task(id, text, tuple(after))):
        raise ToolError(f"There is a task {id!r} already.")
    return f"Added {id}."


@tool(Access.INTERNAL)
def claim_task(run: Run) -> str:
    """Take the next task that is ready."""
    board = TaskBoard(run.ports)
    tasks = board.tasks().values()
    for task in tasks:
        if board.claim(task, task_owner(run.name, run)):
            run.emit(Kind.STATE, op="write", key=f"task {task.id}", value="claimed")
            return f"You hold task {task.id}: {task.text}"
    return " ".join(["No task is ready.", *(f"{t.id} is {board.status(t)}." for t in tasks)])


@tool(Access.INTERNAL)
def finish_task(run: Run, id: str) -> str:
    """Mark a task that you hold as done."""
    board = TaskBoard(run.ports)
    task = board.tasks().get(id)
    if task is None or not board.finish(task, task_owner(run.name, run)):
        raise ToolError(f"You do not hold {id!r}. If you did, your lease has run out.")
    run.emit(Kind.STATE, op="write", key=f"task {id}", value="done")
    return f"Finished {id}."
