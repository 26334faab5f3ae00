"""Validates arguments. These are Click types, so a flag and its Python argument follow the same rule."""

import io
import math
from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import Any, TypeVar

import click

from shieldmart.errors import UsageError
from shieldmart.store.configuration import as_utc

Value = TypeVar("Value")
Names = str | Iterable[str]  # for a flag that may be repeated
Slices = Mapping[str, str] | Names | None  # or SLICE=VALUE, as on the command line
Threshold = float | Mapping[str, float] | Names | None  # or RULE=NUMBER, as on the command line


class Number(click.FloatRange):
    """A range that, unlike Click's own, refuses nan and inf."""

    name = "number"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> float:
        number: float = super().convert(value, param, ctx)
        if not math.isfinite(number):
            self.fail(f"{value} is not a finite number.", param, ctx)
        return number

    def _describe_range(self) -> str:
        return "" if self.min is None and self.max is None else super()._describe_range()


class Text(click.ParamType[str]):
    name = "text"

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> str:
        if click.format_filename(value) != value:
            self.fail("it is not UTF-8 text. Check the encoding of your terminal or script.", param, ctx)
        return value


class Name(Text):
    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> str:
        if not value.strip():
            self.fail("it is empty.", param, ctx)
        return super().convert(value.strip(), param, ctx)


class Moment(click.ParamType[datetime]):
    """A date or time, converted to UTC without a zone, as the records hold it."""

    name = "date"

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> datetime:
        try:
            return as_utc(datetime.fromisoformat(value))
        except ValueError:
            self.fail(f"{value!r} is not a date such as 2026-03-31 or 2026-03-31T12:00", param, ctx)


class Encoding(click.ParamType[str]):
    name = "text"

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> str:
        try:
            return io.TextIOWrapper(io.BytesIO(), value).encoding
        except LookupError:
            self.fail(f"{value!r} is not a text encoding that Python knows, such as cp1252.", param, ctx)


PROBABILITY = Number(0, 1)
BUDGET = Number(0, 1, min_open=True)  # No sample can show that a rate is 0.
AMOUNT = Number(0)
POSITIVE = Number(0, min_open=True)
SIZE = click.IntRange(1, 10**9)
STEP = click.IntRange(0, 10**9)
SCALE = click.Choice(["probability", "percent", "logit", "score"])
LABELERS = click.Choice(["people", "models"])


def required(kind: click.ParamType[Value], name: str, value: Any) -> Value:
    if value is None or (isinstance(value, Iterable) and not isinstance(value, str)):
        hint = " Give a column by its name." * isinstance(kind, Name)
        raise UsageError(f"{name} takes one value, and cannot be a {type(value).__name__}.{hint}")
    try:
        # Converted as text, so that True is not read as a number, nor "false" as true.
        return kind.convert(str(value), None, None)
    except click.BadParameter as error:
        raise UsageError(f"{name} is not valid: {error.message}") from None


def switch(name: str, value: Any) -> bool:
    return bool(optional(click.BOOL, name, value))


def optional(kind: click.ParamType[Value], name: str, value: Any) -> Value | None:
    return None if value is None else required(kind, name, value)


def names(name: str, given: Any) -> list[str]:
    """Turns None, one name or several names into a list."""
    several = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    if hasattr(given, "dtype") and len(several) > 1 and not any(isinstance(each, str) for each in several):
        raise UsageError(f"{name} takes the name of a column, and not its values.")
    return [required(Name(), name, each) for each in several if each is not None]


def _assignments(name: str, given: Threshold | Slices) -> list[str]:
    """Returns the argument as KEY=VALUE strings, which is how the command line gives it."""
    if isinstance(given, Mapping):
        return [f"{key}={value}" for key, value in given.items()]
    return names(name, given)


def thresholds(name: str, given: Threshold) -> dict[str, float]:
    """Returns the thresholds by rule. A number that names no rule is under "(all)"."""
    parts = [each.rpartition("=") for each in _assignments(name, given)]
    by_rule = {rule.strip() or "(all)": required(Number(), name, number) for rule, _, number in parts}
    if len(by_rule) < len(parts):
        raise UsageError(f"--{name.replace('_', '-')} is given twice for one rule.")
    return by_rule


def slices(name: str, given: Slices) -> dict[str, str]:
    parts = [each.partition("=") for each in _assignments(name, given)]
    by_slice = {key.strip(): value.strip() for key, _, value in parts if key and value}
    if len(by_slice) < len(parts):
        raise UsageError(f"--{name} takes SLICE=VALUE, once for each slice.")
    return by_slice
