"""Understands time in English prose, and finds mistakes about it.

>>> import thence
>>> thence.analyze("We met last Friday.", date="2024-03-15").times[0].value
'2024-03-08'
"""

from thence import _native
from thence._calls import (
    Row,
    Settings,
    ThenceWarning,
    analyze,
    analyze_many,
    check,
    check_many,
    timeline,
)
from thence._reader import install_reader, reader_path
from thence.results import Analysis, Report, Timeline

__version__ = _native.version
__all__ = [
    "Analysis",
    "Report",
    "Row",
    "Settings",
    "ThenceWarning",
    "Timeline",
    "analyze",
    "analyze_many",
    "check",
    "check_many",
    "install_reader",
    "reader_path",
    "timeline",
]
