"""Wraps JSON in objects, each built on first access, since most are never read."""

import functools
import json
from typing import TYPE_CHECKING, Any, Self, get_args, get_type_hints


class Record:
    """An object of the JSON. A key that is a keyword gains an underscore: `class_`, `from_`."""

    def __init__(self, data: dict[str, Any]) -> None:
        self._data = data

    def to_dict(self) -> dict[str, Any]:
        """As the command line writes it."""
        return self._data

    if not TYPE_CHECKING:  # A type checker is to know only the attributes that are declared.

        def __getattr__(self, name: str) -> Any:
            key = name.removesuffix("_")
            if name.startswith("_") or key not in self._data:
                raise AttributeError(f"{type(self).__name__} has no attribute {name!r}")
            value = self._data[key]
            kind = _nested_kinds(type(self)).get(key)
            if kind and value is not None:
                value = list(map(kind, value)) if isinstance(value, list) else kind(value)
            self.__dict__[name] = value
            return value

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *get_type_hints(type(self))]

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self._data == other._data

    def __repr__(self) -> str:
        names = [name for name in get_type_hints(type(self)) if hasattr(self, name)]
        shown = ", ".join(f"{name}={getattr(self, name)!r}" for name in names)
        return f"{type(self).__name__}({shown})"


class Document(Record):
    """One line of JSON, which is parsed on first access."""

    def __init__(self, line: bytes, has_mark: bool = False) -> None:
        self._line = line
        self._has_mark = has_mark

    @functools.cached_property
    def _data(self) -> dict[str, Any]:  # type: ignore[override]
        hook = _past_mark if self._has_mark else None
        data: dict[str, Any] = json.loads(self._line, object_hook=hook)
        return data

    def __reduce__(self) -> tuple[type[Self], tuple[bytes, bool]]:
        return type(self), (self._line, self._has_mark)


def _past_mark(data: dict[str, Any]) -> dict[str, Any]:
    """Makes offsets index the caller's str, whose byte-order mark the program does not count."""
    return data | {key: data[key] + 1 for key in ("start", "end") if data.get(key) is not None}


@functools.cache
def _nested_kinds(kind: type[Record]) -> dict[str, type[Record]]:
    return {
        name: inner
        for name, hint in get_type_hints(kind).items()
        for inner in get_args(hint) or [hint]
        if isinstance(inner, type) and issubclass(inner, Record)
    }
