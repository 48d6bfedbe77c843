"""Typed records to plain mappings and back, for settings and model files."""

import dataclasses
from abc import ABC
from collections.abc import Callable, Mapping
from typing import Any, TypeVar, get_args, get_type_hints

import msgspec

Record = TypeVar("Record")

_KINDS = {int: "a whole number", float: "a number", bool: "true or false", str: "text", type(None): "null"}


def to_record(kind: type[Record], values: Any, build: Callable[[Any, Any], Any], prefix: str = "") -> Record:
    """The dataclass `kind`, or a ValueError that names the key that is unknown or of the wrong type.

    `build(hint, value)` makes the values that are not plain data. `prefix` stands before each key named.
    """
    try:
        record = msgspec.convert(values, kind, dec_hook=build)
    except msgspec.ValidationError as error:
        cause, _, key = str(error).rstrip("`").partition(" - at `$.")
        hint: Any = kind
        for name in key.split("."):
            hint = get_type_hints(hint).get(name) if dataclasses.is_dataclass(hint) else None
        if wanted := _describe(hint):
            cause = f"it must be {wanted}, not {flatten(values).get(key, {})!r}"
        raise ValueError(f"{prefix}{key}: {cause}".replace(": it must", " must", 1).lstrip(": ")) from error
    if unknown := flatten(values).keys() - flatten(to_mapping(record)).keys():
        raise ValueError(f"unknown setting {prefix}{min(unknown)}")
    return record


def to_mapping(record: Any) -> Any:
    """The inverse of `to_record`. A record of an abstract kind names its class, as Hydra's files do."""
    if not dataclasses.is_dataclass(record):
        return [*map(to_mapping, record)] if isinstance(record, tuple) else record
    values = {field.name: to_mapping(getattr(record, field.name)) for field in dataclasses.fields(record)}
    target = f"{type(record).__module__}.{type(record).__qualname__}"
    return {"_target_": target, **values} if isinstance(record, ABC) else values


def flatten(values: Mapping[str, Any], prefix: str = "") -> dict[str, Any]:
    """The leaves of nested mappings, by dotted key."""
    leaves: dict[str, Any] = {}
    for key, value in values.items():
        leaves |= (
            flatten(value, f"{prefix}{key}.") if isinstance(value, Mapping) else {f"{prefix}{key}": value}
        )
    return leaves


def _describe(hint: Any) -> str:
    """What a plain type, a Literal or a union of those allows, in words. Any other type gives nothing."""
    if hint is None or isinstance(hint, str):
        return hint or ""
    options = get_args(hint) if not isinstance(getattr(hint, "__origin__", None), type) else ()
    return _KINDS.get(hint) or " or ".join(filter(None, map(_describe, options)))
