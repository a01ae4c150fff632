"""Run a command, and turn each way that it can end into an exit code."""

from __future__ import annotations

import os
import sys
import warnings
from io import TextIOWrapper

from ..core.errors import PyclfError
from ..core.values import show
from . import commands
from .arguments import parser_for
from .sources import check_output
from .terminal import progress, warnings_as_notes


def fail(message: object, code: int) -> int:
    progress()
    print(f"pyclf: {show(message)}", file=sys.stderr)
    return code


def main(arguments: list[str] | None = None) -> int:
    """0 for success, 2 for a mistake in the input, 130 for Ctrl-C, and 141 for a closed pipe."""
    arguments = sys.argv[1:] if arguments is None else arguments
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        args = parser_for(arguments).parse_args(arguments)
        check_output(args)
        with warnings.catch_warnings():
            warnings_as_notes()
            getattr(commands, args.command)(args)
        sys.stdout.flush()
    except PyclfError as error:
        return fail(error, 2)
    except KeyboardInterrupt:
        return fail("stopped.", 130)
    except MemoryError:
        return fail("Out of memory. Use fewer rows or columns.", 2)
    except OSError as error:  # Python flushes again on leaving, so give it somewhere to flush to
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141 if isinstance(error, BrokenPipeError) else fail(error, 1)
    return 0
