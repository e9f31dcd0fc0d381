// The pieces that answers are shown with.

import type { AttackOdds, Distribution } from "enfilade";
import { inWords, panel } from "./controls.js";
import { type Child, h } from "./dom.js";

/** What a tab shows: a `summary` that stays in sight, its `form`, and the `details` of its answer. */
export interface View {
  summary: Child;
  form: Child;
  details: Child;
}

// Rounding never makes a chance look certain or impossible.
export function percent(chance: number, digits = 1): string {
  const step = 10 ** -digits;
  if (chance < 1e-15 || chance > 1 - 1e-12) return chance < 0.5 ? "0%" : "100%";
  if (chance * 100 < step / 2) return `<${step}%`;
  return chance * 100 >= 100 - step / 2 ? `>${100 - step}%` : `${(chance * 100).toFixed(digits)}%`;
}

export function tail({ pmf }: Distribution, least: number): number {
  return pmf.slice(least).reduce((total, chance) => total + chance, 0);
}

export function figure(label: string, value: Child): HTMLElement {
  return h("div.figure", {}, h("span", {}, label), " ", h("strong", {}, value), " ");
}

export function figures(...shown: Child[]): HTMLElement {
  return h("div.figures", {}, shown);
}

/** Bars for the chance of each number, over the chance of at least that many. The tables say it all in words. */
export function chart(caption: string, ...series: Distribution[]): HTMLElement {
  const likely = (n: number) => series.some(({ pmf }) => pmf[n] > 0.002);
  const all = [...Array(Math.max(...series.map(({ pmf }) => pmf.length))).keys()];
  const possible = all.filter((n) => series.some(({ pmf }) => pmf[n] > 0));
  const numbers =
    possible.length > 8
      ? possible.filter((n) => n >= all.findIndex(likely) && n <= all.findLastIndex(likely))
      : possible;
  const highest = Math.max(...series.flatMap(({ pmf }) => pmf));
  const every = Math.ceil(numbers.length / 11);
  const sign = numbers.length > 7 ? "" : "%";
  const column = (n: number, place: number) => {
    const bars = series.map(({ pmf }, i) =>
      h(`i.series${i}`, { style: `height: ${(100 * (pmf[n] ?? 0)) / highest}%` }),
    );
    const tails = series.map((one, i) =>
      h(`span.series${i}`, {}, percent(tail(one, n), 0).replace("%", sign)),
    );
    return h(
      "div.column",
      { "data-bare": place % every > 0 },
      h("div.bars", {}, bars),
      h("b", {}, `${n}`),
      tails,
    );
  };
  const key = h(
    "div.column.key",
    {},
    h("div.bars"),
    h("b", {}, caption),
    series.map(() => h("span", {}, sign ? "at least" : "% at least")),
  );
  return h("div.chart", { "aria-hidden": "true" }, key, numbers.map(column));
}

/** The first cell of each row is its heading. */
export function table(headings: string[], rows: Child[][]): HTMLElement {
  const line = ([first, ...cells]: Child[]) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, first),
      cells.map((cell) => h("td", {}, cell)),
    );
  const head = h(
    "tr",
    {},
    headings.map((heading) => h("th", { scope: "col" }, heading)),
  );
  return h("table", {}, h("thead", {}, head), h("tbody", {}, rows.map(line)));
}

export function chances(heading: string, counts: Distribution): HTMLElement {
  const rows = [...counts.pmf.entries()].filter(([, chance]) => chance > 0);
  return table(
    [heading, "Exactly", "At least"],
    rows.map(([n, chance]) => [`${n}`, percent(chance, 2), percent(tail(counts, n), 2)]),
  );
}

export function poolText(dice: Record<string, number>): string {
  return (
    Object.entries(dice)
      .flatMap(([colour, n]) => (n ? [`${n} ${colour}`] : []))
      .join(", ") || "no dice"
  );
}

export function unmodelled(names: string[]): Child {
  return (
    names.length > 0 && h("p.warning", {}, `Not modelled, and could change the result: ${names.join(", ")}`)
  );
}

/** How the pool was formed, and how it dwindles. */
export function removed(odds: AttackOdds, title = "Where the dice go"): HTMLElement {
  const thrown = Object.values(odds.dice).reduce((total, n) => total + n, 0);
  let left = thrown;
  const line = (label: string, gone: number): Child[] => {
    left = Math.max(left - gone, 0);
    const bar = h("i.left", { style: `width: ${Math.min((100 * left) / (thrown || 1), 100)}%` });
    return [[label, bar], gone ? `${gone > 0 ? "−" : "+"}${Math.abs(gone).toFixed(2)}` : "", left.toFixed(2)];
  };
  const steps = [
    line(`Thrown: ${poolText(odds.dice)}`, 0),
    ...Object.entries(odds.removed).map(([step, gone]) => line(inWords(step), gone)),
  ];
  return panel(
    title,
    odds.title && h("p", {}, odds.title),
    h(
      "ul.notes",
      {},
      [...odds.pool, ...odds.notes].map((note) => h("li", {}, note)),
    ),
    table(["Step", "Change", "Left"], steps),
  );
}

/** Whatever else the attack can do. */
export function otherResults(odds: AttackOdds): Child {
  const means = (["minis_lost", "suppression", "wounds_back", "guardian_wounds"] as const).flatMap((key) =>
    odds[key]?.mean ? [[`${inWords(key)}, on average`, odds[key].mean.toFixed(2)]] : [],
  );
  const damage = Object.entries(odds.vehicle_damage ?? {}).flatMap(([name, chance]) =>
    chance && name !== "none" ? [[inWords(name), percent(chance)]] : [],
  );
  const tokens = Object.entries(odds.tokens).map(([name, count]) => [
    `Gains ${name} tokens`,
    percent(tail(count, 1)),
  ]);
  const rows = [...means, ...damage, ...tokens];
  return rows.length > 0 && table(["Also", "Result"], rows);
}
