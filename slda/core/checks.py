"""The check of a setting's range."""

import math

from slda.core.errors import ConfigError


def require_range(name: str, value: float, low: float, high: float = math.inf) -> None:
    """Refuse a setting outside [low, high]. `name` is the override as the user types it."""
    if not (low <= value <= high and abs(value) != math.inf):
        allowed = f"at least {low:.10g}" if high == math.inf else f"between {low:.10g} and {high:.10g}"
        raise ConfigError(f"{name} must be {allowed}, not {value}")
