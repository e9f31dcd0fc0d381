import type { Setup } from "./question.js";

/** The faces that the user taps in. Every other die is a blank. */
export const FACES = ["crit", "hit", "surge"];

/** The face of each of a colour's dice. */
export function facesOf(roll: Setup, colour: string, count: number): string[] {
  const tapped = FACES.flatMap((face) =>
    Array(Math.min(Number(roll[`${colour}.${face}`] ?? 0), count)).fill(face),
  );
  return [...tapped, ...Array(count).fill("blank")].slice(0, count);
}
