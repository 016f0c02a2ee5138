"""Imports aiogram without building the validators of all its hundreds of types and methods.

aiogram builds them at import, which takes most of the time and memory of a start, and a bot that has crashed
must be back within seconds. Left to pydantic, each is built when it is first used.
"""

import importlib
import re
import sys
from typing import Any
from unittest.mock import patch

from pydantic import BaseModel

_rebuild = vars(BaseModel)["model_rebuild"].__func__


def import_aiogram() -> None:
    with (
        patch.object(BaseModel, "model_rebuild", classmethod(_rebuild_later)),  # aiogram's types
        patch.dict(BaseModel.model_config, defer_build=True),  # its methods, which inherit this
    ):
        importlib.import_module("aiogram")


def _rebuild_later(
    model: type[BaseModel], /, *, _types_namespace: dict[str, Any] | None = None, **options: Any
) -> Any:
    """aiogram's types name each other without importing each other, and pass the names to this call.

    Put into the type's module instead, they are found whenever it is built, by itself or inside another.
    """
    if _types_namespace is None:
        return _rebuild(model, **options)
    module = vars(sys.modules[model.__module__])
    annotations = str([field.annotation for field in model.model_fields.values()])
    for name in _types_namespace.keys() & re.findall(r"\w+", annotations):
        module.setdefault(name, _types_namespace[name])
    return None
