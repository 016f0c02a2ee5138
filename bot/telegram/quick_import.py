"""Imports aiogram without building the validators of all its hundreds of types.

aiogram builds them at import, which takes most of the time and memory of a start, and a bot that has crashed
must be back within seconds. Left to pydantic, each is built when it is first used.
"""

import importlib
from typing import Any
from unittest.mock import patch

from pydantic import BaseModel

_rebuild = vars(BaseModel)["model_rebuild"].__func__


def import_aiogram() -> None:
    put_off: dict[type[BaseModel], dict[str, Any]] = {}

    def later(
        model: type[BaseModel], /, *, _types_namespace: dict[str, Any] | None = None, **options: Any
    ) -> Any:
        if _types_namespace is None:
            return _rebuild(model, **options)
        # Where pydantic looks for the names in a model's annotations when it builds the model by itself.
        model.__pydantic_parent_namespace__ = put_off[model] = _types_namespace
        return None

    with (
        patch.object(BaseModel, "model_rebuild", classmethod(later)),  # aiogram's types
        patch.dict(BaseModel.model_config, defer_build=True),  # its methods, which inherit this
    ):
        types = importlib.import_module("aiogram.types")
    # Should a later pydantic look elsewhere, the start is slow and not broken.
    if types.Update.model_rebuild(raise_errors=False) is False:
        for model, namespace in put_off.items():
            model.model_rebuild(_types_namespace=namespace)
