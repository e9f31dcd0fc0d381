// Everything that the user has tapped in, and the link that holds it.

export type Value = number | boolean | string | (number | string)[];
/** A scenario's values by their dotted paths, such as "attacker.dice.red". */
export type Setup = Record<string, Value>;

export const TABS = ["odds", "reroll", "compare", "focus", "helldorado"] as const;
export const FIGHTS = ["melee", "shot", "duel"] as const;

export interface Question {
  tab: (typeof TABS)[number];
  rules: string;
  /** The hash of the user's own cards, if the question was asked with them. */
  cards: string;
  /** The wounds to play for; 0 plays for the mean. */
  goal: number;
  attack: Setup;
  /** The second set-up of a comparison. */
  other: Setup | null;
  /** The dice as they fell, as in "red.hit", and the "aim" and "observation" tokens left once any is spent. */
  roll: Setup;
  /** The attackers of focus fire. Their target is the defender of `attack`. */
  attackers: Setup[];
  fight: (typeof FIGHTS)[number];
  fighters: Setup | null;
}

/** What a link leaves out has these values, so they are part of its format. */
function blank(): Question {
  return {
    tab: "odds",
    rules: "legion-2026",
    cards: "",
    goal: 0,
    attack: {},
    other: null,
    roll: {},
    attackers: [],
    fight: "melee",
    fighters: null,
  };
}

export function firstQuestion(): Question {
  const attack = {
    "attacker.dice.black": 4,
    "attacker.aim": 1,
    "defender.defense": "white",
    "defender.minis": 4,
  };
  return { ...blank(), attack };
}

/** The entries whose paths are, or with `wanted` false are not, in these tables or among these keys. */
export function part(setup: Setup, starts: string[], wanted = true): Setup {
  const isIn = (path: string) => starts.some((start) => path === start || path.startsWith(`${start}.`));
  return Object.fromEntries(Object.entries(setup).filter(([path]) => isIn(path) === wanted));
}

/** The set-up as a scenario's tables. */
export function nested(setup: Setup): Record<string, unknown> {
  const top = Object.create(null);
  for (const [path, value] of Object.entries(setup)) {
    const keys = path.split(".");
    let table = top;
    for (const key of keys.slice(0, -1)) {
      if (typeof table[key] !== "object" || Array.isArray(table[key])) table[key] = Object.create(null);
      table = table[key];
    }
    table[keys[keys.length - 1]] = value;
  }
  return top;
}

const VERSION = 1;
const DAMAGED = "This link is damaged, perhaps cut short, so here is a new question.";

/** Adler-32, which tells a mangled link from another question. */
function checksum(text: string): string {
  let [low, high] = [1, 0];
  for (const letter of text) {
    low = (low + letter.charCodeAt(0)) % 65521;
    high = (high + low) % 65521;
  }
  return (high * 65536 + low).toString(16);
}

/** The address's fragment: the version, the question as JSON in URL-safe Base64, and its checksum. */
export function toLink(question: Question): string {
  const usual: Record<string, unknown> = { ...blank() };
  const given = Object.entries(question).filter(
    ([key, value]) => JSON.stringify(value) !== JSON.stringify(usual[key]),
  );
  const bytes = new TextEncoder().encode(JSON.stringify(Object.fromEntries(given)));
  const text = btoa(String.fromCharCode(...bytes))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");
  return `#${VERSION}.${text}.${checksum(text)}`;
}

/** The question of a fragment, or what to tell the user in its place. */
export function fromLink(fragment: string): Question | string {
  const version = Number(/^#(\d{1,4})\./.exec(fragment)?.[1]);
  if (version > VERSION)
    return `This link is of version ${version}, and this calculator reads version ${VERSION}.`;
  // A link at the end of a sentence often picks up its punctuation.
  const [, text, check] = /^#1\.([\w-]{1,30000})\.([\da-f]+)[.,;:!?)]*$/.exec(fragment) ?? [];
  if (!text || checksum(text) !== check) return DAMAGED;
  try {
    const bytes = Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (c) =>
      c.charCodeAt(0),
    );
    const question = { ...blank(), ...JSON.parse(new TextDecoder().decode(bytes)) };
    return isSound(question) ? question : DAMAGED;
  } catch {
    return DAMAGED;
  }
}

/** Whether the page can show it. The engine judges the values. */
function isSound(question: Question): boolean {
  const isPlain = (value: unknown) => ["number", "boolean", "string"].includes(typeof value);
  const isValue = (value: unknown) =>
    Array.isArray(value) ? value.length < 100 && value.every(isPlain) : isPlain(value);
  const isSetup = (setup: Setup) => setup.constructor === Object && Object.values(setup).every(isValue);
  const { attack, other, roll, fighters, attackers } = question;
  return (
    Object.keys(question).length === Object.keys(blank()).length &&
    TABS.includes(question.tab) &&
    FIGHTS.includes(question.fight) &&
    [question.rules, question.cards].every((text) => typeof text === "string") &&
    Number.isInteger(question.goal) &&
    attackers.length < 100 &&
    [attack, other ?? {}, roll, fighters ?? {}, ...attackers].every(isSetup) &&
    Object.values(roll).every((count) => Number.isInteger(count) && Number(count) >= 0)
  );
}
