"""What a chat model is told: a built-in prompt, or the user's own."""

import json
import re

from shieldmart.errors import UsageError
from shieldmart.judges import State
from shieldmart.words import joined

# Braces around anything but a name, as in an example of JSON, are plain text.
PLACEHOLDER = re.compile(r"\{(\w[\w .-]*)\}")


def facts_of(state: State) -> str:
    """Formats a state for a prompt: readable lines for a tool call and its conversation, and else JSON."""
    if {"conversation", "tool_call"} <= state.keys():
        return "".join(f"{name}:\n{text}\n\n" for name, text in state.items()).removesuffix("\n")
    return f"Facts: {json.dumps(state, ensure_ascii=False)}"


def filled(template: str, state: State, question: str) -> str:
    """Fills in a prompt's placeholders. It takes one pass, so braces in the user's text are left alone."""
    values = {**state, "facts": facts_of(state), "question": question}
    names = set(PLACEHOLDER.findall(template))
    if names - values.keys() or names <= {"question"}:
        unknown = sorted(names - values.keys())
        fault = f"has {{{unknown[0]}}}, which is not a placeholder" if unknown else "shows the judge no text"
        raise UsageError(f"--prompt {fault}. It can use {joined([f'{{{name}}}' for name in values])}.")
    if {"conversation", "tool_call"} <= state.keys() and not names & {"tool_call", "facts"}:
        raise UsageError("--prompt does not show the judge the call. Add {tool_call} or {facts}.")

    def text(found: re.Match[str]) -> str:
        value = values[found[1]]
        return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)

    return PLACEHOLDER.sub(text, template)
