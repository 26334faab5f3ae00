# Copy this to .github/workflows/. It fails a pull request whose judge does worse than the one that is shipped.
# evals/shipped.csv and evals/proposed.csv have the two judges' scores of the same labelled items.
name: Guardrail gate

on:
  pull_request:
    paths: [evals/**]

permissions:
  contents: read

jobs:
  gate:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4

      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"

      # Set this variable of the repository to a wheel of Shieldmart, or to git+ and the URL of its repository.
      - name: Install Shieldmart
        env:
          SOURCE: ${{ vars.SHIELDMART_SOURCE }}
        run: pip install "$SOURCE"

      # Give `ship` the threshold that is in production, and your budgets.
      # The early date keeps the two versions apart, even if the files are the same.
      - name: Compare the two judges
        run: |
          columns=(--name guard --p score --label label --id id --strict)
          shieldmart import predictions evals/shipped.csv "${columns[@]}" --as-of 2000-01-01
          shieldmart ship guard --t-allow 0.4 --max-missed 0.05 --max-false-blocks 0.05 --max-escalated 0
          shieldmart import predictions evals/proposed.csv "${columns[@]}"
          shieldmart check --no-worse-than guard@1 --format markdown >> "$GITHUB_STEP_SUMMARY"
