// One Legion attack, checked and ready for the core.

import { call, legion, type Played } from "../core.js";
import { EnfiladeError } from "../errors.js";
import type { Asked } from "../options.js";
import { provenance } from "../results.js";
import type { AttackReport, AttackScenario, Provenance } from "../types.js";
import * as values from "../values.js";
import { field, fields, flatten, keywordWithoutRow, readSwitches } from "./keywords.js";

/** How an attack was formed from cards. */
export interface About {
  title: string;
  pool: string[];
  notes: string[];
  unmodelled: string[];
  cards: string | null;
}

export class Attack {
  constructor(
    readonly rules: string,
    readonly switches: Readonly<Record<string, boolean>>,
    readonly numbers: Uint8Array,
    readonly about: About,
  ) {}

  /** From a scenario in dice and keywords, whose `rules` have been read. */
  static read(scenario: values.Table): Attack {
    const data = new Map(scenario);
    const rules = values.take(data, "rules") as string;
    const switches = readSwitches(rules, values.take(data, "switches"));
    const [given, unmodelled] = readKeys(data);
    const numbers = call("checkAttack", withDefaults(given));
    return new Attack(rules, switches, numbers, { title: "", pool: [], notes: [], unmodelled, cards: null });
  }

  get settings(): Uint8Array {
    return new Uint8Array(Object.values(this.switches).map(Number));
  }

  /** The count of each colour that is thrown. */
  get dice(): number[] {
    return call("attackDice", this.numbers, this.settings);
  }

  number(path: string): number {
    return this.numbers[field(path).index];
  }

  /** Whether the scenario says enough for this result to mean something. */
  has(result: string): boolean {
    if (result === "minis_lost") return this.number("defender.minis") > 0;
    return result !== "vehicle_damage" || this.number("defender.resilience") > 0;
  }

  played(asked: Asked): Played {
    return [this.numbers, this.settings, asked.play === "quick", wanted(asked), asked.timeout];
  }

  /** The scenario in dice and keywords, without its defaults. */
  scenario(): AttackScenario {
    const scenario: Record<string, unknown> = { rules: this.rules, attacker: {}, defender: {} };
    const health = this.number("defender.health");
    for (const one of fields().values()) {
      const number = this.numbers[one.index];
      if (number === (one.key === "courage" ? 1 : one.key === "last_health" ? health : 0)) continue;
      let table = scenario;
      for (const name of one.tables) {
        table[name] ??= {};
        table = table[name] as Record<string, unknown>;
      }
      table[one.key] = one.write(number);
    }
    const preset = readSwitches(this.rules, null);
    const changed =
      this.switches === preset
        ? []
        : Object.entries(this.switches).filter(([name, on]) => on !== preset[name]);
    if (changed.length) scenario.switches = Object.fromEntries(changed);
    return scenario;
  }

  provenance(play: string, atLeast: number, facts: object = {}): Provenance {
    return provenance(this.rules, this.switches, {
      play,
      at_least: atLeast || null,
      cards: this.about.cards,
      ...facts,
    });
  }

  /** What every result ends with. */
  report(asked: Asked, facts?: object): AttackReport {
    const { title, pool, notes, unmodelled } = this.about;
    const made = this.provenance(asked.play, wanted(asked), facts);
    return { title, pool, notes, unmodelled, scenario: this.scenario(), provenance: made };
  }
}

/** The wounds to aim for, as the core takes them. */
export function wanted(asked: Asked): number {
  return Math.min(asked.atLeast ?? 0, legion.allHits);
}

/** The number for each row of the keyword table that is given, and the real keywords that have no row. */
export function readKeys(data: values.Table): [Map<string, number>, string[]] {
  const given = new Map<string, number>();
  const leftOut: string[] = [];
  flatten(data, (path, value) => {
    if (given.has(path)) throw new EnfiladeError("is given twice, under two names", path);
    if (fields().has(path)) given.set(path, field(path).read(value));
    else leftOut.push(keywordWithoutRow(path));
  });
  return [given, leftOut];
}

/** A byte for every row. */
function withDefaults(given: Map<string, number>): Uint8Array {
  for (const path of ["defender.minis", "defender.health"]) {
    if (given.get(path) === 0) throw new EnfiladeError("must be at least 1, or left out", path);
  }
  given.set("defender.courage", given.get("defender.courage") ?? 1);
  given.set(
    "defender.shields",
    given.get("defender.shields") ?? given.get("defender.keywords.shielded") ?? 0,
  );
  given.delete("defender.keywords.shielded");
  if (given.has("defender.resilience")) {
    const { vehicle } = field("defender.type").words;
    if ((given.get("defender.type") ?? vehicle) !== vehicle) {
      throw new EnfiladeError("only a vehicle has a resilience", "defender.resilience");
    }
    given.set("defender.type", vehicle);
  }
  const numbers = new Uint8Array(fields().size);
  for (const [path, number] of given) numbers[field(path).index] = number;
  return numbers;
}
