// Dice as players write them: a pool such as "2 red, 3 black", and faces such as "red: hit, 2 blanks".

import { legion } from "../core.js";
import { EnfiladeError, quoted, unknown } from "../errors.js";
import * as values from "../values.js";
import { limits } from "../vocabulary.json";

/** Each word of the text, with the number that stands before it. */
function* counted(text: string, field: string): Generator<[number | null, string]> {
  if (text.length > 10 * limits.FACES) throw new EnfiladeError("is far too long", field);
  let count: number | null = null;
  for (const token of text.toLowerCase().match(/-?\d+(\.\d+)?|\p{L}+/gu) ?? []) {
    if (/\d$/.test(token)) {
      if (count !== null) break;
      count = values.whole(token, field, 0, limits.FACES);
    } else if (!["x", "and", "die", "dice"].includes(token)) {
      yield [count, token];
      count = null;
    }
  }
  if (count !== null)
    throw new EnfiladeError(`the number ${count} must be followed by what it counts`, field);
}

/** The dice of "2 red, 3 black", "2r 3b" or "rrbbb". */
export function readPool(text: string, field: string): Record<string, number> {
  const pool = Object.fromEntries(legion.colours.map((colour) => [colour, 0]));
  for (const [count, word] of counted(text, field)) {
    const byInitial = [...word].map((letter) => legion.colours.find((colour) => colour[0] === letter));
    for (const [place, colour] of (legion.colours.includes(word) ? [word] : byInitial).entries()) {
      if (!colour) throw unknown("colour", word, legion.colours, field);
      pool[colour] += place ? 1 : (count ?? 1);
    }
  }
  return pool;
}

export interface Thrown {
  colour: string | null;
  face: string;
}

/** The colour, where one is given, and the face of each die. A colour holds until the next. */
export function readFaces(faces: unknown): Thrown[] {
  const dice: Thrown[] = [];
  let colour: string | null = null;
  let waiting: number | null = null;
  for (const [count, word] of counted(asText(faces), "faces")) {
    if (legion.colours.includes(word) && waiting === null) {
      [colour, waiting] = [word, count];
      continue;
    }
    const face = /^miss(es)?$/.test(word) ? "blank" : word.replace(/s$/, "");
    if (!legion.faces.includes(face)) throw unknown("face", word, legion.faces, "faces");
    dice.push(...Array(count ?? waiting ?? 1).fill({ colour, face }));
    waiting = null;
    if (dice.length > limits.FACES) throw new EnfiladeError(`holds more than ${limits.FACES} dice`, "faces");
  }
  if (waiting !== null) {
    throw new EnfiladeError(`does not say what the last ${waiting} ${colour} dice show`, "faces");
  }
  return dice;
}

function asText(faces: unknown, depth = 0): string {
  if (typeof faces === "string") return faces;
  if (depth < 2 && values.isTable(faces)) {
    const part = ([key, shown]: [string, unknown]) =>
      Number.isInteger(shown) ? `${shown} ${key}` : `${key} ${asText(shown, depth + 1)}`;
    return Object.entries(faces).map(part).join(" ");
  }
  if (depth < 2 && Array.isArray(faces) && faces.length <= limits.FACES) {
    return faces.map((face) => asText(face, depth + 1)).join(" ");
  }
  throw new EnfiladeError(
    `must be faces such as "red: hit blank, white: 2 surges", not ${quoted(faces)}`,
    "faces",
  );
}

/** A pool in words, from its count of each colour. */
export function poolText(dice: number[]): string {
  return (
    legion.colours.flatMap((colour, i) => (dice[i] ? [`${dice[i]} ${colour}`] : [])).join(", ") || "no dice"
  );
}
