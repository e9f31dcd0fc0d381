// Hell Dorado's special abilities, as people write them.

import { EnfiladeError, quoted } from "../errors.js";
import { closeMatches } from "../likeness.js";
import * as values from "../values.js";
import { limits, helldorado as vocabulary } from "../vocabulary.json";
import { isDash } from "./stats.js";

export type Abilities = Record<string, number | boolean | string>;

export const KNOWN: string[] = [...vocabulary.withX, ...vocabulary.withFaction, ...vocabulary.plain];
const english = (written: string) => values.lookUp(vocabulary.abilityOf, written) ?? written;

/** Our name for a folded ability. One that we do not know keeps its own, unless it looks like a slip. */
export function canonical(written: string, field: string, declared: string[] = []): string {
  const name = english(written);
  if (KNOWN.includes(name) || declared.includes(name)) return name;
  const close = closeMatches(
    name.slice(0, 80),
    [...KNOWN, ...Object.keys(vocabulary.abilityOf), ...declared],
    0.85,
  );
  if (!close.length && name && name.length <= 80) return name;
  const meant = new Set(close.map(english));
  throw new EnfiladeError(`${quoted(written)} is not a known ability`, values.path(field, written), meant);
}

/** Abilities from a table, or as a card prints them: "Frightening, Bloodthirsty 2, Rancor (Demons)". */
export function readAbilities(value: unknown, field: string, declared: string[]): Abilities {
  const given = typeof value === "string" ? value.split(/[,;|\n]/).filter((text) => text.trim()) : value;
  if (typeof given === "object" && Object.keys(given ?? {}).length > limits.ABILITIES) {
    throw new EnfiladeError(`has more than ${limits.ABILITIES} entries`, field);
  }
  const pairs = Array.isArray(given)
    ? given.filter((text) => !isDash(text)).map((text) => printed(text, field))
    : values.table(given, field);
  const found = new Map<string, Abilities[string]>();
  for (const [written, x] of pairs) {
    const name = canonical(written, field, declared);
    if (found.has(name)) throw new EnfiladeError("is given twice", values.path(field, name));
    found.set(name, readX(name, x, values.path(field, name)));
  }
  return Object.fromEntries([...found].filter(([, x]) => x));
}

function printed(text: unknown, field: string): [string, unknown] {
  if (typeof text !== "string")
    throw new EnfiladeError(`must list abilities by name, not ${quoted(text)}`, field);
  const written = values.fold(text);
  const [first, ...rest] = written.split("_");
  if (rest.length && vocabulary.withFaction.includes(english(first))) return [first, rest.join("_")];
  const numbered = /^(.+)_(\d+)$/.exec(written);
  return numbered ? [numbered[1], numbered[2]] : [written, true];
}

function readX(name: string, x: unknown, field: string): Abilities[string] {
  if (x === false) return false;
  if (vocabulary.plain.includes(name)) return values.flag(x, field);
  if (x === true) {
    if (name === "rancor")
      throw new EnfiladeError('needs the faction that it resents, as in rancor = "demons"', field);
    // Bloodthirsty's X matters only for moving.
    if (!vocabulary.withX.includes(name) || name === "bloodthirsty") return true;
    throw new EnfiladeError(`needs its number, as in ${name} = 1`, field);
  }
  if (!vocabulary.withFaction.includes(name)) return values.whole(x, field, 0, limits.ABILITIES);
  const faction = typeof x === "string" && values.lookUp(vocabulary.factionOf, values.fold(x));
  return faction || values.word(x, field, vocabulary.factions);
}
