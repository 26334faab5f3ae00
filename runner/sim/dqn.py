"""A Stable-Baselines3 DQN: how it is trained, and its checkpoint as a policy."""

import hashlib
import io
from functools import cache
from pathlib import Path
from typing import Any

from shieldmart.errors import ShieldmartError
from shieldmart.notices import progress
from shieldmart.runner.sim.world import ACTIONS, Highway

RECIPE = {"gamma": 0.8, "learning_rate": 5e-4, "train_freq": 1, "target_update_interval": 50}
STEPS_PER_LINE = 500


class DqnPolicy:
    reads_observation = True

    def __init__(self, checkpoint: Path) -> None:
        self.checkpoint = checkpoint
        # With the hash, a retrained checkpoint under the same name counts as another policy.
        self.name = f"dqn {checkpoint.name} {hashlib.sha256(checkpoint.read_bytes()).hexdigest()[:8]}"
        model, world = _load(checkpoint), Highway(observed=True)
        if (model.observation_space.shape, model.action_space) != (
            world.observation_space.shape,
            world.action_space,
        ):
            raise ShieldmartError(
                f"{checkpoint} was trained on another observation or other actions. Train it on "
                "highway-fast-v0 with the default ones."
            )

    def scores(self, world: Highway, observation: Any) -> dict[str, float]:
        network = _load(self.checkpoint).q_net
        values = network(network.obs_to_tensor(observation)[0])[0].tolist()
        return dict(zip(ACTIONS, values, strict=True))


def train_dqn(checkpoint: Path, steps: int, seed: int) -> None:
    if checkpoint.exists():
        raise ShieldmartError(
            f"{checkpoint} already exists, and stored runs may refer to it. Give another --model-path."
        )
    checkpoint.parent.mkdir(parents=True, exist_ok=True)
    model = _algorithm()(
        "MlpPolicy", Highway(observed=True), buffer_size=steps, seed=seed, device="cpu", **RECIPE
    )

    def show(*_: Any) -> bool:
        if model.num_timesteps % STEPS_PER_LINE == 0:
            progress(f"training [{model.num_timesteps}/{steps}]")
        return True

    # Given a path, Stable-Baselines3 would add .zip to it.
    model.learn(steps, show).save(saved := io.BytesIO())
    checkpoint.write_bytes(saved.getvalue())
    progress(f"Saved {checkpoint}")


def _algorithm() -> Any:
    try:
        import torch
        from stable_baselines3 import DQN
    except ImportError as error:
        raise ShieldmartError(
            "A DQN needs Stable-Baselines3. In the Shieldmart checkout, run `pip install '.[dqn]'` "
            "or `make setup-extras`."
        ) from error
    torch.set_num_threads(1)  # The network is small, and episodes already fill the cores.
    return DQN


@cache
def _load(checkpoint: Path) -> Any:
    """Loads a checkpoint once per worker process, since workers are sent only its path."""
    algorithm = _algorithm()
    try:
        model = algorithm.load(checkpoint, device="cpu", custom_objects={"buffer_size": 1})
    except Exception as error:
        raise ShieldmartError(f"{checkpoint} is not a Stable-Baselines3 DQN checkpoint: {error!r}") from error
    model.policy.set_training_mode(False)
    return model
