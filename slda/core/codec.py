"""Typed records from plain mappings and back, for configs and the headers of model files."""

import dataclasses
import math
import pkgutil
import types
import typing
from collections.abc import Mapping
from typing import Any, Literal, TypeVar

from slda.core.errors import ConfigError
from slda.inference.base import InferenceMethod

Record = TypeVar("Record")

_KINDS = {int: "a whole number", float: "a number", bool: "true or false", str: "text", type(None): "null"}


def to_record(kind: type[Record], values: object, prefix: str = "") -> Record:
    """Build the dataclass `kind`, refusing unknown keys and values of the wrong type."""
    if not isinstance(values, Mapping):
        raise ConfigError(f"{prefix.rstrip('.')} is a group of settings, and cannot be {values!r}")
    hints = typing.get_type_hints(kind)
    names = [field.name for field in dataclasses.fields(typing.cast(Any, kind))]
    for key in values:
        if key not in names:
            raise ConfigError(f"unknown setting {prefix}{key}: choose from {', '.join(names)}")
    return kind(**{key: _checked(hints[key], value, prefix + key) for key, value in values.items()})


def to_mapping(record: Any) -> dict[str, Any]:
    """The inverse of `to_record`."""
    values = {field.name: getattr(record, field.name) for field in dataclasses.fields(record)}
    plain = {
        key: to_mapping(value) if dataclasses.is_dataclass(value) else value for key, value in values.items()
    }
    if isinstance(record, InferenceMethod):
        return {"_target_": f"{type(record).__module__}.{type(record).__qualname__}", **plain}
    return plain


def _checked(hint: Any, value: Any, key: str) -> Any:
    if hint is InferenceMethod:
        return _inference_method(value)
    if isinstance(hint, type) and dataclasses.is_dataclass(hint):
        return to_record(hint, value, f"{key}.")
    is_union = typing.get_origin(hint) in (typing.Union, types.UnionType)
    options = typing.get_args(hint) if is_union else (hint,)
    if any(_fits(option, value) for option in options):
        return float(value) if float in options and value is not None else value
    raise ConfigError(f"{key} must be {' or '.join(map(_describe, options))}, not {value!r}")


def _fits(hint: Any, value: Any) -> bool:
    if typing.get_origin(hint) is Literal:
        return value in typing.get_args(hint)
    if hint is float:
        return type(value) in (int, float) and math.isfinite(value)
    return type(value) is hint or hint not in _KINDS


def _describe(hint: Any) -> str:
    return _KINDS.get(hint) or " or ".join(typing.get_args(hint))


def _inference_method(values: Any) -> InferenceMethod:
    fields = dict(values) if isinstance(values, Mapping) else {}
    target = fields.pop("_target_", None)
    try:
        kind = pkgutil.resolve_name(str(target))
    except (ImportError, AttributeError, ValueError) as error:
        raise ConfigError(f"cannot import the inference method {target}: {error}") from error
    if not (isinstance(kind, type) and issubclass(kind, InferenceMethod) and dataclasses.is_dataclass(kind)):
        raise ConfigError(f"{target} is not a dataclass that extends slda.inference.base.InferenceMethod")
    return to_record(kind, fields, "inference.")
