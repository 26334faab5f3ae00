models:
  - name: int_reference
    description: One row, with what to be no worse than. `shieldmart check` runs the models that follow it again, with its own.
  - name: int_contests
    description: One row per run, or judge of a dataset, that is held against the reference.
  - name: int_contest_units
    description: One row per contest, metric, side and independent unit.
  - name: int_worsenings
    description: One row per contest and metric, with both sides' figures and the bound of their difference.
