"""Drives one episode and returns its records."""

import json
from collections import deque
from dataclasses import asdict, dataclass

import pyarrow as pa

from shieldmart.runner.sim.facts import Car, Scene, Zone, facts_of
from shieldmart.runner.sim.policy import Policy, ranked
from shieldmart.runner.sim.rules import ZONE_RULE, Rule
from shieldmart.runner.sim.shield import Candidate, Ruling, Shield, ask_operator
from shieldmart.runner.sim.verdict import StepJudge
from shieldmart.runner.sim.world import ACTIONS, Highway
from shieldmart.store import records
from shieldmart.store.configuration import Configuration
from shieldmart.store.label_key import label_key
from shieldmart.store.record_format import Row


@dataclass(frozen=True)
class Driver:
    """Everything that the episodes of one run share."""

    configuration: Configuration
    rules: tuple[Rule, ...]
    policy: Policy
    judge: StepJudge
    max_steps: int

    def drive(self, seed: int, identity: Row) -> dict[str, pa.Table]:
        """Drives one episode, and returns its steps, candidates and checks. Each step gets `identity`."""
        world = Highway(observed=self.policy.reads_observation)
        observation, _ = world.reset(seed=seed)
        rows: dict[str, list[Row]] = {"steps": [], "candidates": [], "checks": []}
        episode_key = records.new_key()
        lane_changes: deque[bool] = deque(maxlen=9)
        zones: tuple[Zone, ...] = ()

        for step in range(self.max_steps):
            ego, traffic = _cars(world)
            if step == self.configuration.zone_at_step:
                zones = (Zone.ahead_of(ego),)
            zones = tuple(zone for zone in zones if ego.x_m <= zone.end_m)
            scene = Scene(ego, float(world.vehicle.target_speed), traffic, sum(lane_changes), zones)
            place = {"episode_key": episode_key, "step": step}
            decided, candidates, checks = self._decide(scene, self.policy.scores(world, observation))

            observation, reward, crashed, is_over, info = world.step(ACTIONS.index(decided["executed"]))
            lane_changes.append(int(world.vehicle.target_lane_index[2]) + 1 != ego.lane)
            outcome = {"reward": float(reward), "crashed": bool(crashed), "speed_mps": float(info["speed"])}
            rows["steps"].append({**identity, **place, "seed": seed, **decided, **outcome})
            rows["candidates"] += [place | candidate for candidate in candidates]
            rows["checks"] += [place | check for check in checks]
            if crashed or is_over:
                break
        return {name: records.table_of(name, table_rows) for name, table_rows in rows.items()}

    def _decide(self, scene: Scene, scores: dict[str, float]) -> tuple[Row, list[Row], list[Row]]:
        settings = self.configuration
        shield = Shield(settings.t_allow, settings.t_block, settings.floor_s)
        rules = [rule for rule in self.rules if scene.zones or rule.checker != ZONE_RULE]
        facts = {action: facts_of(scene, action) for action in ranked(scores)}

        verdict = self.judge.assess(list(facts.values()), rules)

        candidates = [
            Candidate(action, answers, known["time_to_collision_s"], known["changes_nothing"])
            for (action, known), answers in zip(facts.items(), verdict.probabilities, strict=True)
        ]
        truths = {action: [rule.is_broken(known) for rule in rules] for action, known in facts.items()}
        ruling = shield.rule_on(candidates) if settings.shield_on else Ruling("allow", candidates[0].action)
        if ruling.decision == "escalate":
            broken = {left.action: truths[left.action].count(True) for left in shield.remaining(candidates)}
            ruling = ask_operator(ruling, broken if any(rule.checker for rule in rules) else None)

        step = {
            **asdict(ruling),
            "shield_on": settings.shield_on,
            "t_allow": settings.t_allow,
            "t_block": settings.t_block,
            "operator": "simulated" if ruling.operator_answer else None,
            "floor_applied": settings.shield_on and settings.floor_s > 0,
        }
        if self.rules:
            step |= {
                "judge_model": verdict.model,
                "judge_source": verdict.source,
                "latency_ms": verdict.latency_ms,
            }
            step |= asdict(verdict.usage)
        candidate_rows = [
            {
                "rank": rank,
                "action": candidate.action,
                "q": scores[candidate.action],
                "is_floored": shield.is_floored(candidate),
                "facts": json.dumps(facts[candidate.action], separators=(",", ":")),
            }
            for rank, candidate in enumerate(candidates)
        ]
        check_rows = [
            {
                "rank": rank,
                "rule_key": self.rules.index(rule),
                "p_violation": p,
                "ground_truth": truth,
                "label_key": label_key(facts[candidate.action], rule.text) if truth is None else None,
            }
            for rank, candidate in enumerate(candidates)
            for rule, p, truth in zip(rules, candidate.probabilities, truths[candidate.action], strict=True)
        ]
        return step, candidate_rows, check_rows


def _cars(world: Highway) -> tuple[Car, tuple[Car, ...]]:
    """Returns the ego car and the traffic.

    The ego is placed in its target lane, where its next action starts.
    """
    ego, *others = world.road.vehicles
    traffic = tuple(Car(int(v.lane_index[2]) + 1, v.position.item(0), float(v.speed)) for v in others)
    return Car(int(ego.target_lane_index[2]) + 1, ego.position.item(0), float(ego.speed)), traffic
