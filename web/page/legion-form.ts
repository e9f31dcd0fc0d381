// The forms for the sides of a Legion attack. Their controls come from the core's keyword table.

import type { AttackOdds, Keyword } from "enfilade";
import { button, folded, inWords, panel, picker, row, segments, stepper, toggle } from "./controls.js";
import { type Child, h } from "./dom.js";
import { part, type Setup, type Value } from "./question.js";
import { poolText } from "./results.js";
import type { Menu } from "./solver.js";

// The rows that most attacks need. A card settles those of STATS, and every other row is under "More".
const STATS = [
  "attacker.dice",
  "attacker.surge",
  "defender.defense",
  "defender.surge",
  "defender.minis",
  "defender.health",
];
const MORE_STATS = ["defender.type", "defender.courage", "defender.last_health", "defender.resilience"];
const TOKENS = [
  "attacker.aim",
  "attacker.surge_tokens",
  "defender.cover",
  "defender.dodge",
  "defender.surge_tokens",
];
const LABELS: Record<string, string> = {
  aim: "Aims",
  dodge: "Dodges",
  surge: "Surge to",
  defense: "Defense die",
};

// What only cards can make use of.
const CONDITIONS: Record<string, Record<string, string>> = {
  attacker: {
    moved: "for Ram and Cumbersome",
    high_ground: "for Death From Above",
    engaged: "for Hold the Line",
    on_mission: "for Complete the Mission",
    exhausted: "cards that exhaust are not ready",
  },
  defender: { dug_in: "", wheel_mode: "" },
};
const ARCS: [string, string][] = ["front", "sides", "rear"].map((arc) => [arc, inWords(arc)]);
const RANGES: [number, string][] = [0, 1, 2, 3, 4, 5].map((band) => [band, band ? `${band}` : "Melee"]);

/** The paths of a set-up that belong to its attacker. */
export const ATTACKER = ["attacker", "range", "melee", "overrun", "arc", ...Object.keys(CONDITIONS.attacker)];

export class LegionForm {
  /** `id` tells this form's radio buttons from another's. */
  constructor(
    private readonly id: string,
    private readonly setup: Setup,
    private readonly menu: Menu,
    private readonly onChange: (setup: Setup) => void,
  ) {}

  /** `odds` tells which pool a card has formed. */
  attacker(title: string, odds?: AttackOdds, ...extra: Child[]): HTMLElement {
    const isNamed = this.has("attacker.unit");
    const range = this.setup.melee ? 0 : this.setup.range;
    const setRange = (band: number) =>
      this.onChange({ ...part(this.setup, ["melee", "overrun"], false), range: band });
    const more = [
      this.rest("attacker"),
      this.control(this.rows(["overrun"])[0]),
      isNamed && [this.conditions("attacker"), this.arc("arc", "Target is in its arc")],
    ];
    return panel(
      title,
      this.unit("attacker", "Dice, or pick a unit…"),
      isNamed
        ? h(
            "div.row.wide",
            {},
            h("span.label", {}, "Range"),
            segments(`${this.id}range`, "Range", RANGES, range, setRange),
          )
        : h(
            "div.pool",
            {},
            this.rows(["attacker.dice"]).map((field) => this.dice(field)),
          ),
      isNamed
        ? h("p.hint.formed", {}, odds && this.formed(odds))
        : this.control(this.rows(["attacker.surge"])[0]),
      h(
        "div",
        {},
        this.rows(TOKENS, "attacker").map((field) => this.control(field)),
      ),
      !isNamed && toggle("Melee", "", Boolean(this.setup.melee), (on) => this.set("melee", on)),
      this.keywords("attacker"),
      folded(this.counting("More", more), false, more),
      extra,
    );
  }

  defender(): HTMLElement {
    const isNamed = this.has("defender.unit");
    const more = [
      this.rest("defender"),
      isNamed && [this.conditions("defender"), this.arc("defender_arc", "Attacked from")],
    ];
    const guardian = [
      this.unit("guardian", "Dice, or pick a unit…"),
      h("div", {}, this.rest("guardian")),
      this.keywords("guardian"),
    ];
    return panel(
      "Defender",
      this.unit("defender", "Dice, or pick a unit…"),
      h(
        "div",
        {},
        this.rows(isNamed ? TOKENS : [...STATS, ...TOKENS], "defender").map((field) => this.control(field)),
      ),
      this.keywords("defender"),
      folded(this.counting("More", more), false, more),
      folded(
        Object.keys(part(this.setup, ["guardian"])).length ? "Guardian (set)" : "Guardian",
        false,
        guardian,
      ),
    );
  }

