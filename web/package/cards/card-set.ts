// A set of cards. Names are found here, and what a card does is the core's.

import cards2018 from "../../../python/enfilade/cards/data/2018.json";
import cards2026 from "../../../python/enfilade/cards/data/2026.json";
import { call, type Fielded } from "../core.js";
import { EnfiladeError, quoted } from "../errors.js";
import type { Choice } from "../types.js";
import * as values from "../values.js";
import { limits, rules, cards as vocabulary } from "../vocabulary.json";
import { hashOf } from "./hash.js";
import { type Card, fullName, meansOwnWeapon, Names, otherNames } from "./names.js";
import * as notation from "./notation.js";

const KINDS = ["units", "upgrades", "commands", "battle_cards"];
const NOT_A_SET = "is not a card set: write one with `enfilade cards export FILE`";

let setsLoaded = 0;
const forgotten = new FinalizationRegistry((set: number) => call("dropCards", set));

export class CardSet {
  readonly edition: string;
  readonly source: string;
  /** Sixteen hex digits that change when any card does. */
  readonly hash: string;
  private readonly number = ++setsLoaded;
  private readonly unitCards: Card[];
  private readonly upgradeCards: Card[];
  private readonly unitNames: Names;
  private readonly upgradeNames: Names;

  /** @internal */
  constructor(exported: unknown, knownHash?: string) {
    const top = parsed(exported);
    const [units, upgrades, ...others] = KINDS.map((kind) => cardsIn(top.get(kind) ?? [], kind));
    this.edition = values.word(top.get("edition") ?? "2026", "edition", Object.keys(vocabulary.moreCards));
    this.source = notation.text(`${top.get("source") ?? ""}`.slice(0, limits.NAME), "source");
    call("loadCards", this.number, { units, upgrades });
    forgotten.register(this, this.number);
    this.hash = knownHash ?? hashOf([units, upgrades, ...others].flat());
    const advice = this.source.startsWith("built-in")
      ? `. ${values.lookUp(vocabulary.moreCards, this.edition)}`
      : "";
    [this.unitCards, this.unitNames] = [units, new Names("unit", units, advice)];
    [this.upgradeCards, this.upgradeNames] = [upgrades, new Names("upgrade", upgrades, advice)];
  }

  /** Every unit, by faction and name. */
  units(): Choice[] {
    return sorted(
      this.unitCards.map((card) => ({ name: this.unitNames.label(card), group: card.faction ?? "" })),
    );
  }

  /** The upgrades that a unit could add to those that it has, by slot and name. */
  upgradesFor(unit: string, upgrades: string[] = []): Choice[] {
    const offered = call("upgradesOffered", this.field(unit, upgrades, null, "unit")).map(
      (place) => this.upgradeCards[place],
    );
    return sorted(offered.map((card) => ({ name: this.upgradeNames.label(card), group: card.slot ?? "" })));
  }

  /**
   * A unit with its upgrades, as in "Stormtroopers + DLT-19", and with any that it must equip.
   * @internal
   */
  field(unit: unknown, upgrades: unknown, faction: unknown, field: string): Fielded {
    const listed = notation.items(upgrades, `${field}.upgrades`);
    if (typeof unit !== "string")
      throw new EnfiladeError(`must be the name of a unit, not ${quoted(unit)}`, field);
    const [first, ...more] = this.unitNames.exactly(unit.slice(0, 999)).length ? [unit] : unit.split("+");
    const names = notation.items([...more, ...listed], field);
    const army = notation.army(faction);
    const card = this.unitNames.one(
      first,
      (one) => !army || [one.faction, ...(one.hired_by ?? [])].includes(army),
      field,
    );
    const fielded: Fielded = {
      set: this.number,
      unit: this.unitCards.indexOf(card),
      upgrades: [],
      otherNames: [card.name, fullName(card)].flatMap(otherNames),
    };
    for (const name of names) {
      const upgrade = this.upgradeNames.one(
        name,
        (one) => call("suits", fielded, this.upgradeCards.indexOf(one), army),
        field,
      );
      if (meansOwnWeapon(`${name}`, card, upgrade)) {
        const cause = `${quoted(`${name}`.trim())} is a weapon of ${card.name}, not an upgrade`;
        throw new EnfiladeError(`${cause}: choose weapons with \`--weapon\` or \`weapons=\``, field);
      }
      fielded.upgrades.push(this.upgradeCards.indexOf(upgrade));
    }
    for (const place of fielded.upgrades) {
      const reason = call("misfit", fielded, place);
      if (reason) throw new EnfiladeError(reason, field);
    }
    for (const [place, { id }] of this.upgradeCards.entries()) {
      if (card.equip?.includes(id) && !fielded.upgrades.includes(place)) fielded.upgrades.push(place);
    }
    return fielded;
  }

  /**
   * A fielded unit's name, with a title or a faction where another unit shares it.
   * @internal
   */
  label({ unit, upgrades }: Fielded): string {
    const names = upgrades.map((place) => this.upgradeCards[place].name);
    return [this.unitNames.label(this.unitCards[unit]), ...names].join(" + ");
  }
}

function sorted(choices: Choice[]): Choice[] {
  return choices.sort((a, b) => a.group.localeCompare(b.group) || a.name.localeCompare(b.name));
}

/** The top of a set, as a copy that its caller cannot change. */
function parsed(exported: unknown): values.Table {
  let data: unknown;
  try {
    data = JSON.parse(typeof exported === "string" ? exported.trim() : JSON.stringify(exported));
  } catch {
    throw new EnfiladeError(NOT_A_SET, "cards");
  }
  const top = new Map(values.isTable(data) ? Object.entries(data) : []);
  if (top.get("format") !== vocabulary.format) throw new EnfiladeError(NOT_A_SET, "cards");
  if (values.whole(top.get("version"), "version", 0, 1e6) !== vocabulary.version) {
    const cause = `this card set was saved in format ${quoted(top.get("version"))}, and this Enfilade reads format ${vocabulary.version}`;
    throw new EnfiladeError(cause, "version");
  }
  return top;
}

/** The core checks the rest of each card. */
function cardsIn(listed: unknown, kind: string): Card[] {
  if (!Array.isArray(listed)) throw new EnfiladeError(`must be a list, not ${quoted(listed)}`, kind);
  if (listed.length > limits.CARDS) {
    throw new EnfiladeError(`has more than the limit of ${values.grouped(limits.CARDS)} cards`, kind);
  }
  for (const [index, card] of listed.entries()) {
    const field = `${kind}[${index}]`;
    for (const key of ["name", "id"]) values.name(values.table(card, field).get(key), `${field}.${key}`);
    for (const key of ["title", "faction", "slot", "rank", "affiliation"])
      notation.text(card[key] ?? "", `${field}.${key}`);
    for (const key of ["minis", "health"])
      values.whole(card[key] ?? 1, `${field}.${key}`, Number(key === "health"), limits.CARD_NUMBER);
    const list = (key: string) => notation.items(card[key] ?? [], `${field}.${key}`);
    for (const key of ["aliases", "hired_by"])
      for (const name of list(key)) values.name(name, `${field}.${key}`);
    for (const weapon of list("weapons")) values.name((weapon as Card)?.name, `${field}.weapons`);
  }
  return listed;
}

const starters = new Map<string, CardSet>();

/** The starter cards for a rule set. */
export function builtIn(ruleSet: string): CardSet {
  const data = values.lookUp(rules.editions, ruleSet) === cards2018.edition ? cards2018 : cards2026;
  const cards = starters.get(data.edition) ?? new CardSet(data, data.hash);
  starters.set(data.edition, cards);
  return cards;
}
