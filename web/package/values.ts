// Checks on single values, shared by every reader. Each refusal names its field.

import { EnfiladeError, quoted, unknown } from "./errors.js";
import { limits } from "./vocabulary.json";

/** A table of a scenario, with its keys folded. */
export type Table = Map<string, unknown>;

/** A key or a word as we spell it: "Immune: Pierce" and " immune-pierce " are "immune_pierce". */
export function fold(name: string): string {
  if (/^[a-z\d]+(_[a-z\d]+)*$/.test(name)) return name;
  const bare = name
    .normalize("NFKD")
    .toLowerCase()
    .replaceAll("ß", "ss")
    .replace(/[\p{M}'’]/gu, "");
  return bare.match(/[\p{L}\p{N}]+/gu)?.join("_") ?? "";
}

/** A whole number in a range, however it was written: 3, " 3 " or 3n. */
export function whole(value: unknown, field: string, least: number, most: number): number {
  const isUsual = typeof value === "number" && Number.isInteger(value) && value >= least && value <= most;
  return isUsual ? value : Number(large(value, field, BigInt(least), BigInt(most)));
}

/** The same, where a double may not hold it. */
export function large(value: unknown, field: string, least: bigint, most: bigint): bigint {
  const isDigits = typeof value === "string" && /^\s*[+-]?\d{1,4000}\s*$/.test(value);
  if (!isDigits && !Number.isInteger(value) && typeof value !== "bigint") {
    throw new EnfiladeError(`must be a whole number, not ${quoted(value)}`, field);
  }
  const number = BigInt(value as string | number | bigint);
  if (number < least || number > most) {
    throw new EnfiladeError(`must be between ${least} and ${most}, not ${quoted(number)}`, field);
  }
  return number;
}

/** True or false, which may also be written 1, 0, "yes" or "no". */
export function flag(value: unknown, field: string): boolean {
  const said = typeof value === "string" ? fold(value.slice(0, limits.NAME)) : value;
  if ([true, 1, "true", "yes", "1"].includes(said as string)) return true;
  if ([false, 0, "false", "no", "0"].includes(said as string)) return false;
  throw new EnfiladeError(`must be true or false, not ${quoted(value)}`, field);
}

/** The one of `choices` that the value spells, in any letter case. */
export function word<Word extends string>(value: unknown, field: string, choices: readonly Word[]): Word {
  if (choices.includes(value as Word)) return value as Word;
  const folded = typeof value === "string" ? fold(value.slice(0, limits.NAME)) : null;
  const found = choices.find((choice) => fold(choice) === folded);
  if (found === undefined) throw unknown("choice", value, choices, field);
  return found;
}

/** A name that a user gave, on one line. */
export function name(value: unknown, field: string): string {
  if (typeof value !== "string" || !value.trim() || value.length > limits.NAME) {
    throw new EnfiladeError(`must be text of 1 to ${limits.NAME} characters, not ${quoted(value)}`, field);
  }
  return value.replace(/[\p{C}\p{Z}]+/gu, " ").trim();
}

export function isTable(value: unknown): value is object {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** An object or a Map with its keys folded. A key whose value is undefined counts as left out. */
export function table(value: unknown, field: string): Table {
  if (!isTable(value))
    throw new EnfiladeError(`must be a table of keys and values, not ${quoted(value)}`, field);
  const folded: Table = new Map();
  for (const [written, item] of value instanceof Map ? value : Object.entries(value)) {
    if (written.length > limits.NAME || folded.size === limits.KEYS) {
      const cause = `is past the limit of ${grouped(limits.KEYS)} keys of ${limits.NAME} characters`;
      throw new EnfiladeError(`${quoted(written)} ${cause}`, field || "top level");
    }
    const key = fold(written);
    if (folded.has(key)) throw new EnfiladeError("is given twice", path(field, key));
    if (item !== undefined) folded.set(key, item);
  }
  return folded;
}

/** A key's value, which may be null, or `otherwise` if the table lacks the key. */
export function get(from: Table, key: string, otherwise?: unknown): unknown {
  return from.has(key) ? from.get(key) : otherwise;
}

/** The same, removing the key. */
export function take(from: Table, key: string, otherwise?: unknown): unknown {
  const value = get(from, key, otherwise);
  from.delete(key);
  return value;
}

/** One table laid over another, at every level that both have. */
export function merged(under: object, over: object, field = ""): Table {
  const both = table(under, field);
  for (const [key, value] of table(over, field)) {
    const below = both.get(key);
    both.set(key, isTable(below) && isTable(value) ? merged(below, value, path(field, key)) : value);
  }
  return both;
}

/** Refuses the first key of a table that is not among `known`. */
export function onlyKeys(given: Table, known: readonly string[], field: string): void {
  for (const key of given.keys()) {
    if (!known.includes(key)) throw unknown("key", key, known, path(field, key));
  }
}

/** Refuses what is not modelled, if the caller asked for that. */
export function strict(isStrict: boolean, unmodelled: readonly string[]): void {
  if (!isStrict || !unmodelled.length) return;
  throw new EnfiladeError(
    `these could change the result, and are not modelled: ${unmodelled.join(", ")}`,
    "strict",
  );
}

export function path(field: string, key: string): string {
  return field ? `${field}.${key}` : key;
}

/** What a fixed table has for a user's key, which may well be "constructor". */
export function lookUp<Value>(fixed: Record<string, Value>, key: string): Value | undefined {
  return Object.hasOwn(fixed, key) ? fixed[key] : undefined;
}

export function zip<Value>(keys: readonly string[], values: ArrayLike<Value>): Record<string, Value> {
  return Object.fromEntries(keys.map((key, index) => [key, values[index]]));
}

export function counted(count: number, noun: string): string {
  return `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
}

export function grouped(count: number): string {
  return `${count}`.replace(/\B(?=(\d{3})+$)/g, ",");
}
