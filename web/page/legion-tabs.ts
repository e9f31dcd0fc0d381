// The tabs for one attack, two side by side, and several in a row.

import type { AttackOdds, FocusOdds } from "enfilade";
import { button, panel, segments } from "./controls.js";
import { type Child, h } from "./dom.js";
import { ATTACKER, LegionForm } from "./legion-form.js";
import { part, type Question, type Setup } from "./question.js";
import {
  chances,
  chart,
  figure,
  figures,
  otherResults,
  percent,
  removed,
  table,
  tail,
  unmodelled,
  type View,
} from "./results.js";
import type { Menu, Solved } from "./solver.js";

/** What every tab is drawn from. `solved` may be a moment behind `question`. */
export interface Context {
  question: Question;
  solved: Solved;
  menu: Menu;
  change(changes: Partial<Question>): void;
}

function headline(
  { wounds, minis_lost, kill_chance, unmodelled: names }: AttackOdds | FocusOdds,
  goal: number,
): Child {
  return [
    figures(
      figure("Mean wounds", wounds.mean.toFixed(2)),
      kill_chance !== null && figure("Kill chance", percent(kill_chance)),
      goal || !minis_lost
        ? figure(`${goal || 1}+ wounds`, percent(tail(wounds, goal || 1)))
        : figure("Minis lost", minis_lost.mean.toFixed(2)),
    ),
    chart("wounds", wounds),
    unmodelled(names),
  ];
}

export function oddsTab({ question, solved: { odds }, menu, change }: Context): View {
  const form = new LegionForm("a", question.attack, menu, (attack) => change({ attack, roll: {} }));
  return {
    summary: odds && headline(odds, question.goal),
    form: [form.attacker("Attacker", odds), form.defender()],
    details: odds && [
      removed(odds),
      panel("Every outcome", chances("Wounds", odds.wounds), otherResults(odds)),
    ],
  };
}

let edited: "attack" | "other" = "other";

export function compareTab({ question, solved: { odds, other }, menu, change }: Context): View {
  const setups = { attack: question.attack, other: question.other ?? question.attack };
  const form = new LegionForm("a", setups[edited], menu, (setup) =>
    change({ ...setups, [edited]: setup, roll: {} }),
  );
  const edit = (which: typeof edited) => {
    edited = which;
    change({});
  };
  const copy = () => change({ attack: setups[edited], other: setups[edited] });
  const choice = h(
    "div.panel.across.bar",
    {},
    segments(
      "edited",
      "Set-up to edit",
      [
        ["attack", "Edit A"],
        ["other", "Edit B"],
      ],
      edited,
      edit,
    ),
    button(edited === "attack" ? "Copy to B" : "Copy to A", copy),
  );
  const view = {
    summary: null,
    form: [choice, form.attacker("Attacker", edited === "attack" ? odds : other), form.defender()],
    details: null,
  };
  if (!odds || !other) return view;

  const both = [odds, other];
  const side = (one: AttackOdds, i: number) =>
    h(
      `div.side.series${i}`,
      {},
      figure(`${"AB"[i]}: mean`, one.wounds.mean.toFixed(2)),
      one.kill_chance !== null && figure("Kill", percent(one.kill_chance, 0)),
    );
  const compared = (label: string, [a, b]: number[], scale: number): Child[] => {
    const shown = [a, b].map((value) => (scale === 1 ? value.toFixed(2) : percent(value)));
    const gain = ((b - a) * scale).toFixed(scale === 1 ? 2 : 1);
    return [label, ...shown, Number(gain) ? `${b > a ? "+" : "−"}${gain.replace("-", "")}` : "0"];
  };
  const counts = [...Array(Math.max(...both.map(({ wounds }) => wounds.pmf.length))).keys()].slice(1);
  const rows = [
    compared(
      "Mean wounds",
      both.map(({ wounds }) => wounds.mean),
      1,
    ),
    ...(odds.kill_chance === null || other.kill_chance === null
      ? []
      : [compared("Kill", [odds.kill_chance, other.kill_chance], 100)]),
    ...counts.map((n) =>
      compared(
        `${n} or more`,
        both.map(({ wounds }) => tail(wounds, n)),
        100,
      ),
    ),
  ];
  return {
    ...view,
    summary: [
      figures(both.map(side)),
      chart("wounds", odds.wounds, other.wounds),
      unmodelled([...new Set(both.flatMap((one) => one.unmodelled))]),
    ],
    details: [
      panel("Side by side", table(["Result", "A", "B", "B − A"], rows)),
      removed(odds, "Where A's dice go"),
      removed(other, "Where B's dice go"),
    ],
  };
}

/** The attackers to start focus fire with: the one on the first tab, twice. */
export function firstAttackers(attack: Setup): Setup[] {
  return [part(attack, ATTACKER), part(attack, ATTACKER)];
}

export function focusTab({ question, solved: { focus }, menu, change }: Context): View {
  const { attackers } = question;
  const { maxFocused, maxOrdered } = menu.tables.legion;
  const attacker = (setup: Setup, place: number) => {
    const form = new LegionForm(`f${place}`, setup, menu, (changed) =>
      change({ attackers: attackers.with(place, changed) }),
    );
    const remove = () => change({ attackers: attackers.toSpliced(place, 1) });
    return form.attacker(
      `Attack ${place + 1}`,
      undefined,
      attackers.length > 1 && button(`Remove attack ${place + 1}`, remove, { class: "full" }),
    );
  };
  const add = () => change({ attackers: [...attackers, attackers.at(-1) ?? {}] });
  const form = [
    new LegionForm("a", question.attack, menu, (attack) => change({ attack, roll: {} })).defender(),
    attackers.map(attacker),
    attackers.length < maxFocused && button("Add an attack", add, { class: "full across" }),
  ];
  if (!focus) return { summary: null, form, details: null };

  const sequence = (order: number[]) => order.map((place) => place + 1).join(" → ");
  const chance = (value: number | null) => (value === null ? "" : percent(value));
  const steps = focus.steps.map((step, i) => [
    `${focus.order[i] + 1}: ${step.attacker}`,
    step.mean_wounds.toFixed(2),
    chance(step.kill_chance),
  ]);
  const orders = focus.orders
    .slice(0, 6)
    .map((one) => [sequence(one.order), one.mean.toFixed(2), chance(one.chance)]);
  const verdict = focus.orders.length
    ? ["Best order: ", h("b", {}, sequence(focus.order))]
    : `In the order given. The best is found for up to ${maxOrdered} attacks.`;
  return {
    summary: [headline(focus, question.goal), h("p.verdict", {}, verdict)],
    form,
    details: [
      panel("After each attack", table(["Attack", "Mean wounds", "Kill"], steps)),
      orders.length > 1 &&
        panel(
          "Orders, best first",
          table(["Order", "Mean wounds", question.goal ? `${question.goal}+` : "Kill"], orders),
        ),
      panel("Every outcome", chances("Wounds", focus.wounds)),
    ],
  };
}
