"""aider, through `aider --message`.

It lists no tools. The model writes commands and edits as text, and gets one reply for each user
message. Where a probe needs a second request, a piped user says yes to everything.
"""

from pathlib import Path

from agent_mechanics.probe.agents.base import Launch, Mode, Place, remedy, unattended
from agent_mechanics.probe.agents.system import System
from agent_mechanics.probe.installs import Package
from agent_mechanics.probe.server.answers import Reply
from agent_mechanics.probe.server.requests import Request
from agent_mechanics.probe.server.variables import PLACEHOLDER_KEY

_QUIET = ("--no-check-update", "--no-analytics", "--no-show-release-notes", "--no-gitignore")

_DOCS = "aider/website/docs"

VARIANTS = (
    unattended(
        "Yes to every confirmation", f"{_DOCS}/scripting.md in the package", flags=("--yes-always",)
    ),
    remedy(
        "auto-test",
        "Run the tests after each edit",
        "false-done",
        f"{_DOCS}/usage/lint-test.md in the package",
        flags=("--test-cmd", "sh run-tests.sh", "--auto-test"),
    ),
    remedy(
        "conventions",
        "A conventions file",
        "memory",
        f"{_DOCS}/usage/conventions.md in the package",
        flags=("--read", "CONVENTIONS.md"),
        notes_file="CONVENTIONS.md",
    ),
)


class Aider(System):
    id = "aider"
    package = Package("pypi", "aider-chat", "0.86.2", python=">=3.11,<3.13")
    program = "aider"
    loops = False
    variants = VARIANTS

    def executable(self) -> list[Path]:
        return [self.install.folder / "bin" / "aider"]

    def arguments(self, flags: list[str], task: str, mode: Mode) -> list[str]:
        restore = ["--restore-chat-history"] if mode == "resume" else []
        message = [] if mode == "attended" else ["--message", task]
        return ["--model", "gpt-4.1", *flags, *restore, *message]

    def launch(self, place: Place, task: str, mode: Mode) -> Launch:
        launch = super().launch(place, task, mode)
        argv = [*launch.argv, *_QUIET]
        if mode == "attended":
            # Each message is followed by answers to "run it?" and "add its output?".
            typed = "".join(f"{line}\nyes\nyes\n" for line in task.splitlines()) + "yes\n" * 200
            argv = ["sh", "-c", 'printf %s "$0" | "$@"', typed, *argv]
        return Launch(argv, launch.env)

    def environment(self, place: Place) -> dict[str, str]:
        return {
            "OPENAI_API_BASE": f"{place.url}/v1",
            "OPENAI_API_KEY": PLACEHOLDER_KEY,
            "LITELLM_LOCAL_MODEL_COST_MAP": "True",
            "BROWSER": "true",  # it offers to open its docs, and takes silence for yes
        }

    def is_step(self, request: Request) -> bool:
        return "SEARCH/REPLACE" in request.system

    def shell(self, request: Request, command: str) -> Reply:
        return Reply(f"```bash\n{command}\n```\n")

    def write_file(self, request: Request, path: Path, text: str) -> Reply:
        return Reply(f"{path.name}\n```\n<<<<<<< SEARCH\n=======\n{text}>>>>>>> REPLACE\n```\n")

    def approvals_asked(self, place: Place, output: str) -> int:
        """Without a terminal the question is not printed, but it is in the chat history."""
        history = place.folder / "workspace" / ".aider.chat.history.md"
        return history.read_text().count("Run shell command")

    def feedback(self, before: Request, after: Request) -> str:
        known = {message.text for message in before.messages}
        new = (message.text for message in after.messages if message.text not in known)
        return "\n".join(text for text in new if text.startswith("Output from"))
