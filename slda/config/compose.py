"""From Hydra overrides to checked settings.

Each call has a loader of its own. Hydra's `initialize` would claim a global one, which fails
inside the caller's Hydra app and is unsafe across threads.
"""

import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any, Literal

from hydra._internal.config_loader_impl import ConfigLoaderImpl
from hydra._internal.config_search_path_impl import ConfigSearchPathImpl
from hydra._internal.core_plugins.basic_sweeper import BasicSweeper
from hydra.core.config_store import ConfigStore
from hydra.core.override_parser.overrides_parser import OverridesParser
from hydra.core.override_parser.types import Override
from hydra.core.plugins import Plugins
from hydra.errors import HydraException
from hydra.types import RunMode
from omegaconf import OmegaConf
from omegaconf.errors import OmegaConfBaseException
from yaml import YAMLError

from slda.config.settings import Settings
from slda.core.codec import to_mapping, to_record
from slda.core.errors import ConfigError
from slda.inference.devices import cuda_is_available

Command = Literal["summarize", "train"]

GROUPS = ("method", "similarity", "inference", "experiment")
_PACKAGE = Path(__file__).parents[1]
# The wheel carries conf/ inside the package; a checkout has it beside the package.
CONF = _PACKAGE / "conf" if (_PACKAGE / "conf").is_dir() else _PACKAGE.parent / "conf"

# Hydra's grammar and OmegaConf's resolvers keep state between calls.
_LOCK = threading.RLock()


def compose(command: Command, overrides: Sequence[str], config_dir: Path | None = None) -> Settings:
    """The settings that `overrides` give. `config_dir` adds the user's own choices to the groups.

    Unless `inference` is named, a GPU gets `blocked_gibbs`.
    """
    if isinstance(overrides, str):
        raise ConfigError(f"overrides must be a list, such as [{overrides!r}]")
    settings = _compose(command, tuple(overrides), config_dir)
    is_named = any(override.lstrip("+").startswith("inference=") for override in overrides)
    if is_named or type(settings.inference) is not type(Settings().inference):
        return settings
    # Summarizing never looks for a GPU unasked: importing torch takes longer than the summary.
    if settings.device == "cuda" or (
        command == "train" and settings.device == "auto" and cuda_is_available()
    ):
        return _compose(command, ("inference=blocked_gibbs", *overrides), config_dir)
    return settings


@lru_cache(maxsize=64)
def _compose(command: Command, overrides: tuple[str, ...], config_dir: Path | None) -> Settings:
    with _hydra():
        for override in _parse(overrides):
            _check_choice(override, config_dir)
        config = _loader(config_dir).load_configuration(command, list(overrides), RunMode.RUN)
        values: Any = OmegaConf.masked_copy(config, [str(key) for key in config if key != "hydra"])
        values = OmegaConf.to_container(values, resolve=True, throw_on_missing=True)
    return to_record(Settings, values)


def sweep(overrides: Sequence[str]) -> list[list[str]]:
    """Expand `a=1,2 b=3,4` into the overrides of each run."""
    with _hydra():
        return BasicSweeper.split_arguments(_parse(overrides), max_batch_size=None)[0]


def choices(group: str, config_dir: Path | None = None) -> list[str]:
    """The names that can follow `group=`."""
    folders = [CONF] if config_dir is None else [CONF, config_dir]
    return sorted({file.stem for folder in folders for file in (folder / group).glob("*.yaml")})


def to_yaml(settings: Settings) -> str:
    return OmegaConf.to_yaml(to_mapping(settings))


def _parse(overrides: Sequence[str]) -> list[Override]:
    parser = OverridesParser.create()
    parsed = []
    for override in overrides:
        try:
            parsed += parser.parse_overrides([override])
        except HydraException as error:
            raise ConfigError(f"cannot read the override {override!r}: write key=value") from error
    return parsed


def _check_choice(override: Override, config_dir: Path | None) -> None:
    key = override.key_or_group
    if override.is_hydra_override():
        raise ConfigError(f"{key} has no effect here: slda keeps no run folders or logs")
    if override.is_sweep_override():
        raise ConfigError(f"{override.input_line} is a sweep, which needs `train -m`")
    if key in GROUPS and not override.is_delete() and override.value() not in choices(key, config_dir):
        raise ConfigError(f"unknown {override.input_line}: choose from {', '.join(choices(key, config_dir))}")


def _loader(config_dir: Path | None) -> ConfigLoaderImpl:
    Plugins.instance()  # Registers the sources that read files and structured configs.
    defaults = to_mapping(Settings())
    del defaults["inference"]  # Each method has keys of its own.
    ConfigStore.instance().store("slda_defaults", defaults, provider="slda")
    path = ConfigSearchPathImpl()
    path.append("hydra", "pkg://hydra.conf")
    if config_dir is not None:
        if not config_dir.is_dir():
            raise ConfigError(f"the config folder {config_dir} does not exist")
        folder = str(config_dir.resolve())
        path.append("user", f"file://{folder}")
        if folder not in sys.path:  # A plug-in's class stands beside its YAML file.
            sys.path.append(folder)
    path.append("main", f"file://{CONF}")
    path.append("schema", "structured://")
    return ConfigLoaderImpl(path)


@contextmanager
def _hydra() -> Iterator[None]:
    """Hold the lock, and turn Hydra's many-line errors into one line."""
    with _LOCK:
        try:
            yield
        except (HydraException, OmegaConfBaseException, YAMLError) as error:
            cause = str(error).strip().splitlines()[0].rstrip(".")
            cause = cause.replace("Could not override", "unknown setting")
            raise ConfigError(f"{cause}: `--cfg job` lists the settings") from error
