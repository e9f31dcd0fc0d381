import { closeMatches } from "./likeness.js";

/** A refusal. `field` is the input at fault, such as "attacker.aim"; `suggestions` are the nearest valid names. */
export class EnfiladeError extends Error {
  override readonly name = "EnfiladeError";
  override readonly cause: string;
  readonly field: string | null;
  readonly suggestions: string[];

  constructor(cause: string, field: string | null = null, suggestions: Iterable<string> = []) {
    const meant = [...suggestions];
    const hint = meant.length ? `. Did you mean ${meant.map(quoted).join(" or ")}?` : "";
    super(`${field ? `${field}: ` : ""}${cause}${hint}`);
    this.cause = cause;
    this.field = field || null;
    this.suggestions = meant;
  }
}

/** A user's value, short enough for a message, and worded as the Python package words it. */
export function quoted(value: unknown): string {
  if (value === null || value === undefined) return "None";
  if (typeof value === "boolean") return value ? "True" : "False";
  if (typeof value === "number" || typeof value === "bigint") {
    return Number.isFinite(Number(value)) && Math.abs(Number(value)) > 1e30
      ? "a number this large"
      : `${value}`;
  }
  if (typeof value !== "string") {
    return `a value of type ${Array.isArray(value) ? "list" : typeof value === "object" ? "dict" : typeof value}`;
  }
  const mark = value.includes("'") && !value.includes('"') ? '"' : "'";
  const escaped = JSON.stringify(value.slice(0, 80)).slice(1, -1).replaceAll('\\"', '"');
  const text = mark + escaped.replaceAll(mark, `\\${mark}`) + mark;
  return text.length <= 80 ? text : `${text.slice(0, 77)}...`;
}

/** The refusal of a name that is not among `known`, with the nearest that are. */
export function unknown(what: string, given: unknown, known: Iterable<string>, field: string): EnfiladeError {
  const names = new Map([...known].map((name) => [name.toLowerCase(), name]));
  const close = typeof given === "string" ? closeMatches(given.slice(0, 80).toLowerCase(), names.keys()) : [];
  const few = names.size <= 6 ? names.values() : [];
  const nearest = close.length ? close.map((name) => names.get(name) ?? name) : few;
  return new EnfiladeError(`${quoted(given)} is not a known ${what}`, field, nearest);
}
