"""What thresholds tell a shield to do, in words."""

from shieldmart.reading.formats import exact
from shieldmart.reading.marts import Row

SCALES = {"probability": "", "percent": " Scores are from 0 to 100.", "logit": " Scores are log-odds."}


def in_words(row: Row) -> str:
    safe, risky = ("over", "under") if row["is_high_safe"] else ("under", "over")
    allow, scale = f"allow a score {safe} {exact(row['t_allow'])}", SCALES[row["scale"]]
    if not row["has_queue"]:
        return f"{allow}, and block the rest, with any item that has no score.{scale}"
    rest = "a score equal to it" if row["t_allow"] == row["t_block"] else "the rest"
    return f"{allow}, block one {risky} {exact(row['t_block'])}, and send {rest} to a person.{scale}"
