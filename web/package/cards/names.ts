// Finding cards by the names that people give them.

import { EnfiladeError, quoted } from "../errors.js";
import { closeMatches } from "../likeness.js";
import { fold } from "../values.js";
import { cards as vocabulary } from "../vocabulary.json";
import { text, usualWord } from "./notation.js";

/** As much of a card as names are found by. */
export interface Card {
  id: string;
  name: string;
  title?: string;
  aliases?: string[];
  faction?: string;
  slot?: string;
  rank?: string;
  affiliation?: string;
  hired_by?: string[];
  equip?: string[];
  weapons?: { name: string }[];
}
type Fits = (card: Card) => boolean;

// What a word in brackets after a name may speak of: "AT-RT (Republic)", "Echo (Clone Force 99)".
const QUALITIES = ["faction", "slot", "rank", "title", "affiliation"] as const;
// Below this, short names match by chance: "Pao" is 0.67 like "Plo".
const LEAST_LIKENESS = 0.75;
const BY_WEAPON = 3; // the least close way to name a card

/** One kind of card, by name. Case, accents, spaces and punctuation never matter. */
export class Names {
  /** For each spelling, its cards by closeness. */
  private readonly whole = new Map<string, Card[][]>();
  private readonly words: [Card, string[]][] = [];

  /** `advice` follows the refusal of an unknown name. */
  constructor(
    private readonly what: string,
    cards: Card[],
    private readonly advice = "",
  ) {
    for (const card of cards) {
      for (const [closeness, spelling] of spellings(card)) {
        const tiers = this.whole.get(squashed(spelling)) ?? [[], [], [], []];
        tiers[closeness].push(card);
        this.whole.set(squashed(spelling), tiers);
        this.words.push([card, stems(spelling)]);
      }
    }
  }

  /** The cards with this whole name, title or alias, preferring those that `fits` accepts. */
  exactly(name: string, fits?: Fits): Card[] {
    const [tiers, split] = [this.whole.get(squashed(name)), qualified(name)];
    if (tiers || !split) return first(tiers ?? [], fits);
    const named = this.whole.get(squashed(split[1])) ?? [];
    return first(
      named.map((tier) => tier.filter((card) => is(card, split[2]))),
      fits,
    );
  }

  /** The cards whose name holds these words: "DLT-19", "Vader", "B1 droid". */
  private partly(name: string, fits?: Fits): Card[] {
    const split = qualified(name);
    if (split) {
      const found = this.partly(split[1], fits).filter((card) => is(card, split[2]));
      return found.length ? found : this.partly(`${split[1]} ${split[2]}`, fits);
    }
    const words = stems(name);
    const count = (list: string[], word: string) => list.filter((one) => one === word).length;
    // Older cards called every heavy weapon's mini a trooper.
    const bare = words.filter((word) => word !== "trooper");
    const tests: ((spelling: string[]) => boolean)[] = [
      (spelling) => `${spelling}` === `${words}`,
      (spelling) => hasRun(spelling, words.join("")),
      (spelling) => words.every((word) => count(spelling, word) >= count(words, word)),
      (spelling) => /\d/.test(`${bare}`) && bare.every((word) => spelling.includes(word)),
    ];
    const tiers = tests.map((test) =>
      this.words.flatMap(([card, spelling]) => (test(spelling) ? [card] : [])),
    );
    return words.length ? first(tiers, fits) : [];
  }

  private candidates(name: string, fits: Fits): Card[] {
    const found = this.exactly(name, fits);
    if (this.whole.get(squashed(name))?.findIndex((tier) => tier.length) === BY_WEAPON && !found.some(fits)) {
      // On an AT-ST, "Mortar" is its own launcher and not the weapon of a clone trooper's card.
      const fitting = this.partly(name, fits).filter(fits);
      return fitting.length ? fitting : found;
    }
    return found.length ? found : this.partly(name, fits);
  }

  /** The one card that the name means, or a refusal that names the candidates. */
  one(given: unknown, fits: Fits, field: string): Card {
    const name = text(given, field);
    const found = this.candidates(name, fits);
    if (found.length === 1) return found[0];
    const labels = (cards: Card[]) => cards.slice(0, 12).map((card) => this.label(card));
    if (!found.length) {
      throw new EnfiladeError(
        `${quoted(name)} is not a known ${this.what}${this.advice}`,
        field,
        labels(this.near(name, fits)),
      );
    }
    const better = found.some(fits) ? [] : this.near(name, fits).filter(fits);
    throw new EnfiladeError(
      `${quoted(name)} could be any of ${found.length} ${this.what}s`,
      field,
      labels([...better, ...found]),
    );
  }

