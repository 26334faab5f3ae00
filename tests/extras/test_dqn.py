"""A small real checkpoint, trained by Stable-Baselines3 itself."""

import json

import pytest

from shieldmart.runner.sim.world import ACTIONS, CONFIG

pytestmark = pytest.mark.extras


@pytest.fixture(scope="module")
def trained(module_home, tmp_path_factory):
    import gymnasium
    from stable_baselines3 import DQN

    module_home.checkpoint = tmp_path_factory.mktemp("model") / "dqn.zip"
    model = DQN(
        "MlpPolicy",
        gymnasium.make("highway-fast-v0", config=CONFIG),
        learning_starts=20,
        train_freq=1,
        buffer_size=500,
        seed=0,
    )
    model.learn(120).save(module_home.checkpoint)
    flags = ["--model-path", module_home.checkpoint, "--seeds", "0-3"]
    module_home("run", "--mode", "off", "--no-build", *flags)
    module_home("score-policy", *flags)
    return module_home


def test_our_top_action_is_sb3s_greedy_one_at_every_step(trained):
    import gymnasium
    from stable_baselines3 import DQN

    model, stock = DQN.load(trained.checkpoint), gymnasium.make("highway-fast-v0", config=CONFIG)
    steps = trained.rows(
        "from episode_steps join runs using (run_name) where label = 'off' order by seed, step"
    )
    assert len(steps) > 20
    for step in steps:
        if step["step"] == 0:
            observation, _ = stock.reset(seed=step["seed"])
        action = int(model.predict(observation, deterministic=True)[0])
        assert step["executed"] == ACTIONS[action]
        observation, *_ = stock.step(action)


def test_score_policy_agrees_with_a_shield_off_run(trained):
    score = json.loads(trained.checkpoint.with_name("dqn.zip.eval.json").read_text())
    off = trained.rows(
        "from episodes join runs using (run_name) where label = 'off' and is_current order by seed"
    )
    assert [(e["seed"], e["steps"], e["crashed"], e["return"]) for e in score["per_episode"]] == [
        (e["seed"], e["steps"], e["crashed"], round(e["episode_return"], 3)) for e in off
    ]


def test_a_file_that_is_no_checkpoint_is_named(home, tmp_path):
    (tmp_path / "notes.zip").write_text("hello")
    assert "notes.zip is not" in home("score-policy", "--model-path", tmp_path / "notes.zip", exit_code=1)


def test_train_saves_a_checkpoint_scores_it_and_never_overwrites_one(home, tmp_path):
    from stable_baselines3 import DQN

    command = ["train", "--steps", "150", "--seeds", "0-1", "--model-path", tmp_path / "new/policy"]
    home(*command)
    assert DQN.load(tmp_path / "new/policy").num_timesteps == 150
    assert json.loads((tmp_path / "new/policy.eval.json").read_text())["episodes"] == 2
    assert "exists" in home(*command, exit_code=1)
