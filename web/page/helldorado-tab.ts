// Hell Dorado's exchanges and duels.

import type { DuelOdds, ExchangeOdds, Setting, Tables } from "enfilade";
import { folded, inWords, numberBox, panel, picker, row, segments, stepper, toggle } from "./controls.js";
import { type Child, h } from "./dom.js";
import type { Context } from "./legion-tabs.js";
import { FIGHTS, part, type Setup, type Value } from "./question.js";
import { chances, chart, figure, figures, percent, unmodelled, type View } from "./results.js";

const LABELS: Record<string, string> = {
  cbt: "CBT",
  tir: "TIR",
  defense: "DEF",
  pr: "PR",
  cmd: "CMD",
  vae_victis: "Vae Victis",
};
const HELP: Record<string, string> = {
  wounded_at: "the life at which it is wounded",
  cursed: "hits that it must reroll",
  support: "allies in the melee",
  modifier: "added to its dice",
  cover: "the PR of its cover, against a shot",
  cmd: "to pay for Vae Victis in a duel",
};

/** An example profile's values, as far as the form has controls for them. */
function fromProfile(role: string, name: string, { numbers, profiles }: Tables["helldorado"]): Setup {
  const profile = profiles.find((one) => one.name === name);
  const abilities = Object.entries(profile?.abilities ?? {}).map(
    ([key, x]) => [`abilities.${key}`, x] as const,
  );
  const keys = ["name", "damage", "shot_damage", ...numbers.map((row) => row.name)];
  const given = [...Object.entries(profile ?? {}), ...abilities].filter(
    ([key, value]) => keys.includes(key) && value,
  );
  return Object.fromEntries(given.map(([key, value]) => [`${role}.${key}`, value as Value]));
}

export function firstFighters({ helldorado }: Tables): Setup {
  return {
    ...fromProfile("attacker", "Lantern Abbot", helldorado),
    ...fromProfile("defender", "Tithe Reaver", helldorado),
  };
}

function fighterForm(role: string, { question, menu, change }: Context): HTMLElement {
  const fighters = question.fighters ?? {};
  const tables = menu.tables.helldorado;
  const [isShot, shoots] = [question.fight === "shot", question.fight === "shot" && role === "attacker"];
  const set = (key: string, value: Value) => change({ fighters: { ...fighters, [`${role}.${key}`]: value } });
  const control = ({ name, least, most }: Setting) => {
    const [label, value] = [
      LABELS[name] ?? inWords(name.replace("abilities.", "")),
      fighters[`${role}.${name}`],
    ];
    if (most === 1) return toggle(label, "", Boolean(value), (on) => set(name, on));
    const lowest = name === "modifier" ? least : Number(name === "defense" || name === "life");
    return row(
      label,
      HELP[name] ?? "",
      stepper(label, Number(value) || 0, lowest, most, (n) => set(name, n)),
    );
  };
  const main = shoots
    ? ["tir"]
    : isShot
      ? ["defense", "pr", "life", "cover"]
      : ["cbt", "defense", "pr", "life", "vae_victis"];
  const more = tables.numbers.filter(({ name }) => ![...main, "cbt", "tir", "cursed_turns"].includes(name));

  const key = shoots && fighters[`${role}.shot_damage`] ? "shot_damage" : "damage";
  const damage = [fighters[`${role}.${key}`] ?? []].flat().map(Number);
  const entry = (value: number, place: number) =>
    numberBox(`Damage for ${place + 1}`, value, 0, tables.maxDamage, (n) => set(key, damage.with(place, n)));

  const choices = tables.profiles.map(({ name }) => ({ name: `${name}`, group: "invented examples" }));
  const pick = (name: string) =>
    change({
      fighters: name
        ? { ...part(fighters, [role], false), ...fromProfile(role, name, tables) }
        : part(fighters, [`${role}.name`], false),
    });
  return panel(
    inWords(role),
    h(
      "div.unit",
      {},
      picker("Profile", "Your own fighter", choices, `${fighters[`${role}.name`] ?? ""}`, pick),
    ),
    h("div", {}, tables.numbers.filter(({ name }) => main.includes(name)).map(control)),
    (shoots || !isShot) &&
      h(
        "div.row.wide",
        {},
        h("span.label", {}, "Damage", h("small", {}, "1 to 5 hits")),
        h("div.damage", {}, damage.map(entry)),
      ),
    folded("More", false, more.map(control)),
  );
}

function showExchange(odds: ExchangeOdds): [Child, Child] {
  const { shot } = odds.scenario;
  const side = (i: number, label: string, mean: number, dies: number | null) =>
    h(
      `div.side.series${i}`,
      {},
      figure(label, mean.toFixed(2)),
      dies !== null && figure(i ? "Dies" : "Kills", percent(dies, 0)),
    );
  const series = shot ? [odds.damage_to_defender] : [odds.damage_to_defender, odds.damage_to_attacker];
  return [
    [
      figures(
        side(0, "Deals", series[0].mean, odds.defender_dies),
        !shot && side(1, "Suffers", series[1].mean, odds.attacker_dies),
      ),
      chart("damage", ...series),
      unmodelled(odds.unmodelled),
    ],
    series.map((damage, i) =>
      panel(`Damage to the ${i ? "attacker" : "defender"}`, chances("Damage", damage)),
    ),
  ];
}

function showDuel(duel: DuelOdds): [Child, Child] {
  const ends =
    duel.mean_exchanges === null ? "" : `, in ${duel.mean_exchanges.toFixed(1)} exchanges on average`;
  const shares = [duel.wins[0], duel.both_die + duel.stalemate, duel.wins[1]];
  return [
    [
      figures(
        h("div.side.series0", {}, figure("Attacker wins", percent(duel.wins[0]))),
        figure("Both die", percent(duel.both_die)),
        duel.stalemate > 1e-9 && figure("Stalemate", percent(duel.stalemate)),
        h("div.side.series1", {}, figure("Defender wins", percent(duel.wins[1]))),
      ),
      h(
        "div.shares",
        {},
        shares.map((share, i) =>
          h(["i.series0", "i", "i.series1"][i], { style: `flex: ${share.toFixed(4)}` }),
        ),
      ),
      h("p.verdict", {}, `${inWords(duel.verdict)}${ends}`),
      unmodelled(duel.unmodelled),
    ],
    duel.exchanges &&
      panel(
        "How long it lasts",
        chart("exchanges", duel.exchanges),
        h("p.hint", {}, `It ends${ends.slice(1)}.`),
      ),
  ];
}

export function hellDoradoTab(context: Context): View {
  const { question, solved, change } = context;
  const [summary, details] = solved.duel
    ? showDuel(solved.duel)
    : solved.exchange
      ? showExchange(solved.exchange)
      : [];
  const fights = segments(
    "fight",
    "Kind of fight",
    FIGHTS.map((fight) => [fight, inWords(fight)]),
    question.fight,
    (fight) => change({ fight }),
  );
  return {
    summary,
    details,
    form: [
      h("div.panel.across.bar", {}, fights),
      fighterForm("attacker", context),
      fighterForm("defender", context),
    ],
  };
}
