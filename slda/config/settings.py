"""The schema that overrides are checked against. Each group's record stands beside its code."""

import dataclasses
import pkgutil
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from omegaconf import OmegaConf

from slda.core.codec import to_record
from slda.core.errors import ConfigError
from slda.inference.base import InferenceMethod
from slda.methods.base import Method
from slda.selection.choose import Selection
from slda.training.recipe import Recipe

# The two of the graph find the sentences that say the same.
_READ_BY_EVERY_SUMMARY = ("method", "trim", "stemmer", "jobs", "graph.neighbours", "graph.all_pairs_up_to")


@dataclass(frozen=True, kw_only=True)
class Settings(Recipe):
    """Every shared setting, with the defaults that `conf/` overlays. `method` is the name of the choice."""

    method: str = "fused"
    selection: Selection = field(default_factory=Selection)


@dataclass(frozen=True)
class Config:
    """`values` is what `--cfg job` shows, and `keys` has the key of each override."""

    settings: Settings
    method: Method
    values: dict[str, Any]
    keys: tuple[str, ...]

    def as_yaml(self) -> str:
        return OmegaConf.to_yaml(self.values)

    def unused(self, work: str, read: Iterable[str], idle: Iterable[str] = ()) -> list[str]:
        """A warning for each override that is under no key that `work` reads, or under an `idle` one."""
        within, outside = (tuple(f"{key}." for key in keys) for keys in ([*read, "experiment"], idle))
        unread = (
            key for key in self.keys if not f"{key}.".startswith(within) or f"{key}.".startswith(outside)
        )
        return [f"the override of {key} has no effect on {work}" for key in dict.fromkeys(unread)]

    def unused_in_training(self) -> list[str]:
        return self.unused("training", _field_names(Recipe), self.settings.idle_in_evidence)

    def unused_in_summarizing(self, also_read: Iterable[str] = ()) -> list[str]:
        read = _field_names(self.method) - self.method.idle | {*_READ_BY_EVERY_SUMMARY, *also_read}
        read |= {"device"} if "inference" in read else set()
        read |= {"use_query"} if self.method.heeds_query else set()
        return self.unused(f"this run of method={self.settings.method}", read, self.method.idle - read)


def to_settings(values: Any) -> Settings:
    return _checked(Settings, values, "")


def to_method(own: Any, shared: dict[str, Any]) -> Method:
    """The class that `own` names, with its `own` options and the `shared` settings that it has fields for."""
    kind = _class_named(own, Method, "method")
    return _checked(
        kind, {name: shared[name] for name in _field_names(kind) & shared.keys()} | own, "method."
    )


def _field_names(record: Any) -> set[str]:
    return {each.name for each in dataclasses.fields(record)}


def _checked(kind: type[Any], values: Any, prefix: str) -> Any:
    try:
        return to_record(kind, values, _build, prefix)
    except ValueError as error:
        raise ConfigError(f"{error}: `--cfg job` lists the settings") from error


def _build(hint: Any, value: Any) -> Any:
    if hint is InferenceMethod:
        return _checked(_class_named(value, hint, "inference"), value, "inference.")
    return hint(value)  # Such as the Path that a user's own class may take.


def _class_named(values: Any, base: type, group: str) -> type:
    target = values.get("_target_") if isinstance(values, dict) else None
    try:
        kind = pkgutil.resolve_name(str(target))
    except (ImportError, AttributeError, ValueError) as error:
        raise ConfigError(f"cannot import the class {group}._target_={target}: {error}") from error
    if not (isinstance(kind, type) and issubclass(kind, base) and dataclasses.is_dataclass(kind)):
        raise ConfigError(f"{target} is not a dataclass that extends {base.__module__}.{base.__name__}")
    return kind
