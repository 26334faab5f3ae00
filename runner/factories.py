"""Loads a user's own judge or gate from `module:factory`."""

import pkgutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType
from typing import Any

from shieldmart import PROJECT
from shieldmart.errors import ShieldmartError


def load(flag: str, factory: str, method: str) -> Any:
    try:
        with _users_modules_first():
            made = pkgutil.resolve_name(factory)()
        getattr(made, method.partition("(")[0])
    except Exception as error:
        raise ShieldmartError(
            f"{flag} {factory} could not be loaded: {error!r}. It must name a callable, importable from "
            f"this directory, that returns an object with {method}."
        ) from error
    return made


def is_module(name: str) -> bool:
    with _users_modules_first():
        spec = find_spec(name)
    return bool(spec and spec.has_location)


@contextmanager
def _users_modules_first() -> Iterator[None]:
    """A user's module may be called runner or plots, like our own two packages. Those stand aside."""

    def take_out() -> dict[str, ModuleType]:
        names = [name for name in sys.modules if name.partition(".")[0] in ("runner", "plots")]
        return {name: sys.modules.pop(name) for name in names}

    ours, path = take_out(), list(sys.path)
    sys.path[:] = [str(Path.cwd()), *(entry for entry in path if entry != str(PROJECT))]
    try:
        yield
    finally:
        take_out()
        sys.modules.update(ours)
        sys.path[:] = dict.fromkeys([*path, *sys.path])  # The judge may import more when it is asked.
