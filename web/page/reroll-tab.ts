// "What do I reroll?": the dice as they fell, the best choice, and what the others cost.

import type { AdviceOption } from "enfilade";
import { button, inWords, panel, row, stepper } from "./controls.js";
import { h } from "./dom.js";
import type { Context } from "./legion-tabs.js";
import type { Setup } from "./question.js";
import { figure, figures, percent, table, unmodelled, type View } from "./results.js";
import { FACES, facesOf } from "./roll.js";

function inPlainWords({ token, advice }: AdviceOption): string {
  return token
    ? `${inWords(advice.slice(token.length + 2))}${token === "aim" ? "" : ` (${token})`}`
    : "Keep the roll";
}

/** The roll after an option is taken: its token is spent, and its dice are blanks until they are tapped in again. */
function afterTaking(roll: Setup, { token, reroll }: AdviceOption, left: Record<string, number>): Setup {
  const next = { ...roll, [`${token}`]: left[`${token}`] - 1 };
  for (const [colour, faces] of Object.entries(reroll)) {
    for (const face of FACES.filter((one) => faces[one])) {
      next[`${colour}.${face}`] = Math.max(Number(roll[`${colour}.${face}`]) - faces[face], 0);
    }
  }
  return next;
}

export function rerollTab({ question, solved: { odds, advice }, menu, change }: Context): View {
  const { roll, goal } = question;
  const edit = button("Change the attack", () => change({ tab: "odds" }));
  if (!odds || !advice) return { summary: null, form: panel("The dice as they fell", edit), details: null };
  const { best } = advice;

  const tray = ([colour, count]: [string, number]) => {
    const faces = facesOf(roll, colour, count);
    const add = (face: string, more: number) =>
      change({ roll: { ...roll, [`${colour}.${face}`]: faces.filter((one) => one === face).length + more } });
    const die = (face: string, place: number) => {
      const isLifted = place - faces.indexOf(face) < (best.reroll[colour]?.[face] ?? 0);
      const attributes = { class: "die", "data-lifted": isLifted, disabled: face === "blank" };
      const label = `${colour} ${face}${isLifted ? ", to reroll" : ""}${face === "blank" ? "" : ": make it a blank"}`;
      return button(face === "blank" ? "" : face, () => add(face, -1), {
        ...attributes,
        "aria-label": label,
      });
    };
    const adder = (face: string) =>
      button(`+ ${inWords(face)}`, () => add(face, 1), {
        "aria-label": `Add a ${colour} ${face}`,
        disabled: !faces.includes("blank"),
      });
    return h(
      `div.tray.${colour}`,
      {},
      h("div.thrown", {}, faces.map(die)),
      h("div.adders", {}, FACES.map(adder)),
    );
  };

  const { attacker, defender } = advice.scenario;
  const left = { aim: attacker?.aim ?? 0, observation: Number(defender?.observation ?? 0) };
  const most = menu.tables.legion.fields.find(({ kind }) => kind === "tokens")?.most ?? 0;
  const tokens = (token: keyof typeof left, label: string) =>
    row(
      label,
      "",
      stepper(label, left[token], 0, most, (n) => change({ roll: { ...roll, [token]: n } })),
    );
  const cost = (option: AdviceOption) => {
    const lost = goal ? (option.chance_cost ?? 0) * 100 : option.cost;
    return option.advice === best.advice ? "best" : lost < 1e-9 ? "none" : `−${lost.toFixed(goal ? 1 : 3)}`;
  };
  const worth = (option: AdviceOption) => (goal ? percent(option.chance ?? 0) : option.mean.toFixed(3));
  const keep = advice.options.find(({ token }) => !token) ?? best;
  const kept =
    advice.if_kept.length > 0 &&
    `${best.token ? "If you keep it" : "Then"}, ${advice.if_kept.join(", and ")}.`;
  return {
    summary: [
      h("p.advice", {}, inPlainWords(best)),
      figures(
        figure(goal ? `${goal}+ wounds` : "Mean wounds", goal ? worth(best) : best.mean.toFixed(2)),
        best.token && figure("If kept", goal ? worth(keep) : keep.mean.toFixed(2)),
      ),
      unmodelled(odds.unmodelled),
    ],
    form: h(
      "div.across",
      {},
      panel(
        "The dice as they fell",
        h(
          "p.hint",
          {},
          "Add what you rolled; the rest are blanks. Tap a die to clear it. The ringed dice are the ones to reroll.",
        ),
        Object.entries(odds.dice).map((entry) => entry[1] > 0 && tray(entry)),
        h("p.hint", {}, kept),
        button(
          `I rerolled: spend the ${best.token ?? "aim"}`,
          () => change({ roll: afterTaking(roll, best, left) }),
          { class: "full main", disabled: !best.token },
        ),
        tokens("aim", "Aims left"),
        Boolean(odds.scenario.defender?.observation) && tokens("observation", "Observations left"),
        h(
          "div.bar",
          {},
          button("New roll", () => change({ roll: {} })),
          edit,
        ),
      ),
    ),
    details: panel(
      "What the choices cost",
      table(
        ["Choice", goal ? `${goal}+` : "Mean", "Cost"],
        advice.options.map((option) => [inPlainWords(option), worth(option), cost(option)]),
      ),
    ),
  };
}
