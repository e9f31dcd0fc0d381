// What to do with attack dice as they fell.

import { call, legion } from "../core.js";
import { EnfiladeError } from "../errors.js";
import type { Asked } from "../options.js";
import { sum } from "../results.js";
import type { Advice, AdviceOption } from "../types.js";
import { counted } from "../values.js";
import { type Attack, wanted } from "./attack.js";
import { poolText, readFaces } from "./dice-text.js";

const attackFaces = () => legion.faces.filter((face) => face !== "block");

export function advise(attack: Attack, faces: unknown, asked: Asked): Advice {
  const goal = wanted(asked);
  const advice = adviceOn(attack, readRoll(attack, faces), asked);
  const [best] = advice.options;
  const options = advice.options.map(({ token, dice, chance, mean }): AdviceOption => {
    const reroll = byColourAndFace(dice);
    return {
      advice: token === "none" ? "keep the roll" : `${token}: reroll ${rerollText(reroll)}`,
      token: token === "none" ? null : token,
      reroll,
      mean,
      cost: Number((best.mean - mean).toFixed(12)) + 0,
      chance: goal ? chance : null,
      chance_cost: goal ? Math.max(best.chance - chance, 0) : null,
    };
  });
  const steps = [
    advice.critical && `turn ${counted(advice.critical, "surge")} to crits with Critical`,
    advice.surgeTokens && `spend ${counted(advice.surgeTokens, "surge token")}`,
    advice.blanksImproved && `improve ${counted(advice.blanksImproved, "blank")} to hits`,
    advice.hitsImproved && `improve ${counted(advice.hitsImproved, "hit")} to crits`,
    advice.snipe && "take Sniper Team's single wound",
  ];
  const ifKept = steps.filter((step) => typeof step === "string");
  return { best: options[0], options, if_kept: ifKept, ...attack.report(asked) };
}

function adviceOn(attack: Attack, roll: number[][], asked: Asked) {
  try {
    const counts = new Uint8Array(roll.flat());
    return call("advise", attack.numbers, attack.settings, counts, wanted(asked), asked.timeout);
  } catch (error) {
    if (!(error instanceof EnfiladeError) || error.field !== "faces") throw error;
    throw new EnfiladeError(
      `these are ${poolText(roll.map(sum))}, but the pool is ${poolText(attack.dice)}`,
      "faces",
    );
  }
}

function byColourAndFace(dice: number[][]): AdviceOption["reroll"] {
  const reroll: AdviceOption["reroll"] = {};
  for (const [i, colour] of legion.colours.entries()) {
    const shown = attackFaces().map((face, j) => [face, dice[i][j]]);
    if (sum(dice[i])) reroll[colour] = Object.fromEntries(shown.filter(([, count]) => count));
  }
  return reroll;
}

function rerollText(reroll: AdviceOption["reroll"]): string {
  const parts = Object.entries(reroll).flatMap(([colour, faces]) =>
    Object.entries(faces).map(([face, count]) => counted(count, `${colour} ${face}`)),
  );
  return parts.join(", ") || "nothing";
}

/** The count of each face, for each colour. */
function readRoll(attack: Attack, faces: unknown): number[][] {
  let dice = readFaces(faces);
  if (dice.every(({ colour }) => colour === null)) {
    const colours = attack.dice.flatMap((count, i) => Array(count).fill(legion.colours[i]));
    if (colours.length !== dice.length) {
      throw new EnfiladeError(`${dice.length} are given, but the pool is ${poolText(attack.dice)}`, "faces");
    }
    dice = dice.map(({ face }, i) => ({ colour: colours[i], face }));
  }
  if (dice.some(({ colour }) => colour === null)) {
    throw new EnfiladeError("give the colour of every die, or of none", "faces");
  }
  if (dice.some(({ face }) => face === "block")) {
    throw new EnfiladeError("an attack die has no block", "faces", attackFaces());
  }
  const count = (colour: string, face: string) =>
    dice.filter((die) => die.colour === colour && die.face === face).length;
  return legion.colours.map((colour) => attackFaces().map((face) => Math.min(count(colour, face), 255)));
}
