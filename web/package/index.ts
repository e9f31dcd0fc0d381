// Enfilade's engine for browsers, workers and Node. docs/web.md shows how to use it.

import { builtIn, CardSet } from "./cards/card-set.js";
import { hellDorado, legion, startCore } from "./core.js";
import { EnfiladeError } from "./errors.js";
import * as exchanges from "./helldorado/answers.js";
import { exampleProfiles, readExchange } from "./helldorado/exchange.js";
import { advise } from "./legion/advice.js";
import * as attacks from "./legion/answers.js";
import { focus } from "./legion/focus.js";
import { readAttack } from "./legion/named.js";
import { throwAttack } from "./legion/throws.js";
import type * as options from "./options.js";
import { type Asked, readOptions, readSeed } from "./options.js";
import type * as types from "./types.js";
import * as values from "./values.js";
import * as vocabulary from "./vocabulary.json";

export type {
  AdviceOptions,
  FocusOptions,
  OddsOptions,
  Options,
  RollOptions,
  ThrowOptions,
} from "./options.js";
export { atLeast } from "./results.js";
export type * from "./types.js";
export { type CardSet, EnfiladeError };

// Every result of every roll is kept, and a phone must hold them.
const MOST_ROLLS = 10_000_000;
const GOAL = ["play", "at_least"];

function read(scenario: unknown, asked: Asked) {
  const data = values.table(scenario, values.isTable(scenario) ? "" : "scenario");
  const known = [...legion.ruleSets, ...vocabulary.rules.hellDorado];
  const rules = values.word(values.get(data, "rules", vocabulary.rules.default), "rules", known);
  data.set("rules", rules);
  return legion.ruleSets.includes(rules) ? readAttack(data, asked) : readExchange(data, asked.strict);
}

/** Every question takes a scenario's keys, returns the keys of `--json`, and throws an `EnfiladeError` to refuse. */
class Engine {
  readonly version: string = VERSION;

  /** The exact odds of a Legion attack or a Hell Dorado exchange. */
  odds(scenario: types.ExchangeScenario, options?: options.OddsOptions): types.ExchangeOdds;
  odds(scenario: types.AttackScenario, options?: options.OddsOptions): types.AttackOdds;
  odds(scenario: unknown, options?: unknown) {
    const asked = readOptions(options, ...GOAL);
    const question = read(scenario, asked);
    return "scene" in question ? exchanges.odds(question, asked) : attacks.odds(question, asked);
  }

  /** Rolls `n` times with real dice. Roll i depends on the seed and `start + i` alone, as in Python. */
  roll(scenario: types.ExchangeScenario, n: number, options?: options.RollOptions): types.ExchangeRolls;
  roll(scenario: types.AttackScenario, n: number, options?: options.RollOptions): types.AttackRolls;
  roll(scenario: unknown, n: number, options?: unknown) {
    const asked = readOptions(options, ...GOAL, "seed", "start");
    const run = [...readSeed(asked, "start"), values.whole(n, "n", 0, MOST_ROLLS)] as const;
    const question = read(scenario, asked);
    return "scene" in question
      ? exchanges.roll(question, asked, ...run)
      : attacks.roll(question, asked, ...run);
  }

  /** One attack or exchange, step by step: number `index` of a seed's run, or the one that `faces` make. */
  throw(scenario: types.ExchangeScenario, options?: options.ThrowOptions): types.ExchangeThrow;
  throw(scenario: types.AttackScenario, options?: options.ThrowOptions): types.AttackThrow;
  throw(scenario: unknown, options?: unknown) {
    const asked = readOptions(options, ...GOAL, "seed", "index", "faces");
    const faces = asked.given.get("faces") ?? null;
    if (faces !== null && (asked.given.get("seed") ?? null) !== null) {
      throw new EnfiladeError("give faces or a seed, not both", "faces");
    }
    const dice = [...readSeed(asked, "index"), faces] as const;
    const question = read(scenario, asked);
    return "scene" in question
      ? exchanges.throwExchange(question, ...dice)
      : throwAttack(question, asked, ...dice);
  }

  /**
   * What to reroll or keep, given faces such as "red: hit blank, white: 2 surges" or `{ red: { hit: 2 } }`.
   * The scenario holds the tokens that are still unspent.
   */
  advise(
    scenario: types.AttackScenario,
    faces: string | object,
    options?: options.AdviceOptions,
  ): types.Advice {
    const asked = readOptions(options, "at_least");
    const question = read(scenario, asked);
    if ("scene" in question) {
      throw new EnfiladeError(
        "Hell Dorado leaves nothing to advise on: reroll every miss that you may",
        "rules",
      );
    }
    return advise(question, faces, asked);
  }

  /** Several attacks in a row on one defender; with `order: "best"`, in the best order. */
  focus(scenario: types.FocusScenario, options?: options.FocusOptions): types.FocusOdds {
    return focus(scenario, readOptions(options, ...GOAL, "order"));
  }

  /** The exact odds of a Hell Dorado melee that goes on until somebody dies. */
  duel(
    scenario: Omit<types.ExchangeScenario, "rules"> & { rules?: string },
    options?: options.Options,
  ): types.DuelOdds {
    const asked = readOptions(options);
    const data = values.table(scenario, values.isTable(scenario) ? "" : "scenario");
    return exchanges.duel(readExchange(data, asked.strict), asked);
  }

  /** The starter cards of a rule set. */
  cards(rules?: types.LegionRules): CardSet {
    return builtIn(values.word(rules ?? vocabulary.rules.default, "rules", legion.ruleSets));
  }

  /** A card set from the JSON that `enfilade cards export` writes, as text or parsed. */
  loadCards(exported: string | object): CardSet {
    return new CardSet(exported);
  }

  /** What a form needs to offer every input: the core's tables, with the keywords' printed names. */
  tables(): Tables {
    const { fields, ruleSets, printed, maxFocused, maxOrdered } = legion;
    const profiles = exampleProfiles();
    return structuredClone({
      legion: { ruleSets, fields, printed, maxFocused, maxOrdered },
      helldorado: { numbers: hellDorado.numbers, maxDamage: hellDorado.maxDamage, profiles },
    });
  }
}

export interface Tables {
  legion: {
    ruleSets: string[];
    fields: types.Keyword[];
    printed: Record<string, string>;
    maxFocused: number;
    maxOrdered: number;
  };
  helldorado: { numbers: types.Setting[]; maxDamage: number; profiles: types.Fighter[] };
}

export type { Engine };

/** Starts the engine. It fetches nothing, since the compiled core and the built-in cards are in this module. */
export default async function load(): Promise<Engine> {
  await startCore();
  return new Engine();
}

export { load };
