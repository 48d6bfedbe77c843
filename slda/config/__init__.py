"""Settings from Hydra overrides. No other package knows Hydra."""
