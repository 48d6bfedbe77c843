"""The `slda` command: dispatch, and one line for each error."""

import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from slda.cli.arguments import Parser, split_overrides
from slda.cli.progress import announce_compiling, say
from slda.core.errors import ConfigError, SldaError

COMMANDS = {
    "summarize": "Summarize files, folders or a corpus, with a source for every sentence.",
    "train": "Train a model on corpora that have reference summaries, and on question sets.",
    "evaluate": "Score summaries against a corpus's references by ROUGE, or answers against a question set.",
    "fetch": "Download the reranker, which finds more answers to English questions.",
}
FAILED, MISUSED, INTERRUPTED, PIPE_CLOSED = 1, 2, 130, 141


def main(argv: Sequence[str] | None = None) -> int:
    # The matrices are small and the cores go to whole clusters, so BLAS threads only slow the start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        status = _dispatch(list(sys.argv[1:] if argv is None else argv))
        sys.stdout.flush()
        return status
    except SldaError as error:
        say(f"error: {error}")
        return MISUSED if isinstance(error, ConfigError) else FAILED
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Or the exit would flush it again.
        return PIPE_CLOSED
    except OSError as error:
        say(f"error: {f'{error.filename}: ' if error.filename else ''}{error.strerror or error}")
        return FAILED
    except KeyboardInterrupt:
        say("interrupted")
        return INTERRUPTED


def _dispatch(argv: list[str]) -> int:
    listing = "".join(f"  {name:10} {purpose}\n" for name, purpose in COMMANDS.items())
    parser = Parser(prog="slda", description=f"commands:\n{listing}")
    parser.add_argument(
        "command", choices=COMMANDS, metavar="COMMAND", help="`slda COMMAND --help` says more"
    )
    name = parser.parse_args(argv[:1]).command

    # Imports make many objects and no garbage. Not tracing them, now or at exit, saves a tenth of a run.
    gc.disable()
    try:
        command = import_module(f"slda.cli.{name}")
    finally:
        gc.freeze()
        gc.enable()
    parser = Parser(prog=f"slda {name}", description=COMMANDS[name], lists_groups=name != "fetch")
    command.add_arguments(parser)
    rest, overrides = split_overrides(argv[1:], parser)
    arguments = parser.parse_intermixed_args(rest)
    announce_compiling()
    return command.run(arguments, overrides)
