"""From overrides to checked settings.

Each of these beats the one before: the defaults, what a model was trained with, the files of the method
and the experiment, and the overrides.
"""

import sys
from collections.abc import Sequence
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, Literal

from omegaconf import OmegaConf

from slda.config import hydra_loader
from slda.config.settings import Config, Settings, to_method, to_settings
from slda.core.codec import flatten, to_mapping
from slda.core.errors import ConfigError, ModelError
from slda.inference.devices import resolve_device

Command = Literal["summarize", "train"]
Values = dict[str, Any]

GROUPS = ("method", "similarity", "inference", "experiment")
_PACKAGE = Path(__file__).parents[1]
# The wheel carries conf/ inside the package; a checkout has it beside the package.
CONF = _PACKAGE / "conf" if (_PACKAGE / "conf").is_dir() else _PACKAGE.parent / "conf"
# With `inference`, these shaped the signals that a model learned from.
_CARRIED_BY_A_MODEL = ("topics", "similarity", "graph", "use_query", "trim", "seed")
_DEFAULT_INFERENCE = to_mapping(Settings().inference)["_target_"]
_ON_A_GPU = "blocked_gibbs"


def compose(
    command: Command, overrides: Sequence[str], config_dir: Path | None = None, trained: Values | None = None
) -> Config:
    """What `overrides` make of the settings that a model was `trained` with. `config_dir` adds choices."""
    if isinstance(overrides, str):
        raise ConfigError(f"overrides must be a list, such as [{overrides!r}]")
    keys = [_checked_key(override, config_dir) for override in overrides]
    load = partial(_load, command, _folders(config_dir), _carried(trained))
    # One model serves every method, so a method's file must not shape it.
    ignored = ("method",) if command == "train" else ()

    def without(*starts: str) -> list[str]:
        return [each for key, each in zip(keys, overrides, strict=True) if not key.startswith(starts)]

    # The inference method must be settled before its own options can be checked.
    values, _ = load(*without(*ignored, "inference."))
    is_open = "inference" not in keys and values["inference"]["_target_"] == _DEFAULT_INFERENCE
    inference, options = (
        _pick_inference(command, values["device"], trained, config_dir) if is_open else ([], {})
    )
    values, name = load(*inference, *without(*ignored))
    # A model's option gives way to an override, and to a file that changed it.
    kept = {key: own for key, (own, usual) in options.items() if values["inference"].get(key) == usual}
    values = values | {
        "inference": values["inference"] | {key: kept[key] for key in kept if f"inference.{key}" not in keys}
    }
    return Config(
        to_settings(values | {"method": name}),
        to_method(values["method"], values),
        values,
        _leaves(overrides),
    )


def _leaves(overrides: Sequence[str]) -> tuple[str, ...]:
    """The key of each value that is overridden, since `graph={omega:0}` sets `graph.omega`."""
    parsed = map(hydra_loader.parse, overrides)
    return tuple(key for each in parsed for key in flatten({each.key_or_group: each.value()}))


def choices(group: str, config_dir: Path | None = None) -> dict[str, Path]:
    """The names that can follow `group=`, and their files."""
    files = (file for folder in reversed(_folders(config_dir)) for file in (folder / group).glob("*.yaml"))
    return dict(sorted({file.stem: file for file in files}.items()))


def _folders(config_dir: Path | None) -> tuple[Path, ...]:
    if config_dir is None:
        return (CONF,)
    if not config_dir.is_dir():
        raise ConfigError(f"the config folder {config_dir} does not exist")
    if str(config_dir.resolve()) not in sys.path:  # A user's class stands beside its YAML file.
        sys.path.append(str(config_dir.resolve()))
    return config_dir.resolve(), CONF


def _checked_key(text: str, config_dir: Path | None) -> str:
    override = hydra_loader.parse(text)
    key = override.key_or_group
    if override.is_hydra_override():
        raise ConfigError(f"{key} has no effect here: slda keeps no run folders or logs")
    if override.is_sweep_override():
        raise ConfigError(f"{text} is a sweep, which needs `train -m`")
    if key in GROUPS and not override.is_delete() and override.value() not in [*choices(key, config_dir)]:
        raise ConfigError(f"unknown {text}: choose from {', '.join(choices(key, config_dir))}")
    return key


@lru_cache(maxsize=64)
def _load(command: Command, folders: tuple[Path, ...], base: Settings, *overrides: str) -> tuple[Values, str]:
    """The values, and the method's name."""
    # Each choice of these two groups has keys of its own.
    defaults = {key: value for key, value in to_mapping(base).items() if key not in ("method", "inference")}
    values, chosen = hydra_loader.load(command, overrides, folders, defaults)
    if not all(isinstance(values.get(group), dict) for group in ("method", "inference")):
        raise ConfigError("`method` and `inference` must each be a choice whose file has a _target_")
    return values, chosen["method"]


def _carried(trained: Values | None) -> Settings:
    """Checked before Hydra sees them, so that nothing in a model file can be an interpolation."""
    try:
        if trained and not isinstance(trained["inference"]["_target_"], str):
            raise TypeError("inference")
        return to_settings({key: trained[key] for key in _CARRIED_BY_A_MODEL} if trained else {})
    except (ConfigError, KeyError, TypeError) as error:
        raise ModelError(f"the model's settings are damaged ({error}): train it again") from error


def _pick_inference(
    command: Command, device: str, trained: Values | None, config_dir: Path | None
) -> tuple[list[str], Values]:
    """The override for the inference method that suits the device, or else that the model had.

    With it comes each of the model's options, as its own value and the one in the method's file.
    """
    # Summarizing never looks for a GPU unasked: importing torch takes longer than the summary.
    if device == "cuda" or (command == "train" and device == "auto" and resolve_device("auto") == "cuda"):
        return [f"inference={_ON_A_GPU}"], {}
    if not trained:
        return [], {}
    options = dict(trained["inference"])
    target = options.pop("_target_")
    for name, file in choices("inference", config_dir).items():  # Nothing is imported on a model's word.
        usual: Any = OmegaConf.load(file)
        if usual.get("_target_") == target:
            # The GPU's sampler stood in for the default one, which is as exact and far quicker on a CPU.
            paired = {key: (value, usual.get(key)) for key, value in options.items()}
            stood_in = name == _ON_A_GPU and trained["device"] == "cuda"
            return ([], {}) if stood_in else ([f"inference={name}"], paired)
    raise ModelError(f"the model was trained with {target}: add its --config-dir, or name another inference=")
