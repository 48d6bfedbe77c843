"""Arguments that the commands share, and telling overrides from paths."""

import argparse
import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import NoReturn

from slda.core.errors import ConfigError, InputError

_OVERRIDE = re.compile(r"\+{0,2}[A-Za-z_][\w.@]*=")


class Parser(argparse.ArgumentParser):
    """Reports misuse in one line, and can end its help with the config groups."""

    def __init__(self, prog: str, description: str, lists_groups: bool = False) -> None:
        formatter = argparse.RawDescriptionHelpFormatter
        super().__init__(prog, description=description, formatter_class=formatter, allow_abbrev=False)
        self._lists_groups = lists_groups

    def error(self, message: str) -> NoReturn:
        raise ConfigError(f"{message}: see `{self.prog} --help`")

    def format_help(self) -> str:
        if self._lists_groups:
            from slda.config.compose import GROUPS, choices

            groups = "".join(f"  {group}={'|'.join(choices(group))}\n" for group in GROUPS)
            self.epilog = (
                f"Any key=value is a Hydra override, such as seed=1 or jobs=2. The groups are:\n{groups}"
            )
        return super().format_help()

    def takes_value(self, option: str) -> bool:
        return any(option in action.option_strings and action.nargs != 0 for action in self._actions)


def split_overrides(argv: list[str], parser: Parser) -> tuple[list[str], list[str]]:
    """The arguments for `parser`, and the overrides, which an option's value or a real path never is."""
    rest: list[str] = []
    overrides: list[str] = []
    for previous, argument in zip(["", *argv], argv, strict=False):
        is_override = (
            _OVERRIDE.match(argument) and not parser.takes_value(previous) and not os.path.lexists(argument)
        )
        (overrides if is_override else rest).append(argument)
    return rest, overrides


def add_config_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--cfg", "-c", choices=["job"], help="show the settings, and stop")
    parser.add_argument("--config-dir", type=Path, metavar="DIR", help="your own choices for the groups")


def show_config(arguments: argparse.Namespace, overrides: list[str]) -> int:
    """`--cfg job`, for a command that summarizes."""
    from slda.api import configure

    print(configure(arguments.model, overrides, arguments.config_dir)[1].as_yaml(), end="")
    return 0


def check_output(output: Path, inputs: Iterable[Path]) -> None:
    """Refuse, before any long work, an output that cannot be written or that would replace an input."""
    from slda.reading.files import walk

    if output.is_dir():
        raise InputError(f"{output} is a folder: give -o the name of a file")
    if not output.parent.is_dir():
        raise InputError(f"the folder {output.parent} does not exist: create it, or change -o")
    if output.is_file() and any(is_same_file(output, file) for path in inputs for file in walk(path)):
        raise InputError(f"{output} is one of the inputs, and would be overwritten: move it, or change -o")


def is_same_file(one: Path, other: Path) -> bool:
    """Whether two paths lead to one file, through links of either kind."""
    try:
        return one.samefile(other)
    except (OSError, ValueError):
        return False
