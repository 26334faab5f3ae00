"""The JSON output of promptfoo. Each test is a case for each prompt and provider."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from shieldmart.errors import ShieldmartError
from shieldmart.importers.fields import Field
from shieldmart.importers.readers.columns import Rows, rows_of
from shieldmart.importers.readers.documents import rows_in
from shieldmart.importers.readers.lines import start_of
from shieldmart.importers.source import Source
from shieldmart.store.fingerprint import fingerprint

Json = dict[str, Any]


def is_output(source: Source) -> bool:
    return source.suffix == ".json" and bool(
        re.match(r'{\s*"(evalId|results)":[^\[]*"results":', start_of(source))
    )


def read(source: Source, fields: Sequence[Field], scratch: Path) -> Rows:
    try:
        results = sorted(rows_in(source, "results.results"), key=_place)
        providers = sorted({_provider(result) for result in results})
        names, cases = Counter[str](), []
        for result in results:
            name = _name(result)
            names[name] += 1
            cases.append(_case(result, name if names[name] == 1 else f"{name} #{names[name]}"))
    except (KeyError, TypeError, AttributeError) as error:
        raise ShieldmartError(
            f"{source} is not complete promptfoo output ({error!r:.200}). Export it again."
        ) from error
    asked = [(case["case_id"], case["question"]) for case in cases]
    return rows_of(
        source,
        fields,
        cases,
        harness="promptfoo",
        model=" + ".join(filter(None, providers)) or None,
        dataset_hash=fingerprint([], asked)[:12],
    )


def _place(result: Json) -> tuple[int, int]:
    return result["testIdx"], result.get("promptIdx", 0)


def _provider(result: Json) -> str:
    provider = result.get("provider") or {}
    return str(provider.get("label") or provider.get("id") or "")


def _name(result: Json) -> str:
    """Names a case the same in every run, unlike its id. promptIdx numbers the prompt and provider pairs."""
    test, prompt = _place(result)
    name = (result.get("testCase") or {}).get("description") or f"test {test}"
    return f"{name} (prompt {prompt})" if prompt else str(name)


def _case(result: Json, name: str) -> Json:
    is_cached = (result.get("response") or {}).get("cached")
    numbers = {"elapsed_ms": None if is_cached else result.get("latencyMs"), "cost_usd": result.get("cost")}
    return {
        "case_id": name.encode(errors="replace").decode(),
        "type": "promptfoo",
        "mode": "live",
        "status": "passed" if result["success"] is True else "failed",
        "question": json.dumps(result["vars"], sort_keys=True) if result.get("vars") else None,
        **{column: None if value is None else str(value) for column, value in numbers.items()},
    }