  private formed({ dice, title, scenario }: AttackOdds): Child {
    const { printed } = this.menu.tables.legion;
    const keywords = Object.entries(scenario.attacker?.keywords ?? {}).map(
      ([key, x]) => (printed[key] ?? inWords(key)) + (x === true ? "" : ` ${x}`),
    );
    const where = this.has("range") ? "" : (/ (at range \d+|in melee)$/.exec(title)?.[0] ?? "");
    return [h("b", {}, poolText(dice)), where, keywords.map((keyword) => `, ${keyword}`)];
  }

  private has(path: string): boolean {
    return Object.hasOwn(this.setup, path);
  }

  /** A value that is nothing, like 0 or "none", takes its key out. */
  private set(path: string, value: Value): void {
    const isNothing = !value || value === "none" || (Array.isArray(value) && !value.length);
    this.onChange(isNothing ? part(this.setup, [path], false) : { ...this.setup, [path]: value });
  }

  /** The table's rows at or under these paths, for one side if it is given. */
  private rows(starts: string[], side = ""): Keyword[] {
    const isIn = ({ path }: Keyword) =>
      starts.some((start) => path === start || path.startsWith(`${start}.`));
    return this.menu.tables.legion.fields.filter((field) => isIn(field) && field.path.startsWith(side));
  }

  /** A heading that says how many of the controls folded under it are in use. */
  private counting(heading: string, controls: Child): string {
    const rows = ([controls] as unknown[]).flat(9).filter((control) => control instanceof HTMLElement);
    const count = rows.filter(({ dataset }) => this.has(dataset.path ?? "")).length;
    return count ? `${heading} (${count} set)` : heading;
  }

  private marked(path: string, control: HTMLElement): HTMLElement {
    control.dataset.path = path;
    return control;
  }

  private rest(side: string): HTMLElement[] {
    const fromCard = this.has(`${side}.unit`) ? [...MORE_STATS, "guardian.defense", "guardian.surge"] : [];
    const elsewhere = this.rows([...STATS, ...TOKENS, ...fromCard, `${side}.keywords`]);
    const rest = this.rows([side]).filter((field) => !elsewhere.includes(field));
    const controls = rest.map((field) => this.control(field, field.kind === "choice" ? "" : field.help));
    if (side === "guardian" || !this.has(`${side}.unit`)) return controls;
    const path = `${side}.minis`;
    const minis = stepper(
      "Minis left",
      Number(this.setup[path] ?? 0),
      0,
      this.rows(["defender.minis"])[0].most,
      (n) => this.set(path, n),
    );
    return [this.marked(path, row("Minis left", "0 is all of them", minis)), ...controls];
  }

  private conditions(side: string): HTMLElement[] {
    return Object.entries(CONDITIONS[side]).map(([key, help]) =>
      this.marked(
        key,
        toggle(inWords(key), help, Boolean(this.setup[key]), (on) => this.set(key, on)),
      ),
    );
  }

  private arc(key: string, label: string): HTMLElement {
    const set = (arc: string) => this.set(key, arc === "front" ? "" : arc);
    return this.marked(
      key,
      row(label, "", segments(this.id + key, label, ARCS, this.setup[key] ?? "front", set)),
    );
  }

