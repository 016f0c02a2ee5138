"""Reading what a type can hold from its annotations."""

import typing
from dataclasses import is_dataclass


def contents(kind, seen):
    """Add to `seen` a type, and every type and field name that lies within it."""
    if isinstance(kind, type):
        if kind in seen:
            return seen
        seen.add(kind)
    has_fields = is_dataclass(kind) or hasattr(kind, "_fields") or typing.is_typeddict(kind)
    fields = typing.get_type_hints(kind) if has_fields else {}
    seen.update(fields)
    for part in (*fields.values(), *typing.get_args(kind)):
        contents(part, seen)
    return seen
