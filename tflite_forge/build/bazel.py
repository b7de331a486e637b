"""Runs Bazel, shows its progress, and explains its failures."""

import os
import re
import signal
import subprocess
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TextIO

from tflite_forge import process
from tflite_forge.errors import ForgeError
from tflite_forge.fetch.tools import tool_path
from tflite_forge.render.layout import PACKAGE
from tflite_forge.render.workspace import Workspace

LOG_NAME = "build.log"
_PROGRESS = re.compile(r"\[([\d,]+) / ([\d,]+)\] ([^;(]*)")
_CAUSE = re.compile(r"error: |^ERROR: |^FATAL: |^>>> ")
_REMEDIES = {
    r"\(Killed\)|signal 9|out of memory": (
        "The compiler was killed, most likely for lack of memory. Pass a lower --jobs."
    ),
    r"No space left": "The disk is full. Free some space, or set TFLITE_FORGE_CACHE elsewhere.",
}


def bazel_command() -> list[str | Path]:
    prefix = tool_path("bazel")
    # conda's `bazel` is a script that splits arguments at spaces.
    return [
        prefix / "bin/bazel-real",
        "--nohome_rc",
        "--nosystem_rc",
        f"--output_user_root={prefix}/share/bazel",
        f"--server_javabase={prefix}/lib/jvm",
    ]


def action_record(workspace: Workspace) -> Path:
    """Bazel's own record of the actions in the last build, as JSON objects."""
    return workspace.state / "actions.json"


def build(workspace: Workspace, labels: Sequence[str], *options: str) -> None:
    command = [*bazel_command(), "build", *options, *(f"//{PACKAGE}:{name}" for name in labels)]
    plumbing = [
        "--color=no",
        "--curses=no",
        "--show_progress_rate_limit=0.5",
        f"--execution_log_json_file={action_record(workspace)}",
    ]
    log = workspace.state / LOG_NAME
    with (
        log.open("w") as stream,
        subprocess.Popen(
            [*command, *plumbing],
            cwd=workspace.root,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            errors="replace",
            bufsize=1,
            process_group=0,
        ) as bazel,
    ):
        assert bazel.stdout
        try:
            _follow(bazel.stdout, stream)
        except BaseException:
            os.killpg(bazel.pid, signal.SIGINT)
            bazel.communicate()
            raise
    if bazel.returncode:
        raise ForgeError(
            f"The build failed.\n{explain(log.read_text())}\nFull log: {log}\n"
            f"To repeat it: {process.quoted(['cd', workspace.root])} && {process.quoted(command)}"
        )


def shut_down(workspace: Workspace) -> None:
    process.run([*bazel_command(), "shutdown"], cwd=workspace.root, check=False)


def explain(log: str) -> str:
    lines = log.splitlines()
    causes = [line[:300] for line in lines if _CAUSE.search(line)][:12] or lines[-12:]
    remedies = [remedy for pattern, remedy in _REMEDIES.items() if re.search(pattern, log)]
    return "\n".join([*(f"  {line}" for line in causes), *remedies])


def _follow(lines: Iterable[str], log: TextIO) -> None:
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

    from tflite_forge import console

    columns = ("Building", BarColumn(), MofNCompleteColumn(), TimeElapsedColumn())
    reported = 0
    with Progress(*columns, "{task.description}", console=console.err) as progress:
        bar = progress.add_task("", total=None)
        for line in lines:
            print(line, end="", file=log, flush=True)
            if step := _PROGRESS.match(line):
                done, total = (int(number.replace(",", "")) for number in step.group(1, 2))
                progress.update(bar, completed=done, total=total, description=step[3].strip())
                # A log gets no live bar.
                if not console.err.is_terminal and done >= reported + 50:
                    console.err.print(step[0])
                    reported = done
        progress.update(bar, visible=False)
