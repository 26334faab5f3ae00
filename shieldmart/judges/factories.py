"""Loads a user's own judge or gate from `module:factory`."""

import pkgutil
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from shieldmart.errors import ShieldmartError


def load(flag: str, factory: str, method: str) -> Any:
    try:
        _look_here_first()
        made = pkgutil.resolve_name(factory)()
        getattr(made, method.partition("(")[0])
    except Exception as error:
        raise ShieldmartError(
            f"{flag} {factory} could not be loaded: {error!r}. It must name a callable, importable from "
            f"this directory, that returns an object with {method}."
        ) from error
    return made


def is_module(name: str) -> bool:
    _look_here_first()
    spec = find_spec(name)
    return bool(spec and spec.has_location)


def _look_here_first() -> None:
    """Adds the working directory to sys.path for good, since a judge may import more when it is asked."""
    if str(Path.cwd()) not in sys.path:
        sys.path.insert(0, str(Path.cwd()))
