"""Errors that a user can put right. Each message is one line: the cause, then the remedy."""


class LangidError(Exception):
    """The base of every error that this package raises on purpose."""


class InputError(LangidError, ValueError):
    """A file, text, language tag or setting that cannot be used."""


class ModelError(LangidError, ValueError):
    """A model file that is missing, damaged, of another kind or of a newer format."""
