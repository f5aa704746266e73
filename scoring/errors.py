"""The failures that are reported as a message, without a traceback."""


class ScoringError(Exception):
    """The data is malformed, or the program did not answer."""


class MissingDataError(ScoringError):
    """The data has no file for a measure."""
