// The compiled core, as cpp/bindings/wasm offers it.

import start from "enfilade-core";
import { EnfiladeError } from "./errors.js";
import type { Keyword, Setting } from "./types.js";

/** A byte for each row of the keyword table, or of the switches. */
type Bytes = Uint8Array;
/** An attack, its switches, whether play is quick, the wounds to aim for, and a timeout or 0. */
export type Played = [Bytes, Bytes, boolean, number, number];
export type Run = [seed: bigint, start: bigint, count: number];

export interface LegionTables {
  fields: Keyword[];
  switches: { name: string; presets: number[]; help: string }[];
  ruleSets: string[];
  /** The name on the cards of every keyword that is printed there. */
  printed: Record<string, string>;
  colours: string[];
  faces: string[];
  steps: string[];
  results: string[];
  damage: string[];
  allHits: number;
  maxFocused: number;
  maxOrdered: number;
  diceStream: number;
}

export interface HellDoradoTables {
  switches: Setting[];
  battleSwitches: Setting[];
  numbers: Setting[];
  dash: number;
  maxDice: number;
  maxDamage: number;
  maxBystanders: number;
}

export interface Moment {
  step: string;
  reroll: string;
  dice: { colour: string; face: string }[];
  tally: Record<string, number>;
}

/** What one fighter suffers, for each number of hits that side `from` scores. */
export interface Harm {
  pmf: number[];
  death: number | null;
  from: number;
  byHits: number[];
  kills: boolean[];
}

/** A unit with its upgrades: a loaded set's number, and the places of cards in it. */
export interface Fielded {
  set: number;
  unit: number;
  upgrades: number[];
  otherNames: string[];
}

interface Calls {
  legionTables(): LegionTables;
  checkAttack(values: Bytes): Bytes;
  attackDice(values: Bytes, switches: Bytes): number[];
  attackOdds(...played: Played): {
    pmfs: number[][];
    removed: number[];
    dice: number[];
    tokenChance: number;
    tokens: Record<string, number>;
  };
  advise(
    values: Bytes,
    switches: Bytes,
    roll: Bytes,
    atLeast: number,
    timeout: number,
  ): {
    options: { token: string; dice: number[][]; chance: number; mean: number }[];
    critical: number;
    surgeTokens: number;
    blanksImproved: number;
    hitsImproved: number;
    snipe: boolean;
  };
  rollAttacks(...given: [...Played, ...Run]): Uint8Array[];
  throwAttack(...given: [...Played, seed: bigint, index: bigint, script: number[] | null]): {
    results: number[];
    moments: Moment[];
  };
  focus(
    volleys: Bytes[][],
    switches: Bytes,
    quick: boolean,
    atLeast: number,
    timeout: number,
    bestOrder: boolean,
  ): {
    atLeast: number;
    orders: { order: number[]; chance: number; mean: number }[];
    stages: Record<string, number>[][];
  };
  loadCards(set: number, cards: object): null;
  dropCards(set: number): null;
  misfit(unit: Fielded, upgrade: number): string | null;
  suits(unit: Fielded, upgrade: number, army: string): boolean;
  upgradesOffered(unit: Fielded): number[];
  overfilled(unit: Fielded): string[];
  weaponsOnOffer(sides: (Fielded | null)[], keys: object): { name: string; card: string; usable: boolean }[];
  formAttack(
    sides: (Fielded | null)[],
    keys: object,
    timeout: number,
  ): {
    numbers: Bytes;
    where: string;
    pool: string[];
    notes: string[];
    account: string[];
    unmodelled: string[];
  };
  formVolley(sides: (Fielded | null)[], keys: object, timeout: number, mostWounds: number): Bytes[];
  hellDoradoTables(): HellDoradoTables;
  exchangeOdds(scene: object): { hits: number[][]; harms: Harm[] };
  rollExchanges(scene: object, timeout: number, ...run: Run): Uint8Array[];
  throwExchange(
    scene: object,
    seed: bigint,
    index: bigint,
    script: number[] | null,
  ): {
    pool: number;
    lowestHit: number;
    stages: number[][];
    hits: number;
    inflicted: number;
  }[];
  duel(scene: object, timeout: number): { endings: number[]; meanExchanges: number; exchanges: number[] };
}

// One instance serves every engine. These are set once `startCore` has resolved.
let instance: Awaited<ReturnType<typeof start>>;
export let legion: LegionTables;
export let hellDorado: HellDoradoTables;

export async function startCore(): Promise<void> {
  instance ??= await start();
  legion ??= call("legionTables");
  hellDorado ??= call("hellDoradoTables");
}

export function call<Name extends keyof Calls>(
  name: Name,
  ...given: Parameters<Calls[Name]>
): ReturnType<Calls[Name]> {
  const reply = instance[name](...given);
  if (!("answer" in reply)) throw new EnfiladeError(reply.cause, reply.field, reply.suggestions);
  return reply.answer as ReturnType<Calls[Name]>;
}
