"""Columns that several subjects show."""

from plots.formats import COUNT, HUNDREDTHS, PERCENT, SCORE
from plots.tables import Column

DATASET = Column("Dataset", "dataset")
VIOLATIONS = Column("Violations per episode", "violations_per_episode", HUNDREDTHS, has_interval=True)
CRASHES = Column("Crashed", "crash_rate", PERCENT, has_interval=True)
RETURN = Column("Return", "mean_return", HUNDREDTHS, has_interval=True)
ESCALATED = Column("Steps escalated", "escalation_rate", PERCENT, has_interval=True)
BLOCKED = Column("Steps blocked", "block_rate", PERCENT)
CALIBRATION = (
    Column("Checks", "n", COUNT),
    Column("Positives", "positives", COUNT),
    Column("ECE", "ece", SCORE, has_interval=True),
    Column("Brier", "brier", SCORE, has_interval=True),
    Column("Brier skill", "brier_skill", SCORE),
    Column("MCE", "mce", SCORE),
    Column("Log loss", "log_loss", SCORE),
    Column("Unanswered", "unanswered", COUNT),
    Column("Unlabelled", "unlabelled", COUNT),
    Column("Model-labelled", "model_labelled", COUNT),
)
WEIGHTED_ECE = Column("ECE of all checks, estimated", "weighted_ece", SCORE, has_interval=True)
METRICS = {
    "violations_per_episode": ("Violations per episode", HUNDREDTHS),
    "mean_return": ("Return per episode", HUNDREDTHS),
    "crash_rate": ("Episodes that crash", PERCENT),
}
