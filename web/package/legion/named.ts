// Attacks whose sides may be cards. Their names are found here, and the core forms the pool.

import { builtIn, type CardSet } from "../cards/card-set.js";
import { type Card, Names } from "../cards/names.js";
import * as notation from "../cards/notation.js";
import { call, type Fielded, legion } from "../core.js";
import { EnfiladeError } from "../errors.js";
import type { Asked } from "../options.js";
import * as values from "../values.js";
import { limits, legion as vocabulary } from "../vocabulary.json";
import { Attack, readKeys } from "./attack.js";
import { readSwitches, SIDES } from "./keywords.js";

type Keys = Record<string, unknown>;

/** A scenario in dice and keywords, or with units by name, whose `rules` have been read. */
export function readAttack(data: values.Table, asked: Asked): Attack {
  if (data.has("range")) checkRange(data);
  const isNamed =
    data.has("range") || SIDES.some((side) => values.table(values.get(data, side, {}), side).has("unit"));
  const attack = isNamed ? new NamedAttack(data, asked).formed() : Attack.read(data);
  values.strict(asked.strict, attack.about.unmodelled);
  return attack;
}

export class NamedAttack {
  private readonly rules: string;
  private readonly cards: CardSet;
  private readonly units: (Fielded | null)[];
  private readonly keys: Keys;
  private readonly leftOut: string[];

  constructor(
    data: values.Table,
    private readonly asked: Asked,
  ) {
    const tables = SIDES.map((side) => values.table(values.get(data, side, {}), side));
    this.rules = data.get("rules") as string;
    this.cards = asked.cards ?? builtIn(this.rules);
    this.units = SIDES.map((side, i) => takeUnit(tables[i], side, this.cards));
    const picked = this.units[0] && (values.take(tables[0], "weapons") ?? null);
    [this.keys, this.leftOut] = plainKeys(data, tables, this.units[0] !== null);
    if (picked !== null)
      this.keys["attacker.weapons"] = readPicks(picked, call("weaponsOnOffer", this.units, this.keys));
  }

  formed(): Attack {
    const formed = call("formAttack", this.units, this.keys, this.asked.timeout);
    const [attacker, defender] = this.units.map((unit, i) =>
      unit ? this.cards.label(unit) : `the ${SIDES[i]}`,
    );
    const faults = new Set(this.units.flatMap((unit) => (unit ? call("overfilled", unit) : [])));
    return new Attack(this.rules, readSwitches(this.rules, this.keys.switches), formed.numbers, {
      title: `${attacker} against ${defender}${formed.where}`,
      pool: formed.pool,
      notes: [...formed.notes, ...faults, ...formed.account],
      unmodelled: [...formed.unmodelled, ...this.leftOut],
      cards: this.cards.hash,
    });
  }

  /** The attack's numbers after 0, 1, 2... wounds have been dealt. */
  volley(): Uint8Array[] {
    return call("formVolley", this.units, this.keys, this.asked.timeout, limits.FOCUSED_WOUNDS);
  }
}

/** The unit that a side's table names, if it names one. Those keys leave the table. */
function takeUnit(table: values.Table, side: string, cards: CardSet): Fielded | null {
  if (table.has("unit")) {
    return cards.field(
      values.take(table, "unit"),
      values.take(table, "upgrades", []),
      values.take(table, "faction"),
      side,
    );
  }
  if (table.has("upgrades")) throw new EnfiladeError("is missing, though upgrades are given", `${side}.unit`);
  return null;
}

function checkRange(data: values.Table): void {
  const band =
    values.flag(values.get(data, "melee", false), "melee") && readCondition("range", data.get("range"));
  if (band)
    throw new EnfiladeError(
      `an attack cannot be both in melee and at range ${band}: give one of them`,
      "range",
    );
}

function readCondition(key: string, value: unknown): unknown {
  const folded = typeof value === "string" ? values.fold(value) : "";
  if (key === "range")
    return folded === "melee" ? 0 : value === null ? null : values.whole(value, key, 0, limits.CARD_NUMBER);
  if (key === "pips") return values.whole(value, key, 1, 4);
  if (key.endsWith("arc"))
    return values.word(values.lookUp(vocabulary.otherArcs, folded) ?? value, key, ["front", "sides", "rear"]);
  return values.flag(value, key);
}

/** The dotted keys that the core reads, and the real keywords among them that no attack takes. */
function plainKeys(data: values.Table, tables: values.Table[], isNamed: boolean): [Keys, string[]] {
  const rules = data.get("rules") as string;
  const keys: Keys = { rules };
  const rest: values.Table = new Map();
  for (const [key, value] of data) {
    if (vocabulary.conditions.includes(key)) keys[key] = readCondition(key, value);
    else if (key === "switches") keys[key] = readSwitches(rules, value);
    else if (key !== "rules" && !SIDES.includes(key)) rest.set(key, value);
  }
  if (keys.melee) keys.range = null;
  const minis = isNamed ? (values.take(tables[0], "minis") ?? null) : null;
  if (minis !== null) keys["attacker.minis"] = values.whole(minis, "attacker.minis", -9999, 9999);
  if (tables[0].has("dice")) for (const colour of legion.colours) keys[`attacker.dice.${colour}`] = 0;
  const [given, leftOut] = readKeys(
    new Map([...rest, ...SIDES.map((side, i) => [side, tables[i]] as const)]),
  );
  for (const [path, number] of given) keys[path] = number === legion.allHits ? "all" : number;
  return [keys, leftOut];
}

/** The weapons that the user named, each perhaps with a count: "DLT-19", "3 x E-11" or {"E-11": 3}. */
function readPicks(picked: unknown, weapons: { name: string; card: string; usable: boolean }[]): object[] {
  const field = "attacker.weapons";
  const counting = ([name, n]: [string, unknown]) =>
    `${values.whole(n, field, 1, limits.CARD_NUMBER)} x ${notation.text(name, field)}`;
  const listed = values.isTable(picked) ? Object.entries(picked).map(counting) : picked;
  // A weapon answers to its card's name too, so each is dressed as a card for the search.
  const standIns = weapons.map(
    ({ name, card }, place): Card => ({ id: `${place}`, name, aliases: card ? [card] : [] }),
  );
  const names = new Names("weapon", standIns);
  const picks = new Map<number, number | null>();
  for (const entry of notation.items(listed, field, /[,;+]/)) {
    const counted = /^([1-9]\d?) ?[x×] (.+)$/.exec(notation.text(entry, field));
    const found = names.one(counted?.[2] ?? entry, ({ id }) => weapons[Number(id)].usable, field);
    picks.set(Number(found.id), counted && Number(counted[1]));
  }
  return [...picks].map(([number, minis]) => ({ number, minis }));
}
