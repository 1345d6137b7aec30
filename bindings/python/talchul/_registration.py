"""Registers the environment whenever Gymnasium is imported, before talchul or after it.

`gymnasium.make("talchul:Talchul-v0")` only imports talchul, which does nothing the second time. To
import Gymnasium here would cost every user of the command a quarter of a second.
"""

from __future__ import annotations

import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec
from importlib.util import find_spec
from types import ModuleType


def register_with_gymnasium() -> None:
    if gymnasium := sys.modules.get("gymnasium"):
        _register(gymnasium)
    else:
        sys.meta_path.insert(0, _PostImportHook())


def _register(gymnasium: ModuleType) -> None:
    if "Talchul-v0" not in gymnasium.registry:
        gymnasium.register(
            "Talchul-v0",
            entry_point="talchul.gym:TalchulEnv",
            vector_entry_point="talchul.gym:TalchulVectorEnv",
        )


class _PostImportHook:
    """Finds Gymnasium as the other finders would, and makes its loader register the environment."""

    is_searching = False

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name != "gymnasium" or self.is_searching:
            return None
        self.is_searching = True
        try:
            spec = find_spec(name)
        finally:
            self.is_searching = False
        if spec and spec.loader:
            execute = spec.loader.exec_module

            def execute_and_register(module: ModuleType) -> None:
                execute(module)
                # A loader may serve other modules too.
                if module.__name__ == name:
                    _register(module)

            spec.loader.exec_module = execute_and_register  # type: ignore[method-assign]
        return spec
