// Looks up rows of threshold_curves and threshold_pairs. Every rate and bound is the marts' own, and so is the
// order of the pairs. The load is the items that are neither allowed nor blocked. `shieldmart recommend` gives the verdict.
"use strict";

const roundedUp = (share) => Math.ceil(1000 * share) / 1000;
const percent = (share) => (share === null ? "n/a" : `${(100 * share).toFixed(1)}%`);
const count = (number) => number.toLocaleString("en");
const tidy = (number) => Number(number.toPrecision(12));

// A judge's thresholds from safe to risky, what the pair at two places among them does, and the pairs on offer.
function pairsOf(judge) {
  const rows = judge.rows.map((values) => Object.fromEntries(judge.columns.map((name, at) => [name, values[at]])));
  const thresholds = [...new Set(rows.map((row) => row.threshold ?? row.t_allow))];
  const replayed = new Map(rows.map((row) => [`${row.t_allow} ${row.t_block}`, row]));
  const places = judge.offered.map((pair) => pair.map((threshold) => thresholds.indexOf(threshold)));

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

  // A curve's pairs share the t_block that fits the budget for false blocks, so another budget needs another row.
  function offered(budgets) {
    const fitting = judge.is_replayed ? -1 : rows.findIndex((row) => row.false_block_upper_95 <= budgets.max_false_blocks);
    return places.map(([allow, block]) => at(allow, fitting < 0 ? block : Math.max(allow, fitting)));
  }
  return { judge, thresholds, at, offered };
}

const keeps = (pair, budgets) => Object.keys(budgets).every((name) => pair.needs[name] <= budgets[name]);

// The rows with the least load that keep every budget. If there are none, the first row that keeps the load.
function lookUp(offered, budgets) {
  const leastLoad = (rows) => {
    const least = Math.min(...rows.map((pair) => pair.escalations));
    return rows.filter((pair) => pair.escalations === least);
  };
  const within = offered.filter((pair) => keeps(pair, budgets));
  if (within.length) return leastLoad(within);
  return [offered.find((pair) => pair.needs.max_escalated <= budgets.max_escalated) ?? leastLoad(offered)[0]];
}

