"""settings.yml, for Shieldmart's commands and plain dbt alike."""

import os
import subprocess

import pytest
import yaml

from shieldmart.installation import PROJECT
from shieldmart.store.settings import Settings
from tests.support.cli import DBT, write_lines

SETTINGS = """
default_t_allow: 0.2
default_floor_s: 1.5
calibration_bins: 4
gate_max_hazard: 1e-1
suite_default_max_ms: 20
prices:
  - {model: "o'brien {{ 1 }}", valid_from: 2026-01-01, input_usd_per_million: 2, output_usd_per_million: 8}
live_pass_bars: {Routing: 0.5}
gate_accepted:
  risk: [Medium]
  action_tool: [browser]
"""


def request(name, risk):
    choice = {"choice": risk, "probabilities": {risk: 1}, "confidence": 1}
    return {
        "request_id": name,
        "candidate": "allow",
        "model": "o'brien {{ 1 }}",
        "action_tool": "browser",
        "vector": {"choices": {"risk": choice}, "hazards": {"leak": 0.1}},
        "input_tokens": 500_000,
        "output_tokens": 125_000,
    }


@pytest.mark.extras
def test_settings_reach_a_run_and_a_plain_dbt_build_whose_unit_tests_ignore_them(home, tmp_path):
    (home.root / "settings.yml").write_text(SETTINGS)
    home("run", "--mode", "on", "--seeds", "0", "--max-steps", "2", "--no-build")
    gate = write_lines(tmp_path / "gate.jsonl", [request("a", "medium"), request("b", "low")])
    home("import", "reviews", "--name", "g", "--gate", gate)
    cases = ["case_id,type,mode,status,elapsed_ms", "a,routing,live,passed,1", "b,routing,live,failed,1"]
    home("import", "cases", write_lines(tmp_path / "c.csv", [*cases, "c,t,,passed,21"]), "--suite", "s")
    paths = {"SHIELDMART_HOME": str(home.root), "DBT_LOG_PATH": str(tmp_path)}
    subprocess.run([DBT, "build", "--quiet"], cwd=PROJECT, env=os.environ | paths, check=True)

    assert home.row("select label from runs") == {"label": "on_ta0.20_tb0.70_floor1.5"}
    assert home.row("select is_pair_inferred or is_floor_inferred as x from experiments") == {"x": False}
    assert home.row("select max(bin) as last from calibration_bins") == {"last": 3}
    assert [row["is_eligible"] for row in home.rows("from gate_requests")] == [True, False]
    assert home.row("select cost_usd from gate_summary") == {"cost_usd": 2 * (1 + 1)}
    assert home.row("from suite_scores where type = 'routing'")["is_under_bar"] is False
    assert home.row("select case_id from suite_cases where is_too_slow") == {"case_id": "c"}

    (home.root / "settings.yml").write_text("calibration_bin: 4")
    assert "settings have changed" in home("check", "--no-build", exit_code=1)
    done = subprocess.run([DBT, "build"], cwd=PROJECT, env=os.environ | paths, capture_output=True, text=True)
    assert done.returncode != 0
    assert "calibration_bin is not a setting. Did you mean calibration_bins?" in done.stdout


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("colour: blue", "colour is not a setting. There are: default_t_allow"),
        ("shieldmart_version: 2", "shieldmart_version is not a setting"),
        ("calibration_bins: 2.5", "calibration_bins cannot be 2.5"),
        ("calibration_bins: 0", "calibration_bins cannot be 0"),
        ("rater_min_agreement: 90", "rater_min_agreement cannot be 90"),
        ("rater_min_agreement: yes", "rater_min_agreement cannot be True"),
        ("rater_min_agreement: 1; drop table runs", "rater_min_agreement cannot be"),
        ("suite_p50_budget_ms: .nan", "suite_p50_budget_ms cannot be nan"),
        ("default_floor_s:", "default_floor_s cannot be None"),
        ("default_t_allow: 0.8", "default_t_allow 0.8 is over default_t_block 0.7"),
        ("calibration_bins: 4\ncalibration_bins: 5", "calibration_bins is given twice"),
        ("live_pass_bars: {routing: 1.5}", "live_pass_bars.routing cannot be 1.5"),
        ("gate_accepted: {risk: low}", "gate_accepted.risk cannot be 'low'"),
        ("prices: [{model: m}]", "prices.0.valid_from is missing"),
        ("prices: [{valid_from: 2026-13-01}]", "cannot be read"),
        ("calibration_bins = 4", "must hold lines such as"),
        ("a: [", "cannot be read"),
    ],
)
def test_an_unknown_key_or_a_bad_value_is_refused_by_name(home, text, cause):
    (home.root / "settings.yml").write_text(text)
    for command in (["build"], ["run", "--report"], ["run", "--mode", "off"]):
        assert cause in home(*command, exit_code=1)
    assert home.folders() == []


def test_every_var_is_a_setting_with_no_second_default():
    variables = yaml.safe_load((PROJECT / "dbt_project.yml").read_text())["vars"].keys()
    needed = {name for name, field in Settings.model_fields.items() if field.is_required()}
    assert needed == variables - {"shieldmart_version"}
