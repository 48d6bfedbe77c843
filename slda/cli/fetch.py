"""`slda fetch`."""

import argparse
import logging
from pathlib import Path

from slda.answering.fetching import REPOSITORY, fetch
from slda.cli.progress import say
from slda.core.errors import ConfigError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder", nargs="?", type=Path, metavar="FOLDER", help=f"a copy of {REPOSITORY} to take"
    )


def run(arguments: argparse.Namespace, overrides: list[str]) -> int:
    if overrides:
        raise ConfigError(f"fetch takes no overrides: drop {overrides[0]}")
    logging.getLogger("huggingface_hub").addFilter(lambda _: False)  # A failure is said once, by us.
    say(f"the reranker is in {fetch(arguments.folder)}")
    return 0
