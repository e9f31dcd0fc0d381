// Reads a Hell Dorado scenario into its complete form, and into the scene that the core takes.

import { hellDorado } from "../core.js";
import { EnfiladeError, quoted, unknown } from "../errors.js";
import type { ExchangeScenario, Fighter } from "../types.js";
import * as values from "../values.js";
import { limits, helldorado as vocabulary } from "../vocabulary.json";
import { type Abilities, canonical, KNOWN, readAbilities } from "./abilities.js";
import * as stats from "./stats.js";

const RULES = "helldorado-1635";
const ROLES = ["attacker", "defender"];
const KEYS = [...vocabulary.fighterKeys, "unit"];
const STATS = ["unit", "cbt", "tir", "defense", "life", "damage", "shot_damage"];

export interface Exchange {
  scenario: Required<ExchangeScenario>;
  scene: object;
  /** The attacker's, the defender's and then the bystanders'. */
  names: string[];
  unmodelled: string[];
}

export function readExchange(given: values.Table, strict: boolean): Exchange {
  values.onlyKeys(given, ["rules", "shot", ...ROLES, "bystanders", "switches", "effects"], "");
  values.word(given.get("rules") ?? RULES, "rules", [RULES]);
  const switches = readSwitches(values.get(given, "switches", {}));
  const effects = readEffects(values.get(given, "effects", {}));
  const declared = Object.keys(effects);
  const shot = values.flag(values.get(given, "shot", false), "shot");
  let hasStats = false;
  const [attacker, defender] = ROLES.map((role) => {
    if (!given.has(role)) throw new EnfiladeError("is missing", role);
    const keys = stats.readKeys(given.get(role), KEYS, role);
    hasStats ||= STATS.some((key) => keys.has(key));
    return readFighter(keys, role, declared);
  });
  const bystanders = readBystanders(values.get(given, "bystanders", []), declared);
  const held = [attacker, defender, ...bystanders].flatMap(({ abilities }) =>
    Object.keys(abilities as Abilities),
  );
  const unmodelled = [...new Set(held)]
    .filter((name) => !KNOWN.includes(name) && !declared.includes(name))
    .sort();
  values.strict(strict, unmodelled);
  if (!hasStats) {
    const cause =
      'neither fighter has any stats: give `cbt`, `defense` and `damage`, or a profile as unit = "NAME"';
    throw new EnfiladeError(cause, "attacker");
  }
  const scenario = { rules: RULES, shot, attacker, defender, bystanders, switches, effects } as const;
  const names = [
    attacker.name ?? "Attacker",
    defender.name ?? "Defender",
    ...bystanders.map(({ name }, index) => name ?? `Bystander ${index + 1}`),
  ];
  const forCore = (fighter: Fighter) => inScene(fighter, scenario);
  const scene = {
    shot,
    switches,
    fighters: [attacker, defender].map(forCore),
    bystanders: bystanders.map(forCore),
  };
  return { scenario, scene, names, unmodelled };
}

/** A scenario may hold the switches of battles and companies too, which are checked and then left. */
function readSwitches(given: unknown): Record<string, number | boolean> {
  const ofCompanies = Object.entries(vocabulary.companySwitches).map(([name, [, least, most]]) => ({
    name,
    least,
    most,
  }));
  const known = [...hellDorado.switches, ...hellDorado.battleSwitches, ...ofCompanies];
  const changed = new Map<string, number | boolean>();
  for (const [name, value] of values.table(given, "switches")) {
    const [field, row] = [`switches.${name}`, known.find((one) => one.name === name)];
    if (!row)
      throw unknown(
        "switch",
        name,
        known.map((one) => one.name),
        field,
      );
    changed.set(
      name,
      row.most === 1 ? values.flag(value, field) : values.whole(value, field, row.least, row.most),
    );
  }
  return Object.fromEntries(
    hellDorado.switches.map(({ name, usual, most }) => [
      name,
      changed.get(name) ?? (most === 1 ? usual > 0 : usual),
    ]),
  );
}

function readEffects(given: unknown): Record<string, Record<string, number>> {
  const effects = values.table(given, "effects");
  if (effects.size > limits.EFFECTS)
    throw new EnfiladeError(`has more than ${limits.EFFECTS} entries`, "effects");
  const read = [...effects].map(([name, value]) => {
    const keys = stats.readKeys(value, vocabulary.changeable, `effects.${name}`);
    const changes = vocabulary.changeable.map((stat) =>
      values.whole(keys.get(stat) ?? 0, `effects.${name}.${stat}`, -20, 20),
    );
    return [canonical(name, "effects"), values.zip(vocabulary.changeable, changes)];
  });
  return Object.fromEntries(read);
}

