// The odds, rolls and duels of a Hell Dorado exchange.

import { call, type Run } from "../core.js";
import { EnfiladeError, quoted } from "../errors.js";
import type { Asked } from "../options.js";
import { atLeast, distribution, histogram, provenance, seeded, withColumns } from "../results.js";
import type { DuelOdds, ExchangeOdds, ExchangeReport, ExchangeRolls, ExchangeThrow } from "../types.js";
import { counted, whole } from "../values.js";
import type { Exchange } from "./exchange.js";

const STAGES = ["rolls", "rerolls misses:", "must reroll hits:"];

function report({ scenario, unmodelled }: Exchange, facts: object = {}): ExchangeReport {
  const { rules, switches, effects } = scenario;
  return { unmodelled, scenario, provenance: provenance(rules, switches, { effects, ...facts }) };
}

/** `damage` is the attacker's, the defender's and then the bystanders'; `hits` are the first two's. */
function results<Count>(damage: Count[], hits: Count[]) {
  return {
    damage_to_defender: damage[1],
    damage_to_attacker: damage[0],
    attacker_hits: hits[0],
    defender_hits: hits[1],
  };
}

function bystanders<Count>({ names }: Exchange, damage: Count[], deaths: (number | null)[]) {
  return names.map((name, who) => ({ name, ...damage[who], dies: deaths[who] })).slice(2);
}

export function odds(exchange: Exchange, asked: Asked): ExchangeOdds {
  const { hits, harms } = call("exchangeOdds", exchange.scene);
  const damage = harms.map(({ pmf }) => distribution(pmf));
  const deaths = harms.map(({ death }) => death);
  const [first, second] = deaths;
  const areKnown = first !== null && second !== null;
  return {
    ...results(damage, hits.map(distribution)),
    bystanders: bystanders(exchange, damage, deaths),
    defender_dies: second,
    attacker_dies: first,
    both_die: areKnown ? first * second : null,
    either_dies: areKnown ? first + second - first * second : null,
    at_least: asked.atLeast,
    chance: asked.atLeast === null ? null : atLeast(damage[1], asked.atLeast),
    ...report(exchange, { play: asked.play, at_least: asked.atLeast }),
  };
}

export function roll(exchange: Exchange, asked: Asked, ...[seed, start, rolls]: Run): ExchangeRolls {
  const { harms } = call("exchangeOdds", exchange.scene);
  const hits = call("rollExchanges", exchange.scene, asked.timeout, seed, start, rolls);
  const damage = harms.map(({ from, byHits }) => hits[from].map((n) => byHits[n]));
  const died = harms.map(({ from, kills, death }) =>
    death === null ? null : hits[from].map((n) => Number(kills[n])),
  );
  const [first, second] = died;
  const deaths = Object.entries({
    defender_dies: second,
    attacker_dies: first,
    both_die: first && second && first.map((dies, i) => dies & second[i]),
    either_dies: first && second && first.map((dies, i) => dies | second[i]),
  });
  const share = (column: Uint8Array | null) => column && histogram(column).mean;
  const histograms = damage.map(histogram);
  const summary = {
    rolls,
    ...results(histograms, hits.map(histogram)),
    bystanders: bystanders(exchange, histograms, died.map(share)),
    ...Object.fromEntries(deaths.map(([name, column]) => [name, share(column)])),
    ...report(exchange, { play: asked.play, ...seeded(seed, start) }),
  };
  const more = [
    ...deaths.filter(([, column]) => column),
    ...damage.slice(2).map((column, i) => [`damage_to_bystander_${i + 1}`, column]),
  ];
  return withColumns(summary, { ...results(damage, hits), ...Object.fromEntries(more) });
}

/** Exchange number `index` of a seed, or the one that scripted faces give. */
export function throwExchange(
  exchange: Exchange,
  seed: bigint,
  index: bigint,
  faces: unknown,
): ExchangeThrow {
  const { harms } = call("exchangeOdds", exchange.scene);
  const sides = call("throwExchange", exchange.scene, seed, index, faces === null ? null : readScript(faces));
  const steps: string[] = [];
  for (const [side, { pool, lowestHit, stages, hits, inflicted }] of sides.entries()) {
    if (!pool) continue;
    const told = [
      `has a pool of ${pool} and ${lowestHit < 7 ? `hits on ${lowestHit}+` : "cannot hit"}`,
      ...stages.flatMap((dice, stage) => (dice.length ? [`${STAGES[stage]} ${dice.join(" ")}`] : [])),
      `scores ${counted(hits, "hit")} and inflicts ${inflicted}`,
    ];
    steps.push(...told.map((step) => `${exchange.names[side]} ${step}`));
  }
  const damage = harms.map(({ from, byHits }) => byHits[sides[from].hits]);
  for (const [who, { from, kills }] of harms.entries()) {
    const { pool, hits } = sides[from];
    if (pool) steps.push(`${exchange.names[who]} suffers ${damage[who]}${kills[hits] ? " and dies" : ""}`);
  }
  return {
    ...results(
      damage,
      sides.map(({ hits }) => hits),
    ),
    bystanders: damage.slice(2),
    faces: sides.flatMap(({ stages }) => stages.flat()),
    steps,
    ...report(exchange, seeded(faces === null ? seed : null, index)),
  };
}

function readScript(given: unknown): number[] {
  const faces = typeof given === "string" ? (given.match(/[^\s,]+/g) ?? []) : given;
  if (!Array.isArray(faces))
    throw new EnfiladeError(`must be a list of faces from 1 to 6, not ${quoted(faces)}`, "faces");
  return Array.from(faces.slice(0, 100), (face) => whole(face, "faces", 1, 6));
}

export function duel(exchange: Exchange, asked: Asked): DuelOdds {
  if (exchange.scenario.bystanders.length)
    throw new EnfiladeError("cannot take part in a duel", "bystanders");
  const { endings, meanExchanges, exchanges } = call("duel", exchange.scene, asked.timeout);
  const [first, second, both, stalemate] = endings;
  const ends = exchanges.length > 0;
  return {
    fighters: exchange.names,
    verdict: ends ? verdict(exchange.names, first, second) : "stalemate",
    wins: [first, second],
    both_die: both,
    stalemate,
    mean_exchanges: ends ? meanExchanges : null,
    exchanges: ends ? distribution(exchanges) : null,
    ...report(exchange),
  };
}

function verdict(names: string[], first: number, second: number): string {
  if (Math.abs(first - second) < 1e-12) return "even";
  const favourite = Number(second > first);
  return `${names[0] === names[1] ? ["the first ", "the second "][favourite] : ""}${names[favourite]} is favoured`;
}
