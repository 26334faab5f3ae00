"""The key that joins a label to every check with the same facts and rule."""

import hashlib
import json
from typing import Any


def label_key(facts: Any, rule_text: str) -> str | None:
    """Hashes a check's facts and rule. Never compute it in SQL, which formats numbers differently."""
    if not facts:
        return None
    subject = {"facts": facts, "rule": rule_text}
    text = json.dumps(subject, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
    return hashlib.sha256(text.encode()).hexdigest()
