// Texts and lists in the names of cards, as people write them.

import { EnfiladeError, quoted } from "../errors.js";
import * as values from "../values.js";
import { limits, cards as vocabulary } from "../vocabulary.json";

/** One line of text, without stray spaces or control characters. */
export function text(value: unknown, field: string): string {
  if (typeof value !== "string") throw new EnfiladeError(`must be text, not ${quoted(value)}`, field);
  const line = value.replace(/\s+/g, " ").trim();
  if (line.length > limits.NAME)
    throw new EnfiladeError(`is longer than the limit of ${limits.NAME} characters`, field);
  return line.replace(/\p{C}/gu, "").normalize().trim();
}

/** A list, or one text with separators. */
export function items(value: unknown, field: string, separators = /\+/): unknown[] {
  const listed =
    typeof value === "string"
      ? value
          .split(separators)
          .map((part) => part.trim())
          .filter(Boolean)
      : value;
  if (!Array.isArray(listed)) throw new EnfiladeError(`must be a list, not ${quoted(listed)}`, field);
  if (listed.length > limits.CARD_LIST) {
    throw new EnfiladeError(`has more than the limit of ${limits.CARD_LIST} entries`, field);
  }
  return [...listed];
}

/** The key that a faction, a slot or a rank is known by, as "empire" is for "Imperial". */
export function usualWord(written: string): string {
  return values.lookUp(vocabulary.otherWords, values.fold(written)) ?? values.fold(written);
}

/** An army's faction, or "" if none is given. */
export function army(value: unknown): string {
  if (value === null || value === undefined || value === "") return "";
  const usual = typeof value === "string" ? usualWord(value) : "";
  return vocabulary.factions.includes(usual) ? usual : values.word(value, "faction", vocabulary.factions);
}
