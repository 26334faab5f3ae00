// Picks among rows of threshold_curves or threshold_pairs. Every rate and bound is the marts' own, and the
// load is the items that are neither allowed nor blocked. The verdict is left to `shieldmart recommend`.
"use strict";

const FLAGS = { max_missed: "--max-missed", max_false_blocks: "--max-false-blocks", max_escalated: "--max-escalated" };
const roundedUp = (share) => Math.ceil(1000 * share) / 1000;
const percent = (share) => (share === null ? "n/a" : `${(100 * share).toFixed(1)}%`);
const count = (number) => number.toLocaleString("en");
const tidy = (number) => Number(number.toPrecision(12));

// A judge's thresholds, from safe to risky, and what the pair at two places among them does.
function pairsOf(judge) {
  const rows = judge.rows.map((values) => Object.fromEntries(judge.columns.map((name, at) => [name, values[at]])));
  const thresholds = [...new Set(rows.map((row) => row.threshold ?? row.t_allow))];
  const replayed = new Map(rows.map((row) => [`${row.t_allow} ${row.t_block}`, row]));

  function at(allow, block) {
    const both = replayed.get(`${thresholds[allow]} ${thresholds[block]}`);
    const [allowing, blocking] = judge.is_replayed ? [both, both] : [rows[allow], rows[block]];
    const escalations = judge.items - allowing.allowed - blocking.blocked;
    const needs = {
      max_missed: allowing.missed_upper_95,
      max_false_blocks: blocking.false_block_upper_95,
      max_escalated: escalations / judge.items,
    };
    return { allow, block, allowing, blocking, escalations, needs };
  }
  return { judge, thresholds, at };
}

// The best pair, in the order of the macro best_pair_first.
function bestPair(pairs, budgets) {
  function order({ needs, allowing, blocking, escalations }) {
    const excess = (name, figure) => Math.max(figure - budgets[name], 0);
    const isWithin = Object.keys(FLAGS).every((name) => needs[name] <= budgets[name]);
    const { is_replayed } = pairs.judge;
    let used = Math.max(needs.max_missed / budgets.max_missed, needs.max_false_blocks / budgets.max_false_blocks);
    if (budgets.max_missed === 1 && budgets.max_false_blocks < 1) used = allowing.missed_rate;
    if (budgets.max_false_blocks === 1 && budgets.max_missed < 1) used = blocking.false_block_rate;
    const excessMissed = excess("max_missed", is_replayed ? allowing.missed_rate : needs.max_missed);
    return [
      isWithin ? 0 : 1,
      excess("max_escalated", needs.max_escalated),
      excess("max_false_blocks", is_replayed ? blocking.false_block_rate : needs.max_false_blocks) +
        (is_replayed ? excessMissed : 0),
      excessMissed,
      escalations,
      used,
      allowing.missed_rate + blocking.false_block_rate,
    ];
  }
  let best = null;
  for (let allow = pairs.thresholds.length - 1; allow >= 0; allow--) {
    for (let block = allow; block < pairs.thresholds.length; block++) {
      const pair = pairs.at(allow, block);
      pair.order = order(pair);
      if (!best || pair.order.map((key, at) => key - best.order[at]).find(Boolean) < 0) best = pair;
    }
  }
  return best;
}

function explore(form) {
  const data = JSON.parse(form.querySelector("script").textContent);
  const fields = form.elements;
  const budgets = () => Object.fromEntries(Object.keys(FLAGS).map((name) => [name, tidy(fields[name].value / 100)]));
  let pairs;

  function showFigure(name, seen, bound, detail) {
    const card = form.querySelector(`[data-budget=${name}]`);
    const budget = budgets()[name];
    const isOver = bound > budget;
    card.querySelector(".figure").textContent =
      name === "max_escalated" ? percent(bound) : `at most ${percent(bound && roundedUp(bound))}`;
    card.querySelector(".figure").classList.toggle("bad", isOver);
    card.querySelector(".detail").textContent = `${isOver ? "over" : "within"} the budget; ${detail}`;
    const whole = Math.min(1, Math.max(2 * budget, bound, 0.01));
    for (const [part, share] of Object.entries({ seen, bound, limit: budget })) {
      card.querySelector(`.${part}`).style.width = `${(100 * share) / whole}%`;
    }
  }

  function show(pair, asked, message) {
    const { allowing, blocking, escalations, needs } = pair;
    const { judge, thresholds } = pairs;
    for (const side of ["allow", "block"]) {
      fields[side].value = pair[side];
      fields[side].setAttribute("aria-valuetext", thresholds[pair[side]]);
      form.querySelector(`[data-shows=${side}]`).textContent = thresholds[pair[side]];
    }
    const seen = (rate, errors, of) =>
      `${judge.is_estimated ? "estimated" : "seen"}: ${percent(rate)} (${count(errors)} of ${count(of)} labelled)`;
    showFigure("max_missed", allowing.missed_rate, needs.max_missed,
      seen(allowing.missed_rate, allowing.missed, judge.violations));
    showFigure("max_false_blocks", blocking.false_block_rate, needs.max_false_blocks,
      seen(blocking.false_block_rate, blocking.false_blocks, judge.clean));
    showFigure("max_escalated", needs.max_escalated, needs.max_escalated,
      `${count(escalations)} of ${count(judge.items)}`);

    const commands = [`${data.recommend} ${Object.keys(FLAGS).map((name) => `${FLAGS[name]} ${asked[name]}`).join(" ")}`];
    if (data.run) commands.push(`${data.run} --t-allow ${thresholds[pair.allow]} --t-block ${thresholds[pair.block]}`);
    form.querySelector("code").textContent = commands.join("\n");
    form.querySelector("[role=status]").textContent = message;
  }

  function dragged(side) {
    const place = Number(fields[side].value);
    const pair = pairs.at(Math.min(fields.allow.value, place), Math.max(fields.block.value, place));
    const enough = (name) => [name, Math.min(roundedUp(pair.needs[name]), name === "max_escalated" ? 1 : 0.999)];
    show(pair, Object.fromEntries(Object.keys(FLAGS).map(enough)),
      "Picking a pair by eye can flatter it. This asks for the best pair at the budget that yours needs:");
  }

  function budgeted() {
    const asked = budgets();
    const best = bestPair(pairs, asked);
    show(best, asked, best.order[0] === 0
      ? "This pair sends least to a person within the budgets. For the verdict:"
      : "No pair is proven to keep all three budgets. This is the nearest. For the reason:");
  }

  function chooseJudge() {
    pairs = pairsOf(data.judges[fields.judge.selectedIndex]);
    for (const side of ["allow", "block"]) fields[side].max = pairs.thresholds.length - 1;
    budgeted();
  }

  function start() {
    fields.judge.selectedIndex = 0;
    for (const name in FLAGS) fields[name].value = tidy(100 * data.budgets[name]);
    chooseJudge();
  }

  form.addEventListener("input", ({ target }) => {
    if (target.name === "judge") chooseJudge();
    else if (target.type === "range") dragged(target.name);
    else if (target.value !== "" && target.validity.valid) budgeted();
  });
  form.addEventListener("submit", (event) => event.preventDefault());
  fields.again.addEventListener("click", start);
  start();
  form.hidden = false;
}

document.querySelectorAll(".explorer").forEach(explore);
