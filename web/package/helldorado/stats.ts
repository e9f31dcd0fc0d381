// The stats on a Hell Dorado card, in French or English, as scenarios write them.

import { hellDorado } from "../core.js";
import { EnfiladeError, unknown } from "../errors.js";
import type { Setting } from "../types.js";
import * as values from "../values.js";
import { helldorado as vocabulary } from "../vocabulary.json";

export const DASH = "-";

/** A table under our own names for its keys. A key whose value is null counts as left out. */
export function readKeys(given: unknown, known: readonly string[], field: string): values.Table {
  const found: values.Table = new Map();
  for (const [written, value] of values.table(given, field)) {
    const key = known.includes(written) ? written : (values.lookUp(vocabulary.keyOf, written) ?? written);
    if (!known.includes(key)) {
      const others = Object.entries(vocabulary.keyOf).flatMap(([other, meant]) =>
        known.includes(meant) ? [other] : [],
      );
      throw unknown("key", written, [...known, ...others], values.path(field, written));
    }
    if (found.has(key)) throw new EnfiladeError("is given twice, under two names", values.path(field, key));
    found.set(key, value);
  }
  return new Map([...found].filter(([, value]) => value !== null));
}

function rangeOf(key: string): Setting {
  return hellDorado.numbers.find(({ name }) => name === key) as Setting;
}

/** A number in the core's range for that key. */
export function number(value: unknown, key: string, field: string, least?: number): number {
  return values.whole(value, values.path(field, key), least ?? rangeOf(key).least, rangeOf(key).most);
}

export function isDash(value: unknown): boolean {
  return typeof value === "string" && /^\s*[-–—−]\s*$/.test(value);
}

/** The damage for 1 to 5 hits: a list, or text such as "2/3/5/7/9". */
export function damage(value: unknown, field: string): number[] {
  const entries = typeof value === "string" ? value.slice(0, 200).match(/[^\s/,;|]+/g) : value;
  if (!Array.isArray(entries) || entries.length !== hellDorado.maxDice) {
    throw new EnfiladeError(
      "must be five numbers, the damage for 1 to 5 hits, such as [2, 3, 5, 7, 9]",
      field,
    );
  }
  return Array.from(entries, (entry) => values.whole(entry, field, 0, hellDorado.maxDamage));
}

/** Cursed x or "x/y", as the hits to reroll and the turns left. With no turns given, they are 0. */
export function curse(value: unknown, field: string): [hits: number, turns: number] {
  const [written, ...rest] = typeof value === "string" ? value.split("/") : [value];
  const hits = values.whole(written, field, 0, rangeOf("cursed").most);
  const turns = rest.length ? values.whole(rest.join("/"), field, 1, rangeOf("cursed_turns").most) : 0;
  return [hits, hits && turns];
}
