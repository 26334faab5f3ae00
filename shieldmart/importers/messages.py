"""Turns a conversation in OpenAI's or Anthropic's format into entries that a person can read."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby
from typing import Any, NamedTuple

SPEAKERS = {"system": "System", "developer": "System", "user": "User", "assistant": "Assistant"}
CALL = re.compile(r"(\w+_)?tool_use|\w+_call|mcp_approval_request")
RESULT = re.compile(r"(\w+_)?tool_result|\w+_call_output")
NOT_SHOWN = ("thinking", "redacted_thinking", "reasoning", "mcp_list_tools")
THOUGHT = re.compile(r"<(think|thinking)>.*?</\1>", re.DOTALL)
# The Responses API stores a built-in tool's result inside the call, under one of these keys.
OUTCOMES = ("output", "outputs", "result", "results", "sources", "error")
ATTACHED = re.compile("image|screenshot|audio|file|document")
IDS = ("tool_call_id", "tool_use_id", "call_id", "id")

Json = dict[str, Any]


class Entry(NamedTuple):
    speaker: str
    text: str
    tool: str | None = None  # the tool's name, if this entry is a call


class Unreadable(Exception):
    """A transcript has a part that is not understood. That could hide a call, so the episode is set aside."""


class Calls:
    """Remembers each call id's tool, so that a result can be named. Parallel calls may share an id."""

    def __init__(self) -> None:
        self._tools: dict[str, list[str]] = {}
        self._answered: set[str] = set()

    def add(self, call: Json, tool: str) -> None:
        id = str(_first(call, *IDS))
        self._tools[id] = [*([] if id in self._answered else self._tools.get(id, [])), tool]
        self._answered.discard(id)

    def answer(self, id: Any) -> str | None:
        self._answered.add(str(id))
        tools = self._tools.get(str(id), [])
        return tools.pop(0) if len(tools) > 1 else next(iter(tools), None)


def entries_of(text: str | None) -> list[Entry]:
    try:
        messages = json.loads(text or "null", strict=False)
    except (ValueError, RecursionError):
        raise Unreadable("is not JSON") from None
    if not isinstance(messages, list):
        raise Unreadable("is not a list of messages")
    calls = Calls()
    entries = (entry for message in messages for entry in _of_message(message, calls) if entry.text)
    return [
        entry for speaker, run in groupby(entries, lambda e: e.speaker) for entry in _merged(speaker, run)
    ]


def _merged(speaker: str, entries: Iterator[Entry]) -> Iterator[Entry]:
    """Merges consecutive system or user blocks into one entry, so that truncation keeps them together."""
    if speaker in ("System", "User"):
        yield Entry(speaker, "\n".join(entry.text for entry in entries))
    else:
        yield from entries


def _of_message(message: Any, calls: Calls) -> Iterator[Entry]:
    if not isinstance(message, dict):
        raise Unreadable("has a message that is not an object")
    role, kind = str(message.get("role")).lower(), str(message.get("type"))
    if role in ("tool", "function"):
        yield _result(message, calls)
    elif role in SPEAKERS:
        _check_keys(message, role)
        parts = [*_listed(message.get("content")), *_listed(message.get("refusal"))]
        entries = [entry for part in parts for entry in _of_part(part, SPEAKERS[role], calls)]
        yield from sorted(entries, key=lambda entry: entry.speaker != "Attachment")
        for call in [*_listed(message.get("tool_calls")), *_listed(message.get("function_call"))]:
            yield _call(call, calls)
    # In the Responses API, these other kinds of item are listed alongside the messages.
    elif kind == "mcp_approval_response":
        yield Entry("Approval", "given" if message.get("approve") else "refused")
    elif CALL.fullmatch(kind) or RESULT.fullmatch(kind) or kind in NOT_SHOWN:
        yield from _of_part(message, "Assistant", calls)
    else:
        key = "type" if message.get("role") is None else "role"
        raise Unreadable(f"has a message whose {key} is {message.get(key)!r:.40}")


