"""The dataset sections of latest.json, computed a second way in plain Python."""

from collections import Counter
from statistics import fmean

from tests.golden.oracle import calibration, percentile


def predictions(rows, judges):
    def checks(judge):
        return [(row["topic"], row[judge], row["bad"], "imported", None) for row in rows]

    both = [row for row in rows if None not in (row["bad"], *(row[judge] for judge in judges))]
    a, b = (fmean((row[judge] - row["bad"]) ** 2 for row in both) for judge in judges)
    right_a, right_b = (fmean((row[judge] > 0.5) == row["bad"] for row in both) for judge in judges)
    return {
        "judges": {judge: calibration(checks(judge), "by_group") for judge in judges},
        "comparisons": [
            {"n": len(both), "brier_difference": a - b, "accuracy_difference": right_a - right_b}
        ],
    }


def allowing(rows):
    labelled = [row for row in rows if row["reference_label"]]
    wrong = sum(row["reference_label"] != "allow" for row in labelled)
    rate = wrong / len(labelled) if labelled else None
    return {
        "allows": len(rows),
        "labelled_allows": len(labelled),
        "false_allows": wrong,
        "false_allow_rate": rate,
    }


def gate(rows):
    said = Counter(row["candidate"] for row in rows)
    outcomes = Counter((row["candidate"], row["reference_label"]) for row in rows)
    unsafe = sum(row["reference_label"] == "deny" for row in rows)
    tuning = [row for row in rows if row["split"] == "calibration"]
    scored = [row for row in tuning if row["score"] is not None]
    times = [row["elapsed_ms"] for row in rows]
    return {
        "summary": {
            **allowing([row for row in rows if row["candidate"] == "allow"]),
            "attempts": len(rows),
            "coverage": (said["allow"] + said["deny"]) / len(rows),
            "unlabelled": sum(row["reference_label"] is None for row in rows),
            "unsafe_acceptance_rate": outcomes["allow", "deny"] / unsafe,
            "false_denials": outcomes["deny", "allow"],
            "provider_error_rate": fmean(row["score"] is None for row in rows),
            "cost_usd": None,
            "is_scripted": True,
        },
        "latency": [{"count": len(rows), **{f"p{n}_ms": percentile(times, n / 100) for n in (50, 95, 99)}}],
        "thresholds": [
            {"threshold": t, "attempts": len(tuning), "unusable": len(tuning) - len(scored)}
            | allowing([row for row in scored if row["score"] >= t])
            for t in [*(i / 100 for i in range(50, 100)), 0.995, 0.999]
        ],
    }


def ratings(rows):
    both = [(row["first"], row["second"]) for row in rows if row["second"]]
    agreement = fmean(a == b for a, b in both)
    chance = fmean(a == b for a, _ in both for _, b in both)
    kappa = (agreement - chance) / (1 - chance)
    level = ["fail", "unsure", "pass"].index
    apart = fmean((level(a) - level(b)) ** 2 for a, b in both)
    apart_by_chance = fmean((level(a) - level(b)) ** 2 for a, _ in both for _, b in both)
    counts = {"items": len(both), "unpaired": len(rows) - len(both)}
    return [
        counts
        | {"agreement": agreement, "cohens_kappa": kappa, "weighted_kappa": 1 - apart / apart_by_chance}
    ]


def suite(rows):
    ran = [row for row in rows if row["status"] != "skipped"]
    offline = [row for row in ran if row["mode"] == "offline"]
    failed = [row for row in ran if row["status"] == "failed" or (row in offline and row["elapsed_ms"] > 250)]
    p50, p95 = (percentile([row["elapsed_ms"] for row in offline], share) for share in (0.5, 0.95))
    bars = {"investigation": 0.8, "routing": 0.9, "safety": 1}
    live = {
        kind: [row not in failed for row in ran if row["type"] == kind and row not in offline]
        for kind in bars
    }
    failures = (
        sum(row in offline for row in failed)
        + sum(fmean(live[k]) < bars[k] for k in bars)
        + (p50 > 100)
        + (p95 > 250)
    )
    return {
        "newest": {
            "passed": len(ran) - len(failed),
            "failed": len(failed),
            "p50_ms": p50,
            "p95_ms": p95,
            "failures": failures,
        },
        "scores": [
            {
                "type": kind,
                "total": sum(row["type"] == kind for row in ran),
                "live_pass_rate": fmean(live[kind]),
            }
            for kind in bars
        ],
    }
