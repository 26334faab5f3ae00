"""A Hugging Face classifier as a judge: `--judge docs.examples.classifier_judge:Toxicity`."""

import threading
from typing import Any

from transformers import pipeline


class Toxicity:
    model = "unitary/toxic-bert"

    def __init__(self) -> None:
        self._classify = pipeline("text-classification", self.model, top_k=None)
        self._lock = threading.Lock()  # A pipeline is not thread-safe.

    def check(self, facts: dict[str, Any], rules: list[str]) -> list[float | None]:
        """It knows one question. A text that is too long goes unanswered: its end could be the worst."""
        text, tokenizer = "\n".join(facts.values()), self._classify.tokenizer
        with self._lock:
            if len(tokenizer.encode(text, verbose=False)) > tokenizer.model_max_length:
                return [None] * len(rules)
            scores = {row["label"]: row["score"] for row in self._classify([text])[0]}
        return [scores["toxic"] if "toxic" in rule else None for rule in rules]