  private control({ path, kind, most, help: words }: Keyword, help = ""): HTMLElement {
    const key = path.split(".").pop() ?? "";
    const [label, value] = [LABELS[key] ?? inWords(key), this.setup[path]];
    const said = help.toLowerCase() === inWords(key).toLowerCase() ? "" : help;
    const set = (changed: Value) => this.set(path, changed);
    if (kind === "flag") return this.marked(path, toggle(label, said, Boolean(value), set));
    if (kind === "choice") {
      const options = words.split(" ").map((word): [string, string] => [word, inWords(word.split("_")[0])]);
      return this.marked(
        path,
        row(label, said, segments(this.id + path, label, options, value ?? options[0][0], set)),
      );
    }
    // Left out, both of these are 1. A courage of 0 is the printed dash.
    const usual = Number(key === "courage" || (key === "health" && this.has("defender.minis")));
    const setCount = (n: number) => (usual && !n ? this.onChange({ ...this.setup, [path]: "-" }) : set(n));
    const count = stepper(label, Number(value ?? usual) || 0, key === "health" ? usual : 0, most, setCount);
    return this.marked(path, row(label, said, count));
  }

  private dice({ path, most }: Keyword): HTMLElement {
    const colour = path.split(".")[2];
    const count = stepper(`${inWords(colour)} dice`, Number(this.setup[path] ?? 0), 0, most, (n) =>
      this.set(path, n),
    );
    return h(`div.dice.${colour}`, {}, count, h("span", { "aria-hidden": "true" }, inWords(colour)));
  }

  private unit(side: string, none: string): HTMLElement {
    const name = `${this.setup[`${side}.unit`] ?? ""}`;
    const taken = [this.setup[`${side}.upgrades`] ?? []].flat().map(String);
    const offered = new Map(this.menu.upgrades).get([name, ...taken].join(" + ")) ?? [];
    const setUpgrades = (upgrades: string[]) => this.set(`${side}.upgrades`, upgrades);
    const chip = (upgrade: string, place: number) =>
      button(
        [upgrade, h("b", { "aria-hidden": "true" }, "×")],
        () => setUpgrades(taken.toSpliced(place, 1)),
        {
          class: "chip",
          "aria-label": `Remove ${upgrade}`,
        },
      );
    return h(
      "div.unit",
      {},
      picker("Unit", name ? "Dice, with no card" : none, this.menu.units, name, (unit) =>
        this.setUnit(side, unit),
      ),
      h("div.chips", {}, taken.map(chip)),
      name &&
        offered.length > 0 &&
        picker("Add an upgrade", "Add an upgrade…", offered, "", (one) => setUpgrades([...taken, one])),
    );
  }

  /** A new card replaces the side's stats and keywords, and leaves its tokens. */
  private setUnit(side: string, unit: string): void {
    const conditions =
      side === "attacker"
        ? ATTACKER
        : side === "defender"
          ? ["defender_arc", ...Object.keys(CONDITIONS.defender)]
          : [];
    const setup = { ...part(this.setup, [side, ...conditions], false), ...part(this.setup, TOKENS) };
    if (unit) setup[`${side}.unit`] = unit;
    if (unit && side === "attacker" && this.has("range")) setup.range = this.setup.range;
    this.onChange(setup);
  }

  private keywords(side: string): HTMLElement {
    const nameOf = ({ path }: Keyword) => {
      const key = path.split(".")[2];
      return this.menu.tables.legion.printed[key] ?? inWords(key);
    };
    const all = this.rows([`${side}.keywords`]);
    const others = all.filter(({ path }) => !this.has(path));
    const add = (name: string) => {
      const field = others.find((one) => nameOf(one) === name);
      if (field) this.set(field.path, field.kind === "flag" || 1);
    };
    const choices = others.map((field) => ({ name: nameOf(field), group: "" }));
    return h(
      "div.keywords",
      {},
      h(
        "div",
        {},
        all.filter(({ path }) => this.has(path)).map((field) => this.keyword(field, nameOf(field))),
      ),
      picker("Add a keyword", "Add a keyword…", choices, "", add),
    );
  }

  private keyword({ path, kind, most, help }: Keyword, name: string): HTMLElement {
    const value = this.setup[path];
    const remove = button("×", () => this.set(path, 0), { class: "remove", "aria-label": `Remove ${name}` });
    if (kind === "flag") return row(name, help, remove);
    const count = value === "all" ? remove : stepper(name, Number(value), 0, most, (n) => this.set(path, n));
    const all =
      kind === "armor" &&
      toggle("Every hit", "Armor with no number", value === "all", (on) => this.set(path, on ? "all" : 1));
    return h("div", {}, row(name, help, count), all);
  }
}
