// The options of the engine's questions, which have the names of Python's keyword arguments.

import { CardSet } from "./cards/card-set.js";
import { EnfiladeError, quoted } from "./errors.js";
import * as values from "./values.js";

export interface Options {
  /** From `engine.loadCards`. Without it, units are found among the built-in cards. */
  cards?: CardSet | null;
  /** Refuse anything that is not modelled. */
  strict?: boolean;
  /** In seconds. */
  timeout?: number | null;
}

export interface AdviceOptions extends Options {
  /** Play for the chance of this many wounds, and only then for their mean. */
  at_least?: number | null;
}

export interface OddsOptions extends AdviceOptions {
  play?: "best" | "quick";
}

export interface RollOptions extends OddsOptions {
  seed?: number | bigint | null;
  /** The index of the first roll in the seed's run. */
  start?: number | bigint;
}

export interface ThrowOptions extends OddsOptions {
  seed?: number | bigint | null;
  index?: number | bigint;
  /** The dice in the order thrown, in place of a seed. */
  faces?: string | (string | number)[] | null;
}

export interface FocusOptions extends OddsOptions {
  order?: "given" | "best";
}

/** The options that every question shares, checked. A `timeout` of 0 is none. */
export interface Asked {
  given: values.Table;
  cards: CardSet | null;
  strict: boolean;
  timeout: number;
  play: "best" | "quick";
  atLeast: number | null;
}

/** `more` names the options that this question takes besides those of `Options`. */
export function readOptions(options: unknown, ...more: string[]): Asked {
  const given = values.table(options ?? {}, "options");
  values.onlyKeys(given, ["cards", "strict", "timeout", ...more], "");
  const [cards, timeout, atLeast] = ["cards", "timeout", "at_least"].map((key) => given.get(key) ?? null);
  if (cards !== null && !(cards instanceof CardSet)) {
    throw new EnfiladeError(`must be a card set from loadCards, not ${quoted(cards)}`, "cards");
  }
  if (timeout !== null && !(typeof timeout === "number" && timeout > 0)) {
    throw new EnfiladeError(`must be a positive number of seconds, not ${quoted(timeout)}`, "timeout");
  }
  return {
    given,
    cards,
    strict: values.flag(values.get(given, "strict", false), "strict"),
    timeout: timeout ?? 0,
    play: values.word(values.get(given, "play", "best"), "play", ["best", "quick"]),
    atLeast: atLeast === null ? null : values.whole(atLeast, "at_least", 0, 1e6),
  };
}

/** The seed, drawn from the system if the caller gave none, and the index of a roll in its run. */
export function readSeed({ given }: Asked, indexKey: string): [bigint, bigint] {
  const index = values.large(values.get(given, indexKey, 0), indexKey, 0n, 2n ** 63n - 1n);
  const seed = given.get("seed") ?? crypto.getRandomValues(new BigUint64Array(1))[0] >> 16n;
  return [values.large(seed, "seed", 0n, 2n ** 64n - 1n), index];
}
