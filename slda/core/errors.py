"""The errors that a caller can catch. Each message is one line that names the cause."""


class SldaError(Exception):
    """Something that the user can put right."""


class InputError(SldaError):
    """A document, corpus or budget cannot be used."""


class ConfigError(SldaError):
    """An override is unknown, mistyped or impossible on this machine."""


class ModelError(SldaError):
    """A model file is missing, damaged, too new, or was not trained for what is asked of it."""
