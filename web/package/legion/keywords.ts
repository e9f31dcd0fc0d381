// How a scenario's values are read against the core's keyword table and switches.

import { legion } from "../core.js";
import { EnfiladeError, unknown } from "../errors.js";
import type { Keyword } from "../types.js";
import * as values from "../values.js";
import { legion as vocabulary } from "../vocabulary.json";
import { readPool } from "./dice-text.js";

/** One row of the table. `words` are the texts that stand for its numbers. */
export class Field {
  readonly words: Record<string, number> = {};
  readonly tables: string[];
  readonly key: string;

  constructor(
    readonly row: Keyword,
    readonly index: number,
  ) {
    this.tables = row.path.split(".");
    this.key = this.tables.pop() ?? "";
    if (row.kind === "choice")
      this.words = Object.fromEntries(row.help.split(" ").map((word, n) => [word, n]));
    if (row.kind === "stat") this.words = { "-": 0, none: 0 };
    if (row.kind === "armor") this.words = { all: legion.allHits };
    if ("trooper" in this.words) this.words.infantry = this.words.trooper; // as the preview rules say
  }

  /** The number that the core takes for a scenario's value. */
  read(value: unknown): number {
    const { kind, path, most } = this.row;
    if (kind === "flag") return Number(values.flag(value, path));
    if (kind === "stat" && value === null) return 0;
    if (kind === "armor" && typeof value === "boolean") return value ? legion.allHits : 0;
    const words = Object.keys(this.words);
    if (kind === "choice" || (words.length && typeof value === "string" && !/^[- ]*\d+[- ]*$/.test(value))) {
      return this.words[values.word(value ?? "none", path, words)];
    }
    return values.whole(value, path, 0, most);
  }

  /** The reverse of `read`. */
  write(number: number): boolean | number | string {
    if (this.row.kind === "flag") return number > 0;
    return Object.keys(this.words).find((word) => this.words[word] === number) ?? number;
  }
}

let byPath: Map<string, Field> | undefined;

export function fields(): Map<string, Field> {
  byPath ??= new Map(legion.fields.map((row, index) => [row.path, new Field(row, index)]));
  return byPath;
}

export function field(path: string): Field {
  return fields().get(path) as Field;
}

export const SIDES = ["attacker", "defender", "guardian"];
const TABLES = ["attacker.dice", ...SIDES.flatMap((side) => [side, `${side}.keywords`])].sort();

/** Calls `visit` with the dotted path and the value of everything in a scenario, known or not. */
export function flatten(table: unknown, visit: (path: string, value: unknown) => void, start = ""): void {
  for (const [key, value] of values.table(table, start)) {
    const path = values.path(start, values.lookUp(vocabulary.otherSpellings, key) ?? key);
    if (path === "attacker.dice" && typeof value === "string") flatten(readPool(value, path), visit, path);
    else if (TABLES.includes(path)) flatten(value, visit, path);
    else visit(path, value);
  }
}

function split(path: string): [table: string, key: string] {
  const dot = path.lastIndexOf(".");
  return [path.slice(0, Math.max(dot, 0)), path.slice(dot + 1)];
}

/** The name of a real keyword that has no row in the table, or else the refusal of the path. */
export function keywordWithoutRow(path: string): string {
  const [table, key] = split(path);
  const known = [...fields().keys()];
  const hasRow = known.some((other) => other.endsWith(`.keywords.${key}`));
  if (table.endsWith(".keywords") && Object.hasOwn(legion.printed, key) && !hasRow) return key;
  const elsewhere = known.filter((other) => other.endsWith(`.${key}`));
  if (elsewhere.length) throw new EnfiladeError("does not belong in this table", path, elsewhere);
  const paths = [...known, ...TABLES, "rules", "switches", "range", "attacker.unit", "defender.unit"].map(
    split,
  );
  const beside = paths.filter(([start]) => start === table).map(([, name]) => name);
  throw unknown(table.endsWith("keywords") ? "keyword" : "key", key, beside, path);
}

const presets = new Map<string, Record<string, boolean>>();

/** Every switch of a rule set, with a scenario's changes. */
export function readSwitches(rules: string, changes: unknown): Readonly<Record<string, boolean>> {
  const column = legion.ruleSets.indexOf(rules);
  const preset =
    presets.get(rules) ??
    Object.fromEntries(legion.switches.map((row) => [row.name, row.presets[column] > 0]));
  presets.set(rules, preset);
  if (changes === undefined || changes === null) return preset;
  const given = values.table(changes, "switches");
  values.onlyKeys(given, Object.keys(preset), "switches");
  const changed = [...given].map(([name, value]) => [name, values.flag(value, `switches.${name}`)]);
  return { ...preset, ...Object.fromEntries(changed) };
}
