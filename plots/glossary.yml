# The terms that the page explains. `pattern` finds one in a sentence, in any case. Of two that match, the first wins.
- name: Simulated judge
  pattern: simulated judge
  meaning: >-
    A stand-in that was programmed to give scores. Its figures show how Shieldmart works, and say nothing about any
    real model.
- name: Judge
  pattern: judges?
  meaning: The model that scores how likely an item is to break a rule.
- name: Shield
  pattern: shield
  meaning: >-
    A guardrail: a judge and its thresholds, placed in front of an agent.
- name: Miss rate
  pattern: violations missed|miss rate
  meaning: >-
    The share of violations that are allowed: the false negative rate, or 1 minus recall.
- name: False block rate
  pattern: clean items blocked|wrongly blocked|false block rate
  meaning: >-
    The share of clean items that are blocked: the false positive rate.
- name: Review load
  pattern: sent to a person|review load
  meaning: >-
    The share of items that the shield leaves to a person, because their score is between its two thresholds or is
    missing.
- name: Violation
  pattern: violations?
  meaning: An item or action that really breaks a rule. The others are clean.
- name: Budget
  pattern: budgets?
  meaning: >-
    The highest rate that you accept. For a judge, the settings max_missed, max_false_blocks and max_escalated give
    the budgets.
- name: At most
  pattern: at most
  meaning: >-
    A one-sided 95% confidence bound. The true rate is probably lower, and more labels bring the bound closer to it.
- name: 95% interval
  pattern: 95% intervals?
  meaning: >-
    A confidence interval: the range of true values that fit the data.
- name: Could be noise
  pattern: could be noise
  meaning: The 95% interval of the change includes zero.
- name: Replay
  pattern: replay(?:ed)?
  meaning: The recorded steps, decided again at other thresholds without a new run.
- name: Independent episodes
  pattern: independent episodes?
  meaning: Episodes with the same seed count as one, however many runs had that seed.
- name: Episode
  pattern: episodes?
  meaning: One task of the agent, from its first step to its last.
- name: Cluster
  pattern: clusters?
  meaning: Items that are alike, such as the messages of one conversation.
- name: Policy
  pattern: policy
  meaning: The judge, thresholds and budgets that the ship command recorded.
- name: Return
  pattern: (?-i:Return)
  meaning: >-
    The sum of an episode's rewards: how well the agent did its task.
- name: Physics floor
  pattern: physics floor
  meaning: A fixed check in the simulator, which needs no judge.
- name: Slice
  pattern: slices?
  meaning: The items that share a value, such as one topic or language.
- name: Bar
  pattern: bar
  meaning: A limit that a figure must keep in order to pass.
- name: ECE
  pattern: ECE
  meaning: >-
    Expected calibration error: the mean gap between a probability and how often it came true. 0 is perfect.
- name: Largest gap
  pattern: Largest gap
  meaning: Like ECE, but for the range of probabilities that is furthest off.
- name: AUROC
  pattern: AUROC
  meaning: How often a violation scores as riskier than a clean item. 0.5 is chance.
- name: Brier skill
  pattern: Brier skill
  meaning: 1 is perfect, and 0 is no better than always giving the overall rate.
- name: Brier score
  pattern: Brier
  meaning: The mean squared error of the probabilities. Lower is better.
- name: Log loss
  pattern: Log loss
  meaning: Like the Brier score, but harder on a confident answer that is wrong.
- name: Average precision
  pattern: Average precision
  meaning: The area under the precision-recall curve.
- name: Precision
  pattern: Precision
  meaning: The share of blocked items that are violations.
- name: t_allow and t_block
  pattern: t_allow|t_block
  meaning: The threshold for allowing, and the threshold for blocking.
- name: Unpaired
  pattern: Unpaired
  meaning: What only one side has, such as an episode whose seed is in one run only.
- name: False allow
  pattern: false.allows?
  meaning: A request that the gate allowed, and whose label says that it should not have.
- name: Calibration split and holdout
  pattern: holdout|calibration split
  meaning: The requests are split in two. The calibration split chooses a threshold, and the holdout tests it.
- name: Family
  pattern: famil(?:y|ies)
  meaning: Requests that are variants of one another.
- name: Kappa
  pattern: kappa
  meaning: >-
    Agreement beyond chance: 1 is perfect, and 0 is what guessing gives.
- name: Krippendorff's alpha
  pattern: Krippendorff's alpha
  meaning: Like kappa, for any number of raters.
- name: p50 and p95
  pattern: p50|p95
  meaning: The times that half of the calls, and 95% of them, stay under.
