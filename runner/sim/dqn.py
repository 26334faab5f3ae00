"""A Stable-Baselines3 DQN checkpoint as a policy."""

import hashlib
from functools import cache
from pathlib import Path
from typing import Any

from runner.sim.world import ACTIONS, Highway
from shieldmart.errors import ShieldmartError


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


@cache
def _load(checkpoint: Path) -> Any:
    """Once per worker process, which is sent only the path."""
    try:
        import torch
        from stable_baselines3 import DQN
    except ImportError as error:
        raise ShieldmartError(
            "--model-path needs Stable-Baselines3. In the Shieldmart checkout, run `pip install '.[dqn]'` "
            "or `make setup-extras`."
        ) from error
    torch.set_num_threads(1)  # Episodes already fill the cores.
    try:
        model = DQN.load(checkpoint, device="cpu", custom_objects={"buffer_size": 1})
    except Exception as error:
        raise ShieldmartError(f"{checkpoint} is not a Stable-Baselines3 DQN checkpoint: {error!r}") from error
    model.policy.set_training_mode(False)
    return model