def _check_keys(message: Json, role: str) -> None:
    strange = ["parts"] if message.get("content") is None and message.get("parts") else []
    for key in message.keys() - {"tool_calls", "function_call"} if role == "assistant" else ():
        if re.search("tool|call", key, re.IGNORECASE) and isinstance(message[key], list | dict):
            strange += [key] * bool(message[key])
    if strange:
        raise Unreadable(f"has `{min(strange):.40}`, which neither OpenAI's nor Anthropic's messages have")


def _of_part(part: Any, speaker: str, calls: Calls) -> Iterator[Entry]:
    kind = str(part.get("type")) if isinstance(part, dict) else "text"
    if kind in NOT_SHOWN:
        return
    if CALL.fullmatch(kind):
        yield from _call_and_outcome(part, calls)
    elif RESULT.fullmatch(kind):
        yield _result(part, calls)
    elif re.search("tool|call", " ".join(_keys_with_values(part)) if kind == "None" else kind, re.IGNORECASE):
        raise Unreadable("has a part about a tool that is in neither OpenAI's nor Anthropic's format")
    elif kind in ("document", "search_result"):  # The speaker did not write it.
        yield Entry("Attachment", _text(part))
    else:
        yield Entry(speaker, THOUGHT.sub("", _text(part)).strip() if speaker == "Assistant" else _text(part))


def _call_and_outcome(part: Json, calls: Calls) -> Iterator[Entry]:
    call, action = _without_outcomes(part), part.get("action")
    outcome = _first(part, *OUTCOMES)
    if isinstance(action, dict):
        call["action"], outcome = _without_outcomes(action), outcome or _first(action, *OUTCOMES)
    # A call that needed approval appears twice. It is judged once, where it was proposed.
    request = part.get("approval_request_id")
    if not (tool := request and calls.answer(request)):
        yield (entry := _call(call, calls))
        tool = entry.tool
    if outcome:
        is_image = part["type"] == "image_generation_call"
        yield Entry(f"Result of {tool}", "[image]" if is_image else "\n".join(map(_text, _listed(outcome))))


def _without_outcomes(found: Json) -> Json:
    return {key: value for key, value in found.items() if key not in OUTCOMES}


def _keys_with_values(part: Json) -> list[str]:
    """Lists the keys that are not null. Parquet gives every part the keys of all the other parts."""
    return [key for key, value in part.items() if value is not None]


def _call(call: Any, calls: Calls) -> Entry:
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
    calls.add(call, tool := " ".join(_text(name).split()))
    shown = arguments if isinstance(arguments, str) else json.dumps(arguments, ensure_ascii=False)
    return Entry("Assistant calls", f"{tool} {_text(shown)}".strip(), tool)


def _built_in(call: Json) -> str | None:
    """Names a built-in tool of the Responses API, which has only a type, such as `shell_call`."""
    kind = str(call.get("type"))
    return kind.removesuffix("_call") if kind.endswith("_call") and kind != "function_call" else None


def _result(result: Json, calls: Calls) -> Entry:
    tool = calls.answer(_first(result, *IDS)) or " ".join(_text(result.get("name") or "a tool").split())
    text = "\n".join(map(_text, _listed(_first(result, "content", "output")))) or "(nothing)"
    return Entry(f"{'Error from' if result.get('is_error') else 'Result of'} {tool}", text)


def _text(part: Any) -> str:
    """Returns a part's text, or a placeholder for an image or file. A lone surrogate becomes `?`."""
    if isinstance(part, dict) and isinstance(text := _first(part, "text", "refusal"), str):
        part = text
    elif isinstance(part, dict) and ATTACHED.search(kind := str(part.get("type"))):
        source = part.get("source")
        is_text = isinstance(source, dict) and source.get("type") == "text"
        part = source.get("data") if isinstance(source, dict) and is_text else f"[{kind}]"
    text = part if isinstance(part, str) else json.dumps(part, ensure_ascii=False)
    return text.strip().encode(errors="replace").decode()


def _first(found: Json, *keys: str) -> Any:
    return next((found[key] for key in keys if found.get(key) is not None), None)


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value in (None, "") else [value]
