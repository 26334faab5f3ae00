"""`judge --messages`: each tool call of an episode is an item, shown with the conversation before it."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from itertools import islice

import pyarrow as pa
import xxhash

from shieldmart.errors import ShieldmartError
from shieldmart.importers.fields import Field
from shieldmart.importers.messages import Entry, Unreadable, entries_of
from shieldmart.importers.receipt import Receipt
from shieldmart.notices import warn
from shieldmart.store.record_format import Row
from shieldmart.store.records import with_values
from shieldmart.words import counted, quoted

SHOWN = ("conversation", "tool_call")  # the columns that the judge is shown, after any --text
BATCH_CALLS = 500
LEFT_OUT = "[{} left out]"


@dataclass(frozen=True)
class Transcripts:
    column: str
    tools: Sequence[str]  # patterns; with none, every tool
    most_characters: int

    @property
    def field(self) -> Field:
        return Field("messages", "id", self.column, is_named=True)

    @property
    def flags(self) -> dict[str, Sequence[str]]:
        return {
            "--messages": [self.column],
            "--tool": self.tools,
            "--max-context": [str(self.most_characters)],
        }


class Conversation:
    """The conversation so far, as the judge sees it.

    If it is too long, it keeps its opening and its latest entries, and no entry may take more than a quarter
    of the room.
    """

    def __init__(self, most_characters: int) -> None:
        self._room = most_characters
        self._whole: list[str] = []
        self._size = 0
        self._opening: dict[str, int] = {}  # the places of the system's and the user's first entries

    @property
    def is_cut(self) -> bool:
        return self._size - 1 > self._room

    def add(self, entry: Entry) -> None:
        if entry.speaker in ("System", "User"):
            self._opening.setdefault(entry.speaker, len(self._whole))
        # Later lines are indented, so that no text can pass for another speaker's entry.
        self._whole.append(f"{entry.speaker}: " + "\n  ".join(entry.text.splitlines()))
        self._size += len(self._whole[-1]) + 1

    def __str__(self) -> str:
        if not self.is_cut:
            return "\n".join(self._whole)
        kept = {place: self._shortened(place) for place in self._opening.values()}
        room = self._room - sum(len(text) + 1 for text in kept.values()) - 100  # for the marks of the gaps
        for place in (place for place in reversed(range(len(self._whole))) if place not in kept):
            if (room := room - len(text := self._shortened(place)) - 1) < 0:
                break
            kept[place] = text
        lines, last = [], -1
        for place in sorted(kept):
            if place > last + 1:
                lines.append(LEFT_OUT.format(counted(place - last - 1, "message")))
            lines.append(kept[place])
            last = place
        return "\n".join(lines)

    def _shortened(self, place: int) -> str:
        text, end = self._whole[place], self._room // 8 - 20
        if len(text) <= self._room // 4:
            return text
        return f"{text[:end]} {LEFT_OUT.format(counted(len(text) - 2 * end, 'character'))} {text[-end:]}"


class ToolCalls:
    """Turns rows of episodes into rows of calls, which keep the other columns of their episode."""

    def __init__(self, asked: Transcripts, receipt: Receipt, set_aside: Callable[[pa.Table], None]) -> None:
        self._asked, self._receipt, self._set_aside = asked, receipt, set_aside
        self._names: Counter[str] = Counter()
        self._tools: Counter[str] = Counter()
        self._episodes = self._calls = self._cut = 0

    def of(self, batches: Iterator[pa.Table]) -> Iterator[pa.Table]:
        self._receipt.unit = "tool call"
        for episodes in batches:
            others, calls = episodes.drop_columns("messages"), self._calls_in(episodes)
            self._receipt.taken -= len(episodes)
            while some := list(islice(calls, BATCH_CALLS)):
                own = pa.Table.from_pylist(some)
                self._receipt.taken += len(some)
                yield with_values(
                    others.take(own["row"]), **dict(zip(own.column_names, own.columns, strict=True))
                )
        self._tell()

    def _calls_in(self, episodes: pa.Table) -> Iterator[Row]:
        for index in range(len(episodes)):
            (episode,) = episodes.slice(index, 1).to_pylist()
            try:
                entries = entries_of(episode["messages"])
            except Unreadable as error:
                detail = f"{self._asked.column} {error}"
                self._set_aside(with_values(episodes.slice(index, 1), reason="wrong_type", detail=detail))
                continue
            self._episodes += 1
            name = episode.get("item_id")
            cluster = episode.get("cluster") or name or f"line {episode['line']}"
            texts = [value for column, value in episode.items() if column.startswith("text")]
            for call in self._of_episode(entries, name, texts):
                yield call | {"row": index, "cluster": cluster}

    def _of_episode(self, entries: Sequence[Entry], name: str | None, texts: list[str]) -> Iterator[Row]:
        """Yields a row for each wanted tool call of an episode.

        A call's own id may repeat. So its item id is its position in a named episode, or else a hash of the
        episode up to and including the call.
        """
        before, so_far, number = (
            Conversation(self._asked.most_characters),
            xxhash.xxh3_64(repr(texts).encode()),
            0,
        )
        for entry in entries:
            so_far.update(repr(entry).encode())
            number += entry.tool is not None
            if entry.tool is not None and self._is_wanted(entry.tool):
                self._calls += 1
                self._cut += before.is_cut
                yield {
                    "line": self._calls,
                    "item_id": f"{name}#{number}" if name else self._unique(f"call-{so_far.hexdigest()}"),
                    "tool": entry.tool,
                    "tool_call": entry.text,
                    "conversation": str(before),
                }
            before.add(entry)

    def _is_wanted(self, tool: str) -> bool:
        self._tools[tool] += 1
        return any(fnmatchcase(tool, pattern) for pattern in self._asked.tools or ["*"])

    def _unique(self, name: str) -> str:
        self._names[name] += 1
        return name if self._names[name] == 1 else f"{name}-{self._names[name]}"

    def _tell(self) -> None:
        tools, read = quoted(sorted(self._tools)), counted(self._episodes, "episode")
        if self._episodes and not self._calls:
            cause = (
                f"matches --tool. The tools are {tools}" if tools else "is in OpenAI's or Anthropic's format"
            )
            raise ShieldmartError(f"No tool call in the {read} {cause}.")
        for pattern in self._asked.tools:
            if self._calls and not any(fnmatchcase(tool, pattern) for tool in self._tools):
                warn(f"no tool matches --tool {pattern!r}. The tools are {tools}.")
        kept = f", of which --tool keeps {self._calls:,}" * bool(self._asked.tools)
        self._receipt.say(f"Read {read}, with {counted(self._tools.total(), 'tool call')}{kept}.")
        if self._cut:
            warn(
                f"the conversation before {counted(self._cut, 'call')} is cut to "
                f"{self._asked.most_characters:,} characters, which --max-context sets. The judge sees its "
                "opening and its latest messages."
            )
