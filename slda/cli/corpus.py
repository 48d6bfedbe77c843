"""`summarize --corpus`: stream a corpus to JSON Lines."""

import argparse
import json
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing, nullcontext
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO

import joblib

from slda.api import Summarizer
from slda.batch.job import CorpusJob, Line
from slda.batch.journal import Journal, journal_for
from slda.batch.workers import warm_map
from slda.cli.progress import progress, say, warn
from slda.core.atomic import is_stream
from slda.core.budget import Budget
from slda.core.errors import InputError
from slda.core.version import __version__
from slda.language.languages import check_language
from slda.reading.corpus import Entry, corpus_entries, loose_files


def run_corpus(summarizer: Summarizer, arguments: argparse.Namespace, budget: dict[str, Any]) -> int:
    """Write a line for each cluster. The exit status is 1 if any of them is an error."""
    query, ranking, output, settings = (
        arguments.query,
        arguments.ranking,
        arguments.output,
        summarizer.settings,
    )
    # A bad argument is one error, not one for each cluster.
    Budget.of(**budget)
    language = arguments.language and check_language(arguments.language)
    warn(summarizer.config.unused_in_summarizing(["scheduler"]))
    values = summarizer.config.values | {"jobs": None, "scheduler": None}
    fingerprint = joblib.hash((__version__, values, summarizer.model, budget, query, language, ranking))
    job = CorpusJob(partial(summarizer.summarize_cluster, **budget), fingerprint, query, language, ranking)
    entries = corpus_entries(arguments.corpus, references=False)
    warn(loose_files(arguments.corpus))
    # Nothing is read until the first line is asked for, so a resumed run can first take entries off.
    with closing(warm_map(job, entries, jobs=settings.jobs, scheduler=settings.scheduler)) as lines:
        if output is not None and not is_stream(output):
            tally = _to_file(job, entries, lines, output, arguments.resume)
        elif arguments.resume:
            raise InputError("--resume needs the file that the earlier run was writing: add -o FILE")
        else:
            with output.open("ab") if output else nullcontext(sys.stdout.buffer) as stream:
                tally = _to_stream(lines, stream)
    if tally["failed"]:
        say(f"{tally['failed']} of {tally.total()} clusters failed; their lines have an `error`")
    return 1 if tally["failed"] else 0


def _to_stream(lines: Iterator[Line], stream: BinaryIO) -> Counter[str]:
    def write(line: Line) -> None:
        stream.write(line.data)
        stream.flush()

    return _run(lines, write)


def _to_file(
    job: CorpusJob, entries: Iterator[Entry], lines: Iterator[Line], output: Path, resume: bool
) -> Counter[str]:
    with journal_for(output) as journal:
        tally = _skip_done(journal, job, entries, output) if resume else Counter()
        try:
            tally += _run(lines, lambda line: journal.append(line.key, line.data))
        except KeyboardInterrupt:
            say("add --resume to the same command to finish the job")
            raise
        if not tally["done"]:
            journal.discard()
            raise InputError(f"no cluster could be summarized, so {output} was not written")
    return tally


def _skip_done(journal: Journal, job: CorpusJob, entries: Iterator[Entry], output: Path) -> Counter[str]:
    """Take from `entries` the clusters that an earlier run of the same job finished."""
    tally: Counter[str] = Counter()
    for key, line in journal.replay():
        entry = next(entries, None)
        if entry is None or key != job.key(entry):
            cause = f"the corpus has changed at cluster {tally.total() + 1}"
            cause = cause if tally else "its settings, model, corpus or version of slda were different"
            raise InputError(f"cannot resume {output}: {cause}; drop --resume to start again")
        error = json.loads(line).get("error")
        _count(tally, entry.id, error)
    say(
        f"resuming after {tally.total()} clusters"
        if tally
        else "no unfinished run to resume: starting afresh"
    )
    return tally


def _run(lines: Iterator[Line], write: Callable[[Line], None]) -> Counter[str]:
    tally: Counter[str] = Counter()
    for line in progress(lines, "clusters"):
        write(line)
        warn(f"{line.id}: {warning}" for warning in line.warnings)
        _count(tally, line.id, line.error)
    return tally


def _count(tally: Counter[str], cluster: str, error: str | None) -> None:
    tally["done" if error is None else "failed"] += 1
    if error is not None:
        say(f"error: {cluster}: {error}")
