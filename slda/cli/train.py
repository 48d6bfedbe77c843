"""`slda train`."""

import argparse
import re
from dataclasses import replace
from pathlib import Path

from slda.cli.arguments import add_config_arguments, check_output
from slda.cli.progress import progress, say, warn
from slda.config.compose import compose
from slda.config.hydra_loader import sweep
from slda.config.settings import Config
from slda.core.atomic import write_atomically
from slda.core.errors import ConfigError
from slda.inference.devices import resolve_device
from slda.model_file import DEFAULT_MODEL, TrainedModel, load_model, save_model
from slda.reading.corpus import loose_files
from slda.reading.question_sets import is_question_set


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "corpora", nargs="*", type=Path, metavar="CORPUS", help="with references, or questions"
    )
    parser.add_argument(
        "--output", "-o", type=Path, default=Path("model.npz"), metavar="FILE", help="default: model.npz"
    )
    parser.add_argument("--report", type=Path, metavar="FILE.html", help="also write a page of diagnostics")
    parser.add_argument("--multirun", "-m", action="store_true", help="a run and a file for each key=a,b")
    add_config_arguments(parser)


def run(arguments: argparse.Namespace, overrides: list[str]) -> int:
    runs = sweep(overrides) if arguments.multirun else [overrides]
    plans = [(compose("train", each, arguments.config_dir), _label(each, runs)) for each in runs]
    if arguments.cfg:
        print("---\n".join(config.as_yaml() for config, _ in plans), end="")
        return 0
    if not arguments.corpora:
        raise ConfigError("give a CORPUS to train on: see `slda train --help`")
    if arguments.report and arguments.report.resolve() == arguments.output.resolve():
        raise ConfigError("--report and -o name the same file: give each its own")
    # A fault in the last run of a sweep should not wait for the others to finish.
    for config, label in plans:
        resolve_device(config.settings.device, config.settings.inference)
        for path in filter(None, (arguments.output, arguments.report)):
            check_output(_labelled(path, label), arguments.corpora)
    warn(warning for corpus in arguments.corpora for warning in loose_files(corpus))
    for config, label in plans:
        report = arguments.report and _labelled(arguments.report, label)
        _train(arguments.corpora, config, _labelled(arguments.output, label), report)
    return 0


def _train(corpora: list[Path], config: Config, output: Path, report: Path | None) -> None:
    from slda.training.train import train_model, train_stages, with_answers

    question_sets = [path for path in corpora if is_question_set(path)]
    stages = None
    if corpora := [path for path in corpora if path not in question_sets]:
        warn(config.unused_in_training())
        stages = train_stages(corpora, config.settings, progress)
    elif report:
        raise ConfigError("--report describes a corpus with references: add one, or drop --report")
    else:
        warn(config.unused("training the answer ranker", ("encoder", "seed", "jobs")))
    model = train_model(stages) if stages else load_model(DEFAULT_MODEL)
    model = with_answers(model, question_sets, config.settings, progress) if question_sets else model
    save_model(model, output)
    parts = [
        describe(model)
        for describe, is_new in ((_describe, stages), (_describe_answers, question_sets))
        if is_new
    ]
    say(f"wrote {output}: {'; '.join(parts)}")
    if report and stages:
        from slda.training.inspection import diagnose_clusters
        from slda.training.report import render_report

        settings = replace(config, values=model.card["config"]).as_yaml()
        page = render_report(
            diagnose_clusters(stages.corpora), stages.machines, stages.labelled.labels, settings
        )
        write_atomically(report, page.encode())
        say(f"wrote {report}")


def _describe(model: TrainedModel) -> str:
    svm, fusion, likelihood = model.card["svm"], model.fusion, model.card["held_out_likelihood"]
    return (
        f"r={svm['top']}, C={svm['cost']:g}, γ={svm['gamma']:g} (AUC {svm['score']:.3f}); "
        f"a={fusion.svm}, b={fusion.unigram}, c={fusion.bigram}, overlap={fusion.overlap}"
        + ("" if likelihood is None else f"; held-out log-likelihood {likelihood:.3f} a token")
    )


def _describe_answers(model: TrainedModel) -> str:
    firsts = model.card["answers"]["first"]
    return "in cross-validation, the answer is first for " + ", and ".join(
        f"{share:.0%} with encoder={name}" for name, share in firsts.items()
    )


def _label(overrides: list[str], runs: list[list[str]]) -> str:
    """The overrides that set one run apart from the rest, as part of a file name."""
    own = [override for override in overrides if not all(override in other for other in runs)]
    return "".join(f"-{re.sub(r'[^A-Za-z0-9_.=+-]', '_', override)}" for override in own)


def _labelled(path: Path, label: str) -> Path:
    return path.with_name(f"{path.stem}{label}{path.suffix}") if label else path