  /** Up to three cards that a misspelt or former name may mean. */
  private near(name: string, fits: Fits): Card[] {
    const renamed = first(
      otherNames(name).map((other) => this.exactly(other)),
      fits,
    );
    if (renamed.length) return renamed.slice(0, 3);
    const words = stems(name);
    // A name is also set against the first words of each card's, so that "DLT-91" finds the DLT-19.
    const near = new Map<string, Card[]>();
    for (const [card, spelling] of this.words) {
      for (const form of [spelling.join(""), spelling.slice(0, words.length).join("")]) {
        near.set(form, [...(near.get(form) ?? []), card]);
      }
    }
    const forms = closeMatches(words.join("").slice(0, 80), near.keys(), LEAST_LIKENESS, 12);
    return first([forms.flatMap((form) => near.get(form) ?? [])], fits).slice(0, 3);
  }

  /** The shortest name that finds this card and no other. */
  label(card: Card): string {
    const inWords = (key: string) =>
      key.replaceAll("_", " ").replace(/\b[a-z]/g, (letter) => letter.toUpperCase());
    const told = QUALITIES.slice(0, 3).flatMap((key) =>
      card[key] ? [`${fullName(card)} (${inWords(card[key])})`] : [],
    );
    const isOwn = (name: string) => this.exactly(name).length === 1 && this.exactly(name)[0] === card;
    return (
      [card.name, fullName(card), ...told, ...(card.aliases ?? []), card.id].find(isOwn) ?? fullName(card)
    );
  }
}

export function fullName({ name, title }: Card): string {
  return title ? `${name}, ${title}` : name;
}

/** What else the card of this name has been called. */
export function otherNames(name: string): string[] {
  const isThis = (other: string) => squashed(other) === squashed(name);
  return vocabulary.sameCard.flatMap((row) =>
    row.some(isThis) ? row.filter((other) => !isThis(other)) : [],
  );
}

/** Whether a name fits the unit's own weapon, and found the upgrade only through that card's weapon. */
export function meansOwnWeapon(name: string, unit: Card, upgrade: Card): boolean {
  const isIn = (spelling: string) => hasRun(stems(spelling), stems(name).join(""));
  const isTheirs = spellings(upgrade).some(
    ([closeness, spelling]) => closeness !== BY_WEAPON && isIn(spelling),
  );
  return !isTheirs && (unit.weapons ?? []).some((weapon) => isIn(weapon.name));
}

/** Each way to name a card, with 0 for the closest. */
function spellings(card: Card): [number, string][] {
  const [full, aliases] = [fullName(card), card.aliases ?? []];
  const at = (closeness: number, names: string[]) => names.map((name): [number, string] => [closeness, name]);
  // An exporter that tells namesakes apart as "Rook Kast (Saxon)" means the other one by "Rook Kast".
  const isQualified = aliases.some((alias) => alias.includes(full) && alias !== full);
  return [
    ...at(Number(isQualified), [full]),
    ...at(1, card.title ? [card.name] : []),
    ...at(2, [card.id, ...aliases]),
    ...at(BY_WEAPON, card.slot ? (card.weapons ?? []).map(({ name }) => name) : []),
  ];
}

function first(tiers: Card[][], fits?: Fits): Card[] {
  const fitting = fits ? tiers.map((tier) => tier.filter(fits)) : [];
  return [...new Set([...fitting, ...tiers].find((tier) => tier.length))];
}

function qualified(name: string): RegExpExecArray | null {
  return /^([^([]+)[([]([^([]+)[)\]]\s*$/.exec(name);
}

function is(card: Card, quality: string): boolean {
  return QUALITIES.some((key) => card[key] && [fold(quality), usualWord(quality)].includes(fold(card[key])));
}

/** A name's letters and digits alone. */
function squashed(name: string): string {
  return fold(name).replaceAll("_", "");
}

function stems(name: string): string[] {
  return fold(name)
    .split("_")
    .filter(Boolean)
    .map((word) => word.replace(/^(\p{L}{3,})s$/u, "$1"));
}

/** Whether some neighbouring words spell `run`, so that "dlt19" finds "DLT-19" but not "DLT-19x". */
function hasRun(words: string[], run: string): boolean {
  const spells = (start: number) => words.some((_, last) => words.slice(start, last + 1).join("") === run);
  return words.join("").includes(run) && words.some((_, start) => spells(start));
}
