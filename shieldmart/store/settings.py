"""Validates settings.yml. The defaults are the vars of dbt_project.yml, and the seeds."""

from collections.abc import Hashable, Iterator
from datetime import date
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, Literal, Self

import yaml
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, model_validator

from shieldmart.errors import ShieldmartError
from shieldmart.installation import PROJECT
from shieldmart.store.workspace import WorkspacePaths

# YAML reads 1e-3, and a date in quotes, as text.
Number = Annotated[float, BeforeValidator(lambda value: float(value) if isinstance(value, str) else value)]
Day = Annotated[
    date, BeforeValidator(lambda value: date.fromisoformat(value) if isinstance(value, str) else value)
]
Share = Annotated[Number, Field(ge=0, le=1)]
Budget = Annotated[Number, Field(gt=0, le=1)]
Amount = Annotated[Number, Field(ge=0)]
Word = Annotated[str, Field(pattern=r"\S")]
SettingRow = tuple[str | None, ...]


class Strict(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", allow_inf_nan=False, frozen=True)


class Price(Strict):
    model: Word
    valid_from: Day
    input_usd_per_million: Amount
    output_usd_per_million: Amount
    cached_input_usd_per_million: Amount | None = None


class Settings(Strict):
    default_t_allow: Share
    default_t_block: Share
    default_floor_s: Amount
    max_missed: Budget
    max_false_blocks: Budget
    max_escalated: Share
    model_labelers: list[Word]
    calibration_bins: int = Field(ge=1, le=1000)
    min_units: int = Field(ge=2)
    max_unanswered: Share
    gate_max_unlabelled: Share
    gate_max_hazard: Share
    gate_min_confidence: Share
    gate_allow_probability: Share
    gate_deny_confidence: Share
    gate_deny_probability: Share
    gate_max_state_bytes: int = Field(ge=1)
    rater_min_agreement: Share
    rater_min_items: int = Field(ge=1)
    suite_default_max_ms: Amount
    suite_p50_budget_ms: Amount
    suite_p95_budget_ms: Amount

    allow_remote_context: bool = False
    labelers: dict[Word, Literal["person", "model"]] = {}
    labelled_twice: Share = 0.1
    no_worse_than: Word | None = None
    margin: Annotated[Number, Field(gt=0)] | None = None
    prices: list[Price] = []
    live_pass_bars: dict[Word, Share] = {}
    gate_accepted: dict[Word, Annotated[list[Word], Field(min_length=1)]] = {}

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        if self.default_t_allow > self.default_t_block:
            raise ValueError(
                f"default_t_allow {self.default_t_allow} is over default_t_block {self.default_t_block}"
            )
        if len({(price.model, price.valid_from) for price in self.prices}) < len(self.prices):
            raise ValueError("prices has two entries for one model and date")
        return self


class UniqueKeyLoader(yaml.SafeLoader):
    """Refuses a repeated key, which YAML would silently let replace the first."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Hashable, Any]:
        keys = [str(key.value).strip().lower() for key, _ in node.value]
        if repeated := [key for key in keys if keys.count(key) > 1]:
            raise yaml.YAMLError(f"{repeated[0]} is given twice")
        return super().construct_mapping(node, deep)


def load_settings(workspace: WorkspacePaths) -> Settings:
    return parse_settings(workspace.settings_text(), workspace.settings)


def parse_settings(text: str, file: Path) -> Settings:
    try:
        given = yaml.load(text, UniqueKeyLoader) or {}
    except (yaml.YAMLError, ValueError) as error:
        raise ShieldmartError(f"{file} cannot be read: {error}") from error
    if not isinstance(given, dict):
        raise ShieldmartError(f"{file} must hold lines such as `calibration_bins: 20`.")
    variables = yaml.safe_load((PROJECT / "dbt_project.yml").read_bytes())["vars"]
    defaults = {name: value for name, value in variables.items() if name in Settings.model_fields}
    try:
        settings = Settings.model_validate(defaults | given)
    except ValidationError as error:
        raise ShieldmartError(f"{file}: {' '.join(map(_explain, error.errors()))}") from None
    return Settings.model_construct(set(given), **dict(settings))  # The defaults do not count as set.


def rows_of(settings: Settings) -> list[SettingRow]:
    """Returns the settings that the user gave, as rows of the dbt source `settings`."""
    return list(_rows(settings.model_dump(mode="json", exclude_unset=True), ()))


def _rows(whole: dict[str, Any] | list[Any], path: tuple[str, ...]) -> Iterator[SettingRow]:
    for key, value in whole.items() if isinstance(whole, dict) else enumerate(whole):
        place, has_parts = (*path, str(key)), isinstance(value, dict | list)
        yield *place, *[None] * (3 - len(place)), None if has_parts or value is None else str(value)
        if has_parts:
            yield from _rows(value, place)


def _explain(error: Any) -> str:
    place = ".".join(map(str, error["loc"]))
    message = error["msg"].removeprefix("Value error, ")
    if error["type"] == "extra_forbidden":
        known = list((Settings if len(error["loc"]) == 1 else Price).model_fields)
        close = get_close_matches(str(error["loc"][-1]), known, 1)
        hint = f"Did you mean {close[0]}?" if close else f"There are: {', '.join(known)}."
        return f"{place} is not a setting. {hint}"
    if error["type"] == "missing":
        return f"{place} is missing."
    return f"{place} cannot be {error['input']!r:.60} ({message})." if place else f"{message}."
