// Several attacks in a row on one unit.

import { call, legion } from "../core.js";
import { EnfiladeError, quoted } from "../errors.js";
import type { Asked } from "../options.js";
import { distribution } from "../results.js";
import type { Distribution, FocusOdds } from "../types.js";
import * as values from "../values.js";
import { rules, legion as vocabulary } from "../vocabulary.json";
import { defeat } from "./answers.js";
import type { Attack } from "./attack.js";
import { poolText } from "./dice-text.js";
import { NamedAttack, readAttack } from "./named.js";

const COUNTS = ["wounds", "minis_lost", "suppression", "wounds_back", "dodges_left", "shields_left"];
const SEEN_FROM_HERE = ["cover", "visible", "smoke", "backup"];

export function focus(scenario: unknown, asked: Asked): FocusOdds {
  const isBest =
    values.word(values.get(asked.given, "order", "given"), "order", ["given", "best"]) === "best";
  const read = readVolleys(values.table(scenario, values.isTable(scenario) ? "" : "scenario"), asked);
  const attackers = read.map(({ name }) => name);
  const attacks = read.map(({ attack }) => attack);
  const [first] = attacks;
  const volleys = read.map(({ volley }) => volley);
  const goal = [asked.play === "quick", asked.atLeast ?? 0, asked.timeout] as const;
  const { atLeast, orders, stages } = call("focus", volleys, first.settings, ...goal, isBest);

  const order = orders[0]?.order ?? [...attacks.keys()];
  const last = stages[stages.length - 1];
  const defeatAt = (ends: typeof last) => defeat(first, spread(ends, "vehicle_damage").pmf);
  return {
    ...Object.fromEntries(COUNTS.map((name) => [name, first.has(name) ? spread(last, name) : null])),
    ...defeatAt(last),
    attackers,
    order,
    steps: stages.map((ends, i) => ({
      attacker: attackers[order[i]],
      mean_wounds: spread(ends, "wounds").mean,
      kill_chance: defeatAt(ends).kill_chance,
    })),
    orders: orders.map((tried) => ({ ...tried, chance: atLeast ? tried.chance : null })),
    scenarios: attacks.map((attack) => attack.scenario()),
    unmodelled: [...new Set(attacks.flatMap(({ about }) => about.unmodelled))],
    provenance: first.provenance(asked.play, atLeast),
  } as FocusOdds;
}

function spread(ends: Record<string, number>[], name: string): Distribution {
  const pmf: number[] = [];
  for (const end of ends) pmf[end[name]] = (pmf[end[name]] ?? 0) + end.chance;
  return distribution(Array.from(pmf, (chance) => chance ?? 0));
}

function readVolleys(
  data: values.Table,
  asked: Asked,
): { name: string; attack: Attack; volley: Uint8Array[] }[] {
  const [listed, defender] = [values.take(data, "attackers"), data.get("defender")];
  if (listed === undefined) throw new EnfiladeError("is missing: list them as [[attackers]]", "attackers");
  if (!defender || (values.isTable(defender) && !values.table(defender, "defender").size)) {
    throw new EnfiladeError("is missing", "defender");
  }
  data.set("rules", values.word(values.get(data, "rules", rules.default), "rules", legion.ruleSets));
  if (!Array.isArray(listed)) throw new EnfiladeError(`must be a list, not ${quoted(listed)}`, "attackers");
  if (listed.length < 1 || listed.length > legion.maxFocused) {
    throw new EnfiladeError(
      `must be between 1 and ${legion.maxFocused} in number, not ${listed.length}`,
      "attackers",
    );
  }
  return Array.from(listed, (entry, index) => {
    try {
      const own = sideTable(entry, "attacker");
      const scenario = oneAttack(data, own);
      if (!values.table(scenario.get("attacker"), "attacker").has("unit")) {
        const attack = readAttack(scenario, asked);
        return { name: poolText(attack.dice), attack, volley: [attack.numbers] };
      }
      const named = new NamedAttack(scenario, asked);
      const attack = named.formed();
      values.strict(asked.strict, attack.about.unmodelled);
      return { name: attack.about.title.split(" against ")[0], attack, volley: named.volley() };
    } catch (error) {
      if (!(error instanceof EnfiladeError)) throw error;
      throw new EnfiladeError(
        error.cause,
        error.field?.replace("attacker", `attackers[${index}]`),
        error.suggestions,
      );
    }
  });
}

/** A side as its table, which a unit's name may stand for. */
function sideTable(side: unknown, field: string): values.Table {
  return values.table(values.isTable(side) ? side : { unit: side }, field);
}

/** The scenario of one attacker, which may have its own conditions, guardian and view of the defender. */
function oneAttack(scenario: values.Table, own: values.Table): values.Table {
  const taken = (keys: string[]) =>
    new Map(keys.filter((key) => own.has(key)).map((key) => [key, values.take(own, key)]));
  const changes = taken(vocabulary.conditions);
  const shared = new Map(scenario);
  if (changes.has("range") || changes.has("melee")) for (const key of ["range", "melee"]) shared.delete(key);
  if (own.has("guardian")) changes.set("guardian", sideTable(values.take(own, "guardian"), "guardian"));
  return values.merged(shared, changes.set("defender", taken(SEEN_FROM_HERE)).set("attacker", own));
}
