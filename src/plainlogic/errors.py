"""The two faults that are reported in one line instead of a traceback."""


class InputError(ValueError):
    """What the user gave cannot be used. The command line exits with status 2."""


class ModelError(RuntimeError):
    """A language model could not be loaded or run. The command line exits with status 3."""