function readBystanders(listed: unknown, declared: string[]): Fighter[] {
  if (!Array.isArray(listed)) {
    throw new EnfiladeError(
      `must be a list of fighters, written [[bystanders]], not ${quoted(listed)}`,
      "bystanders",
    );
  }
  if (listed.length > hellDorado.maxBystanders) {
    throw new EnfiladeError(
      `must be at most ${hellDorado.maxBystanders} fighters, not ${listed.length}`,
      "bystanders",
    );
  }
  return Array.from(listed, (entry, index) => {
    const field = `bystanders[${index}]`;
    const keys = stats.readKeys(entry, [...KEYS, "side"], field);
    const side = values.word(keys.get("side") ?? "defender", `${field}.side`, ROLES);
    return { ...readFighter(keys, field, declared), side };
  });
}

/** The keys of a built-in profile by its name, or of one that is written out. */
function findProfile(name: unknown, field: string): values.Table {
  if (values.isTable(name)) {
    const keys = stats.readKeys(name, [...vocabulary.fighterKeys, ...vocabulary.profileKeys], field);
    return new Map([...keys].filter(([key]) => vocabulary.fighterKeys.includes(key)));
  }
  if (typeof name !== "string") {
    throw new EnfiladeError(`must be a profile's name, a file or a dict, not ${quoted(name)}`, field);
  }
  const names = vocabulary.profiles.map((one) => one.name);
  const found = namesLike(name, names);
  if (found.length === 0) throw unknown("profile", name, names, field);
  if (found.length > 1) {
    throw new EnfiladeError(
      `${quoted(name)} could be any of ${found.length} profiles`,
      field,
      found.slice(0, 6),
    );
  }
  return stats.readKeys(vocabulary.profiles[names.indexOf(found[0])], KEYS, field);
}

/** The name that the text is, or else those that have each of its words, whole or as a start. */
function namesLike(text: string, names: string[]): string[] {
  const key = values.fold(text.slice(0, limits.NAME));
  const exact = names.filter((name) => values.fold(name) === key);
  const words = key.split("_").filter(Boolean);
  if (exact.length || !words.length) return exact;
  return names.filter((name) => words.every((word) => `_${values.fold(name)}`.includes(`_${word}`)));
}

export function exampleProfiles(): Fighter[] {
  return vocabulary.profiles.map((profile) => readFighter(stats.readKeys(profile, KEYS, ""), "", []));
}

function readFighter(own: values.Table, field: string, declared: string[]): Fighter {
  const profile = own.has("unit") ? findProfile(own.get("unit"), `${field}.unit`) : new Map();
  const given = new Map([...profile, ...own]);
  const optional = <Value>(key: string, read: (value: unknown) => Value) =>
    given.has(key) ? read(given.get(key)) : null;
  const fighter: Fighter = { name: optional("name", (name) => values.name(name, `${field}.name`)) };
  for (const key of ["cbt", "tir"]) {
    fighter[key] = stats.isDash(given.get(key))
      ? stats.DASH
      : stats.number(given.get(key) ?? 0, key, field, 0);
  }
  for (const key of ["defense", "life"])
    fighter[key] = optional(key, (value) => stats.number(value, key, field, 1));
  for (const key of ["damage", "shot_damage"])
    fighter[key] = optional(key, (value) => stats.damage(value, `${field}.${key}`));
  for (const key of vocabulary.counts) fighter[key] = stats.number(given.get(key) ?? 0, key, field);
  if ((fighter.wounds_taken as number) >= (fighter.life ?? 1)) {
    throw new EnfiladeError("must be below life", `${field}.wounds_taken`);
  }
  const [hits, turns] = stats.curse(given.get("cursed") ?? 0, `${field}.cursed`);
  fighter.cursed = turns ? `${hits}/${turns}` : hits;
  fighter.charge = values.flag(given.get("charge") ?? false, `${field}.charge`);
  fighter.modifier = stats.number(given.get("modifier") ?? 0, "modifier", field);
  fighter.abilities = {
    ...readAbilities(profile.get("abilities") ?? {}, `${field}.unit.abilities`, declared),
    ...readAbilities(own.get("abilities") ?? {}, `${field}.abilities`, declared),
  };
  return fighter;
}

function inScene(fighter: Fighter, { shot, effects }: Required<ExchangeScenario>): object {
  const held = fighter.abilities as Abilities;
  const active = Object.keys(held).flatMap((name) => [name, values.lookUp(vocabulary.grants, name)]);
  const [cursed, cursed_turns] = stats.curse(fighter.cursed, "cursed");
  const given: Record<string, unknown> = { ...fighter, cursed, cursed_turns };
  for (const [name, x] of Object.entries(held)) given[`abilities.${name}`] = x;
  const number = (name: string) => (given[name] === stats.DASH ? hellDorado.dash : Number(given[name] ?? 0));
  return {
    numbers: Object.fromEntries(hellDorado.numbers.map(({ name }) => [name, number(name)])),
    damage: (shot && fighter.shot_damage) || fighter.damage,
    effects: Object.entries(effects).flatMap(([name, changes]) => (active.includes(name) ? [changes] : [])),
    withDefender: fighter.side === "defender",
  };
}
