// The parts that the results of both games share.

import { legion } from "./core.js";
import type { Distribution, Histogram, Provenance } from "./types.js";

export function distribution(pmf: number[]): Distribution {
  return { pmf, mean: pmf.reduce((total, chance, n) => total + n * chance, 0) };
}

export function sum(numbers: readonly number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}

/** The chance of `n` or more. */
export function atLeast({ pmf }: { pmf: number[] }, n: number): number {
  return Math.min(sum(pmf.slice(Math.max(n, 0))), 1);
}

export function histogram(rolled: Uint8Array): Histogram {
  if (!rolled.length) return { pmf: [], mean: null, standard_error: null };
  const counts: number[] = Array(256).fill(0);
  for (const number of rolled) counts[number]++;
  const listed = counts.slice(0, counts.findLastIndex(Boolean) + 1);
  const { pmf, mean } = distribution(listed.map((count) => count / rolled.length));
  const variance = sum(pmf.map((chance, n) => (n - mean) ** 2 * chance));
  return { pmf, mean, standard_error: Math.sqrt(variance / rolled.length) };
}

export function withColumns<Rolls>(summary: object, columns: Record<string, Uint8Array>): Rolls {
  return Object.defineProperty(summary, "columns", { value: columns }) as Rolls;
}

/** What a result depends on besides its question. */
export function provenance(rules: string, switches: Provenance["switches"], facts: object): Provenance {
  return { version: VERSION, rules, switches: { ...switches }, dice_stream: legion.diceStream, ...facts };
}

/** A seed and an index, as numbers wherever those can hold them. */
export function seeded(seed: bigint | null, start: bigint): object {
  const plain = (number: bigint) => (number <= Number.MAX_SAFE_INTEGER ? Number(number) : number);
  return { seed: seed === null ? null : plain(seed), start: plain(start) };
}
