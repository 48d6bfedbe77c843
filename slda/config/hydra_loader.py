"""All that we take from Hydra's private API, which is why Hydra has an upper bound.

The public `initialize` claims a global loader, which fails inside the caller's Hydra app and is unsafe
across threads. Here each call has a loader of its own.
"""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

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

from slda.core.errors import ConfigError

# Hydra's grammar and OmegaConf's resolvers keep state between calls.
_LOCK = threading.RLock()


def load(
    name: str, overrides: Sequence[str], folders: Sequence[Path], defaults: dict[str, Any]
) -> tuple[dict[str, Any], dict[str, str]]:
    """The resolved values of the config `name`, and the choice that was made in each group.

    The first of the `folders` wins. A config takes the `defaults` by listing `slda_defaults`.
    """
    with _one_line_errors():
        Plugins.instance()  # Registers the sources that read files and structured configs.
        ConfigStore.instance().store("slda_defaults", defaults, provider="slda")
        path = ConfigSearchPathImpl()
        for place in ("pkg://hydra.conf", *(f"file://{folder}" for folder in folders)):
            path.append("main", place)
        path.append("schema", "structured://")
        config = ConfigLoaderImpl(path).load_configuration(name, list(overrides), RunMode.RUN)
        own = OmegaConf.masked_copy(config, [str(key) for key in config if key != "hydra"])
        values: Any = OmegaConf.to_container(own, resolve=True, throw_on_missing=True)
        return values, dict(config.hydra.runtime.choices)


def sweep(overrides: Sequence[str]) -> list[list[str]]:
    """Expand `a=1,2 b=3,4` into the overrides of each run."""
    return BasicSweeper.split_arguments([parse(each) for each in overrides], max_batch_size=None)[0]


def parse(override: str) -> Override:
    try:
        with _LOCK:
            return OverridesParser.create().parse_overrides([override])[0]
    except HydraException as error:
        raise ConfigError(f"cannot read the override {override!r}: write key=value") from error


@contextmanager
def _one_line_errors() -> Iterator[None]:
    try:
        with _LOCK:
            yield
    except (HydraException, OmegaConfBaseException, YAMLError) as error:
        cause = (
            str(error).strip().splitlines()[0].rstrip(".").replace("Could not override", "unknown setting")
        )
        raise ConfigError(f"{cause}: `--cfg job` lists the settings") from error
