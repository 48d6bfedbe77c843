"""`slda summarize`."""

import argparse
import sys
from dataclasses import replace
from pathlib import Path

from slda.api import Summarizer
from slda.cli.arguments import add_config_arguments, check_output, is_same_file, show_config
from slda.cli.progress import say, warn
from slda.core.atomic import write_atomically
from slda.core.errors import ConfigError
from slda.reading.file import File
from slda.reading.files import holds_brief
from slda.reading.limits import MAX_FILE_BYTES
from slda.report.formats import FORMATS, render


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="*", metavar="PATH", help="a file, a folder, or - for standard input")
    parser.add_argument("--query", "-q", metavar="TEXT", help="a question for the summary to answer")
    budget = parser.add_mutually_exclusive_group()
    budget.add_argument("--words", type=int, metavar="N", help="at most N words (default 250)")
    budget.add_argument("--sentences", type=int, metavar="N", help="at most N sentences")
    budget.add_argument("--bytes", type=int, metavar="N", help="at most N bytes of UTF-8")
    parser.add_argument("--language", metavar="CODE", help="such as de or pt (default: detected)")
    parser.add_argument("--column", metavar="NAME", help="of a table (default: the one that holds prose)")
    parser.add_argument("--where", action="append", default=[], metavar="TEST", help="such as 'stars<=2'")
    parser.add_argument("--format", choices=FORMATS, help="default: by the extension of -o, or else text")
    parser.add_argument("--ranking", action="store_true", help="also give every sentence, best first")
    parser.add_argument("--model", type=Path, metavar="FILE", help="from `slda train` (default: our own)")
    parser.add_argument("--output", "-o", type=Path, metavar="FILE", help="default: standard output")
    parser.add_argument("--corpus", type=Path, help="summarize each cluster of a corpus, as JSON Lines")
    parser.add_argument("--resume", action="store_true", help="finish a --corpus run that was stopped")
    add_config_arguments(parser)


def run(arguments: argparse.Namespace, overrides: list[str]) -> int:
    if arguments.cfg:
        return show_config(arguments, overrides)
    _check(arguments)
    summarizer = Summarizer(arguments.model, overrides, config_dir=arguments.config_dir)
    budget = {unit: getattr(arguments, unit) for unit in ("words", "sentences", "bytes")}
    if arguments.corpus:
        from slda.cli.corpus import run_corpus

        return run_corpus(summarizer, arguments, budget)

    sources = [
        File("stdin", sys.stdin.buffer.read(MAX_FILE_BYTES + 1)) if path == "-" else Path(path)
        for path in arguments.paths
    ]
    summary = summarizer.summarize(
        sources,
        arguments.query,
        language=arguments.language,
        column=arguments.column,
        where=arguments.where,
        **budget,
    )
    if arguments.output:  # The brief that is about to be replaced is not worth a mention.
        others = (each for each in summary.skipped if not is_same_file(Path(each.document), arguments.output))
        summary = replace(summary, skipped=tuple(others))
    for skipped in summary.skipped:
        say(f"skipped {skipped.document}: {skipped.reason}")
    warn(summary.warnings)

    output = arguments.output
    named = (name for name, each in FORMATS.items() if output and each.suffix == output.suffix.lower())
    terminal = output is None and sys.stdout.isatty()
    data = render(
        summary, arguments.format or next(named, "text"), ranking=arguments.ranking, terminal=terminal
    )
    if output:
        write_atomically(output, data.encode())
        if summary.answer and summary.answer.verdict != "found":
            say(f"the verdict is {summary.answer.verdict}: see {output}")
    else:
        sys.stdout.buffer.write(data.encode())
    return 0


def _check(arguments: argparse.Namespace) -> None:
    if bool(arguments.paths) == bool(arguments.corpus):
        raise ConfigError("give either a PATH to summarize or --corpus: see `slda summarize --help`")
    if arguments.corpus and arguments.format not in (None, "json"):
        raise ConfigError(f"--corpus writes JSON Lines: drop --format {arguments.format}")
    if arguments.corpus and (arguments.column or arguments.where):
        raise ConfigError("--column and --where choose from a table: give it as a PATH, without --corpus")
    if arguments.resume and not (arguments.corpus and arguments.output):
        raise ConfigError("--resume needs the --corpus and the -o of the run that was stopped")
    if "" in arguments.paths:
        raise ConfigError("a PATH is empty: name a file or a folder")
    if arguments.output and arguments.output.suffix.lower() in (".pdf", ".doc", ".docx", ".odt", ".rtf"):
        raise ConfigError(f"{arguments.output.suffix} cannot be written: use .html, .md, .json or .txt")
    if arguments.output:
        sources = [Path(path) for path in arguments.paths if path != "-"]
        # An earlier brief among the sources is not read, so it may be replaced.
        is_read = len(sources) == 1 and is_same_file(sources[0], arguments.output)
        is_old_brief = not is_read and holds_brief(arguments.output)
        others = [path for path in (arguments.corpus, arguments.model) if path]
        check_output(arguments.output, others if is_old_brief else [*sources, *others])
