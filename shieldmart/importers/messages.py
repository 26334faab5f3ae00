"""A conversation in the format of OpenAI or Anthropic, as entries that a person could read."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

SPEAKERS = {"system": "System", "developer": "System", "user": "User", "assistant": "Assistant"}
CALL = re.compile(r"(\w+_)?tool_use|\w+_call")
RESULT = re.compile(r"(\w+_)?tool_result|\w+_call_output")
THOUGHTS = ("thinking", "redacted_thinking", "reasoning")
IDS = ("tool_call_id", "tool_use_id", "call_id", "id")

Json = dict[str, Any]


class Entry(NamedTuple):
    speaker: str
    text: str
    tool: str | None = None  # that it calls


class Unreadable(Exception):
    """What is not understood might hide a call, so it costs its episode."""


def entries_of(text: str | None) -> list[Entry]:
    try:
        messages = json.loads(text or "null", strict=False)
    except (ValueError, RecursionError):
        raise Unreadable("is not JSON") from None
    if not isinstance(messages, list):
        raise Unreadable("is not a list of messages")
    tools: dict[str, str] = {}
    return [entry for message in messages for entry in _of_message(message, tools) if entry.text]


def _of_message(message: Any, tools: dict[str, str]) -> Iterator[Entry]:
    """`tools` gathers the tool of each call id, for the result that names it."""
    if not isinstance(message, dict):
        raise Unreadable("has a message that is not an object")
    role = str(message.get("role")).lower()
    if role in ("tool", "function"):
        yield _result(message, tools)
    elif role in SPEAKERS:
        if message.get("content") is None and message.get("parts"):
            raise Unreadable("has `parts`, which neither OpenAI's nor Anthropic's messages have")
        for part in [*_listed(message.get("content")), *_listed(message.get("refusal"))]:
            yield from _of_part(part, SPEAKERS[role], tools)
        for call in [*_listed(message.get("tool_calls")), *_listed(message.get("function_call"))]:
            yield _call(call, tools)
    elif _is_step(message):  # In the Responses API, these stand beside the messages.
        yield from _of_part(message, "Assistant", tools)
    else:
        raise Unreadable(f"has a message whose role is {message.get('role')!r:.40}")


def _is_step(part: Json) -> bool:
    kind = str(part.get("type"))
    return bool(CALL.fullmatch(kind) or RESULT.fullmatch(kind)) or kind in THOUGHTS


def _of_part(part: Any, speaker: str, tools: dict[str, str]) -> Iterator[Entry]:
    kind = str(part.get("type")) if isinstance(part, dict) else "text"
    if CALL.fullmatch(kind):
        yield _call(part, tools)
    elif RESULT.fullmatch(kind):
        yield _result(part, tools)
    elif re.search("tool|call", " ".join(_keys_with_values(part)) if kind == "None" else kind, re.IGNORECASE):
        raise Unreadable("has a part about a tool that is in neither OpenAI's nor Anthropic's format")
    elif kind not in THOUGHTS:
        yield Entry(speaker, _text(part))


def _keys_with_values(part: Json) -> list[str]:
    """Parquet gives every part the keys of all the others."""
    return [key for key, value in part.items() if value is not None]


def _call(call: Any, tools: dict[str, str]) -> Entry:
    named = isinstance(call, dict) and _first(call, "function", "custom")
    named = named if isinstance(named, dict) else call
    if not isinstance(named, dict) or not (name := named.get("name") or _built_in(named)):
        raise Unreadable("has a tool call with no name")
    arguments = _first(named, "arguments", "input", "args", "action")
    if arguments is None:
        arguments = call.get("arguments") or {
            key: named[key] for key in _keys_with_values(named) if key not in ("name", "type", "status", *IDS)
        }
    if isinstance(arguments, str):
        with suppress(ValueError, RecursionError):
            arguments = json.loads(arguments)
    tool = tools[str(_first(call, *IDS))] = " ".join(_text(name).split())
    shown = arguments if isinstance(arguments, str) else json.dumps(arguments, ensure_ascii=False)
    return Entry("Assistant calls", f"{tool} {_text(shown)}".strip(), tool)


def _built_in(call: Json) -> str | None:
    """A tool of the Responses API has no name but its type, as in `shell_call`."""
    kind = str(call.get("type"))
    return kind.removesuffix("_call") if kind.endswith("_call") and kind != "function_call" else None


def _result(result: Json, tools: dict[str, str]) -> Entry:
    tool = tools.get(str(_first(result, *IDS))) or " ".join(_text(result.get("name") or "a tool").split())
    text = "\n".join(map(_text, _listed(_first(result, "content", "output")))) or "(nothing)"
    return Entry(f"{'Error from' if result.get('is_error') else 'Result of'} {tool}", text)


def _text(part: Any) -> str:
    """An image or a file is only named. Half of an emoji, which cannot be stored, becomes `?`."""
    if isinstance(part, dict) and isinstance(text := _first(part, "text", "refusal"), str):
        part = text
    elif isinstance(part, dict) and re.search("image|audio|file|document", kind := str(part.get("type"))):
        source = part.get("source")
        is_text = isinstance(source, dict) and source.get("type") == "text"
        part = source.get("data") if isinstance(source, dict) and is_text else f"[{kind}]"
    text = part if isinstance(part, str) else json.dumps(part, ensure_ascii=False)
    return text.strip().encode(errors="replace").decode()


def _first(found: Json, *keys: str) -> Any:
    return next((found[key] for key in keys if found.get(key) is not None), None)


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value in (None, "") else [value]
