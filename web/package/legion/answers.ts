// The exact odds of an attack, and its rolls in the same shape.

import { call, legion, type Run } from "../core.js";
import type { Asked } from "../options.js";
import { atLeast, distribution, histogram, seeded, withColumns } from "../results.js";
import type { AttackOdds, AttackRolls, Dice, Distribution } from "../types.js";
import { lookUp, zip } from "../values.js";
import { legion as vocabulary } from "../vocabulary.json";
import { type Attack, wanted } from "./attack.js";

/** The kill chance and the vehicle's outcomes, from the chances of the numbered kinds of damage. */
export function defeat(attack: Attack, pmf: number[]) {
  const chances = Object.fromEntries(legion.damage.map((name, n) => [name, pmf[n] ?? 0]));
  return {
    kill_chance: pmf.length && attack.has("minis_lost") ? chances.destroyed : null,
    vehicle_damage: pmf.length && attack.has("vehicle_damage") ? chances : null,
  };
}

/** Every result that the attack has. The last of the core's is the vehicle's damage. */
function results<Count extends { pmf: number[] }>(attack: Attack, counts: Count[]) {
  const named: Record<string, unknown> = {};
  for (const [i, name] of legion.results.slice(0, -1).entries())
    named[name] = attack.has(name) ? counts[i] : null;
  return Object.assign(named, defeat(attack, counts[counts.length - 1].pmf));
}

export function odds(attack: Attack, asked: Asked): AttackOdds {
  const solved = call("attackOdds", ...attack.played(asked));
  const counts = solved.pmfs.map(distribution);
  const removed: Record<string, number> = {};
  for (const [i, step] of legion.steps.entries()) {
    const name = lookUp(vocabulary.removedBy, step) ?? step;
    if (solved.removed[i]) removed[name] = (removed[name] ?? 0) + solved.removed[i];
  }
  const tokens: Record<string, Distribution> = {};
  const chance = solved.tokenChance;
  for (const [name, amount] of Object.entries(solved.tokens)) {
    if (amount)
      tokens[name] = distribution(chance ? [1 - chance, ...Array(amount - 1).fill(0), chance] : [1]);
  }
  const goal = wanted(asked);
  const more = {
    tokens,
    dice: zip(legion.colours, solved.dice) as Dice,
    removed,
    at_least: goal || null,
    chance: goal ? atLeast(counts[0], goal) : null,
  };
  return Object.assign(results(attack, counts), more, attack.report(asked)) as unknown as AttackOdds;
}

export function roll(attack: Attack, asked: Asked, ...[seed, start, rolls]: Run): AttackRolls {
  const columns = call("rollAttacks", ...attack.played(asked), seed, start, rolls);
  const known = Object.entries(zip(legion.results, columns)).filter(([name]) => attack.has(name));
  const summary = {
    rolls,
    ...results(attack, columns.map(histogram)),
    ...attack.report(asked, seeded(seed, start)),
  };
  return withColumns(summary, Object.fromEntries(known));
}
