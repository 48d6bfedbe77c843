"""`slda evaluate`: ROUGE of this summarizer, or of summaries in files, on a corpus with references."""

import argparse
import sys
from collections.abc import Sequence
from contextlib import closing
from functools import partial
from itertools import chain
from pathlib import Path

from slda.api import Summarizer
from slda.batch.workers import warm_map
from slda.cli.arguments import add_config_arguments, show_config
from slda.cli.progress import progress, say, warn
from slda.core.budget import Budget
from slda.core.errors import ConfigError
from slda.core.records import Cluster
from slda.core.summary import Summary
from slda.evaluation.answers import Asking, answers_table, tabulate_answers
from slda.evaluation.corpus import Scoring, System, read_summaries
from slda.evaluation.protocol import Protocol
from slda.evaluation.results import as_table, tabulate
from slda.reading.corpus import corpus_entries, loose_files
from slda.reading.question_sets import is_question_set
from slda.report.record import to_json

_OWN_SETTINGS = ("seed", "jobs", "scheduler")
_ANSWER_WORDS = 100  # Room for an answer and its support.


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "corpus", type=Path, metavar="CORPUS", help="a corpus with references, or a question set"
    )
    source = parser.add_mutually_exclusive_group()
    source.add_argument(
        "--summaries",
        type=Path,
        nargs="+",
        action="extend",
        metavar="FILE",
        help="JSON Lines of id and summary; the first is tested against the rest (default: summarize now)",
    )
    source.add_argument("--model", type=Path, metavar="FILE", help="summarize with this model")
    limit = parser.add_mutually_exclusive_group()
    limit.add_argument("--words", type=int, metavar="N", help="cut at N words (default: the cluster's own)")
    limit.add_argument("--bytes", type=int, metavar="N", help="cut at N bytes")
    parser.add_argument(
        "--measure",
        choices=("recall", "f1"),
        help="recall cuts the references too (default: recall for a DUC folder or --bytes, else f1)",
    )
    parser.add_argument("--no-stop-words", action="store_true", help="remove stop words before counting")
    parser.add_argument("--wordnet", type=Path, metavar="FOLDER", help="WordNet's *.exc lists, as NIST used")
    parser.add_argument("--json", action="store_true", help="write JSON, with every cluster's scores")
    add_config_arguments(parser)


def run(arguments: argparse.Namespace, overrides: list[str]) -> int:
    if arguments.cfg:
        return show_config(arguments, overrides)
    summarizer = Summarizer(arguments.model, overrides, config_dir=arguments.config_dir)
    settings = summarizer.settings
    Budget.of(arguments.words, None, arguments.bytes)
    if is_question_set(arguments.corpus):
        return _score_answers(arguments, summarizer)
    entries = corpus_entries(arguments.corpus, references=True)
    warn(loose_files(arguments.corpus))
    first = next(entries)
    # Of the folder layouts, only DUC's gives its clusters a length.
    is_duc = arguments.corpus.is_dir() and first.load().words is not None
    measure = arguments.measure or ("recall" if is_duc or arguments.bytes else "f1")
    protocol = Protocol(
        words=arguments.words,
        bytes=arguments.bytes,
        cut_references=measure == "recall",
        keep_stop_words=not arguments.no_stop_words,
        wordnet=arguments.wordnet,
    )
    names, systems = _systems(arguments, summarizer, overrides)
    scored = warm_map(
        Scoring(systems, protocol), chain([first], entries), jobs=settings.jobs, scheduler=settings.scheduler
    )
    with closing(scored):
        clusters = list(progress(scored, "clusters"))
    results = tabulate(names, clusters, measure, settings.seed)
    sys.stdout.buffer.write((to_json(results, indent=2) if arguments.json else as_table(results)).encode())
    return 0


def _score_answers(arguments: argparse.Namespace, summarizer: Summarizer) -> int:
    if arguments.summaries or arguments.measure or arguments.no_stop_words or arguments.wordnet:
        raise ConfigError("a question set is not scored by ROUGE: give only --model, a budget and overrides")
    settings, words = summarizer.settings, arguments.words or (None if arguments.bytes else _ANSWER_WORDS)
    warn(summarizer.config.unused_in_summarizing(_OWN_SETTINGS))

    def ask(cluster: Cluster, query: str) -> Summary:
        return summarizer.summarize(
            cluster.documents, query, words, bytes=arguments.bytes, language=cluster.language
        )

    entries = corpus_entries(arguments.corpus, references=False)
    with closing(warm_map(Asking(ask), entries, jobs=settings.jobs, scheduler=settings.scheduler)) as asked:
        results = tabulate_answers(list(chain.from_iterable(progress(asked, "clusters"))), settings.seed)
    sys.stdout.buffer.write(
        (to_json(results, indent=2) if arguments.json else answers_table(results)).encode()
    )
    return 0


def _systems(
    arguments: argparse.Namespace, summarizer: Summarizer, overrides: list[str]
) -> tuple[list[str], Sequence[System]]:
    if not arguments.summaries:
        warn(summarizer.config.unused_in_summarizing(_OWN_SETTINGS))
        summarize = partial(summarizer.summarize_cluster, words=arguments.words, bytes=arguments.bytes)
        return [" ".join(["slda", *overrides])], [lambda cluster: summarize(cluster).text]
    warn(summarizer.config.unused("the scoring of files", _OWN_SETTINGS))
    files = [read_summaries(path) for path in arguments.summaries]
    for file in files:
        if file.failed:
            say(f"warning: {file.name} has an error for {', '.join(file.failed[:3])}; each error scores 0")
    return [file.name for file in files], files
