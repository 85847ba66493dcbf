"""Imports Qt for an app's own process without the costs that an app has no use for. Nothing else may call it."""

import builtins
import sys
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

# PySide compiles these from source at every start, which takes a third of the time of an empty window. They serve
# only stub generation, introspection and the message for a call with wrong arguments.
_ON_DEMAND = ("parser", "layout", "errorhandler", "lib.enum_sig", "lib.pyi_generator", "lib.tool")
# OpenSSL is 4 MB, where hashlib has a SHA-256 of its own; msgspec tries typing_extensions before typing.
_UNWANTED = ("_hashlib", "typing_extensions")


class _OnDemand(ModuleType):
    def __getattr__(self, attribute: str) -> object:
        if attribute.startswith("__"):
            raise AttributeError(attribute)
        self.__class__ = ModuleType  # type: ignore[assignment]
        self.__spec__ = ModuleSpec(self.__name__, None)
        sys.modules["shibokensupport"].__spec__.loader.exec_module(self)  # type: ignore[union-attr]
        return getattr(self, attribute)


def import_qt() -> None:
    for name in _UNWANTED:
        sys.modules.setdefault(name, None)  # type: ignore[arg-type]
    plain_import = builtins.__import__

    def deferring_import(name: str, *args: Any, **kwargs: Any) -> ModuleType:
        # No sooner, since PySide first clears these names from sys.modules.
        if name == "signature_bootstrap":
            for module in (_OnDemand(f"shibokensupport.signature.{part}") for part in _ON_DEMAND):
                module.__spec__ = ModuleSpec(module.__name__, None)
                sys.modules.setdefault(module.__name__, module)
        return plain_import(name, *args, **kwargs)

    builtins.__import__ = deferring_import
    try:
        import PySide6.QtCore  # noqa: F401
    finally:
        # This also drops PySide's hook for `from __feature__ import`, which reads the source of every module imported.
        builtins.__import__ = plain_import
