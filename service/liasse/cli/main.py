"""Running a command. Only the standard library is loaded until it is known which."""

import importlib
import os
import sys
from contextlib import nullcontext

from liasse import scratch
from liasse.cli.process import use_utf8
from liasse.collector import loading
from liasse.jobs.pool.child import NO_PLUGINS, started_ahead


def main() -> int:
    use_utf8()
    scratch.remove_abandoned()
    os.environ.update(NO_PLUGINS)
    try:
        # Most of a short extraction is loading, which its two processes can do side by side.
        with started_ahead() if sys.argv[1:2] == ["extract"] else nullcontext():
            return _run_command()
    except KeyboardInterrupt:
        return 130


def _run_command() -> int:
    with loading():
        from liasse.cli.arguments import parse_arguments
        from liasse.errors import LiasseError

        settings, arguments = parse_arguments()
        command = importlib.import_module(f"liasse.cli.{arguments.command}")
    try:
        status: int = command.run(settings, arguments)
        sys.stdout.flush()
    except BrokenPipeError:  # As in `liasse extract … | head`.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except (LiasseError, OSError) as error:
        print(f"liasse: {error}", file=sys.stderr)
        return 1
    return status
