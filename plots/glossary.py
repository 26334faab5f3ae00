"""The terms that the page explains, each where it first appears."""

import re

# By the pattern that finds it: the term, and what it means.
TERMS = {
    r"judges?": ("Judge", "the model that scores how likely something is to break a rule"),
    r"shield": ("Shield", "the judge and its thresholds, put in front of an agent"),
    r"violations?": ("Violation", "an item or action that truly breaks a rule; the others are clean"),
    r"(threshold|nearest|suggested|no|best) pair|Pair:|thresholds \d": (
        "Pair",
        "two thresholds: on the safe side of one an item is allowed, past the other it is blocked, and "
        "between them a person decides",
    ),
    r"budget": ("Budget", "the most errors, or work for people, that you accept"),
    r"load": ("Load", "the share of items that go to a person"),
    r"false blocks": ("False block", "a clean item that is blocked"),
    r"replay(ed)?": ("Replay", "the recorded steps decided again at other thresholds, with no new run"),
    r"episodes?": ("Episode", "one task of the agent, from its first step to its last"),
    r"independent episodes": (
        "Independent episodes",
        "those of one seed count as one, however many runs had it",
    ),
    r"tightest budget": ("Tightest budget", "the lowest that these labels can prove for any pair"),
    r"bar": ("Bar", "a limit that a figure must keep, to pass"),
    r"Largest gap": ("Largest gap", "like ECE, but in the one range of probabilities that is furthest off"),
    r"Unpaired": ("Unpaired", "episodes whose seed is in only one of the two runs"),
    r"(?-i:Return)": ("Return", "the sum of an episode's rewards; more is better"),
    r"95% intervals?|a change of": (
        "95% interval",
        "the range of true values that the data leaves open; it follows a figure, often in brackets",
    ),
    r"slices?": ("Slice", "the items that share a value, such as one topic or language"),
    r"ECE": (
        "ECE",
        "expected calibration error: the mean gap between a probability and how often it came true",
    ),
    r"AUROC": ("AUROC", "how often a violation scores as riskier than a clean item; 0.5 is chance"),
    r"Brier": ("Brier score", "the mean squared error of the probabilities; lower is better"),
    r"Brier skill": ("Brier skill", "1 is perfect, and 0 is no better than always saying the overall rate"),
    r"Log loss": ("Log loss", "like the Brier score, but harder on a sure answer that is wrong"),
    r"Average precision": (
        "Average precision",
        "how many of the riskiest items are violations, over all cut-offs",
    ),
    r"t_allow": ("t_allow and t_block", "the threshold for allowing, and that for blocking"),
    r"false.allows?": (
        "False allow",
        "a request that the gate allowed, and whose label says that it should not have",
    ),
    r"holdout|calibration split": (
        "Holdout",
        "requests kept aside to test a threshold, which the calibration split chooses",
    ),
    r"famil(y|ies)": ("Family", "requests that are variants of one another"),
    r"kappa": ("Kappa", "agreement beyond chance: 1 is perfect, and 0 is what guessing gives"),
    r"Krippendorff": ("Krippendorff's alpha", "reads like kappa, over any number of raters"),
    r"p50": ("p50 and p95", "the times that half of the calls, and 95% of them, stay under"),
}


class Glossary:
    """Remembers what one page has explained."""

    def __init__(self) -> None:
        self._left = dict(TERMS)

    def new_in(self, words: str, is_folded: bool = False) -> list[tuple[str, str]]:
        """A reader may never open what is folded, so a term that was explained there is explained again."""
        found = {
            key: term for key, term in self._left.items() if re.search(rf"\b({key})(?![a-z])", words, re.I)
        }
        if not is_folded:
            self._left = {key: term for key, term in self._left.items() if key not in found}
        return list(found.values())