function explore(form) {
  const data = JSON.parse(form.querySelector("script").textContent);
  const fields = form.elements;
  const names = Object.keys(data.budgets);
  const budgets = () => Object.fromEntries(names.map((name) => [name, tidy(fields[name].value / 100)]));
  let pairs;
  let dragged; // the pair that the reader chose, which a change of budget leaves alone

  function showFigure(name, seen, bound, detail) {
    const card = form.querySelector(`[data-budget=${name}]`);
    const budget = budgets()[name];
    const isOver = bound > budget;
    const over = name === "max_escalated" ? "Over" : "That bound is over";
    card.querySelector(".figure").textContent =
      name === "max_escalated" ? percent(bound) : `at most ${percent(bound && roundedUp(bound))}`;
    card.querySelector(".figure").classList.toggle("bad", isOver);
    card.querySelector(".detail").textContent = `${isOver ? over : "Within"} the budget. ${detail}`;
    const whole = Math.min(1, Math.max(2 * budget, bound, 0.01));
    for (const [part, share] of Object.entries({ seen, bound, limit: budget })) {
      card.querySelector(`.${part}`).style.width = `${(100 * share) / whole}%`;
    }
  }

  function showPair(pair) {
    const { allowing, blocking, escalations, needs } = pair;
    const { judge, thresholds } = pairs;
    for (const side of ["allow", "block"]) {
      fields[side].value = pair[side];
      fields[side].setAttribute("aria-valuetext", thresholds[pair[side]]);
      form.querySelector(`[data-shows=${side}]`).textContent = thresholds[pair[side]];
    }
    const source = judge.is_replayed ? "In the replay" : "Seen";
    const seen = (rate, errors, of) =>
      judge.is_estimated
        ? `Weighted estimate: ${percent(rate)}. Among the labels: ${count(errors)} of ${count(of)}.`
        : `${source}: ${percent(rate)} (${count(errors)} of ${count(of)}).`;
    showFigure("max_missed", allowing.missed_rate, needs.max_missed,
      seen(allowing.missed_rate, allowing.missed, judge.violations));
    showFigure("max_false_blocks", blocking.false_block_rate, needs.max_false_blocks,
      seen(blocking.false_block_rate, blocking.false_blocks, judge.clean));
    showFigure("max_escalated", needs.max_escalated, needs.max_escalated,
      `${source}: ${count(escalations)} of ${count(judge.items)}.`);
    const run = data.measured.find(([allow, block]) => allow === thresholds[pair.allow] && block === thresholds[pair.block]);
    form.querySelector(".measured").textContent = run?.[2] ?? "";
  }

  // As parts.html does, so that a line breaks between flags.
  function showCommands(pair, asked) {
    const commands = [data.recommend.join(names.map((name) => `${data.flags[name]} ${asked[name]}`).join(" "))];
    if (data.run) {
      const [allow, block] = [pairs.thresholds[pair.allow], pairs.thresholds[pair.block]];
      commands.push("# To try these thresholds in a run:", `${data.run} --t-allow ${allow} --t-block ${block}`);
    }
    const span = (textContent) => Object.assign(document.createElement("span"), { textContent });
    const parts = commands.flatMap((command) => command.split(/ (?=--)/).flatMap((part, at) => [at ? " " : "\n", span(part)]));
    form.querySelector("code").replaceChildren(...parts.slice(1));
  }

  function update() {
    const say = (words) => (form.querySelector("[role=status]").textContent = words);
    const asked = budgets();
    const wrong = names.find((name) => !fields[name].validity.valid);
    form.classList.toggle("unusable", Boolean(wrong));
    fields.fit.hidden = !dragged;
    if (wrong) return say(`Give the budget for ${fields[wrong].dataset.subject} as a percentage ${fields[wrong].dataset.range}.`);

    const found = dragged ? [dragged] : lookUp(pairs.offered(asked), asked);
    const [pair] = found;
    showPair(pair);
    if (dragged) {
      const enough = (name) => [name, Math.min(roundedUp(pair.needs[name]), name === "max_escalated" ? 1 : 0.999)];
      showCommands(pair, Object.fromEntries(names.map(enough)));
      return say("Thresholds that are picked by eye can look better than they are. " +
        "For a verdict at the budget that yours need, run:");
    }
    showCommands(pair, asked);
    if (!keeps(pair, asked)) return say("No thresholds are proven to keep all three budgets. For the reason, run:");
    if (found.length === 1) return say("These thresholds keep all three budgets with the least review. For the verdict, run:");
    const allows = found.map(({ allow }) => pairs.thresholds[allow]);
    say(`Several thresholds keep all three budgets with this little review: from ${Math.min(...allows)} to ` +
      `${Math.max(...allows)} for allowing. For the one with the most room, and the verdict, run:`);
  }

  function fit() {
    dragged = null;
    update();
  }

  function drag(side) {
    const place = Number(fields[side].value);
    dragged = pairs.at(Math.min(fields.allow.value, place), Math.max(fields.block.value, place));
    update();
  }

  function chooseJudge() {
    pairs = pairsOf(data.judges[fields.judge.selectedIndex]);
    for (const side of ["allow", "block"]) fields[side].max = pairs.thresholds.length - 1;
    fit();
  }

  function start() {
    fields.judge.selectedIndex = 0;
    for (const name of names) fields[name].value = tidy(100 * data.budgets[name]);
    chooseJudge();
  }

  form.addEventListener("input", ({ target }) => {
    if (target.name === "judge") chooseJudge();
    else if (target.type === "range") drag(target.name);
    else update();
  });
  form.addEventListener("submit", (event) => event.preventDefault());
  fields.fit.addEventListener("click", fit);
  fields.again.addEventListener("click", start);
  start();
  form.hidden = false;
}

document.querySelectorAll(".explorer").forEach(explore);
