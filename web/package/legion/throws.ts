// One attack with real dice, told step by step.

import { call, legion, type Moment } from "../core.js";
import type { Asked } from "../options.js";
import { seeded } from "../results.js";
import type { AttackThrow } from "../types.js";
import { counted, lookUp } from "../values.js";
import { legion as vocabulary } from "../vocabulary.json";
import type { Attack } from "./attack.js";
import { readFaces } from "./dice-text.js";

/** Attack number `index` of a seed, or the one that scripted faces give. */
export function throwAttack(
  attack: Attack,
  asked: Asked,
  seed: bigint,
  index: bigint,
  faces: unknown,
): AttackThrow {
  const script = faces === null ? null : readFaces(faces).map(({ face }) => legion.faces.indexOf(face));
  const story = call("throwAttack", ...attack.played(asked), seed, index, script);
  const results = legion.results.map((name, i) => {
    const result = name === "vehicle_damage" ? legion.damage[story.results[i]] : story.results[i];
    return [name, attack.has(name) ? result : null] as const;
  });
  const told = results
    .filter(([, result]) => result && result !== "none")
    .map(([name, result]) => `${name.replaceAll("_", " ")} ${result}`);
  if (!story.results[0]) told.unshift("no wounds");
  return {
    ...Object.fromEntries(results),
    faces: story.moments.flatMap(({ dice }) => dice.map(({ face }) => face)),
    steps: [...stepsOf(story.moments), `Result: ${told.join(", ")}`],
    ...attack.report(asked, seeded(script ? null : seed, index)),
  } as AttackThrow;
}

function* stepsOf(moments: Moment[]): Generator<string> {
  let shown = "";
  for (const { step, reroll, dice, tally } of moments) {
    const heading = lookUp(vocabulary.steps, step);
    if (dice.length) {
      const what =
        reroll === "none" ? lookUp(vocabulary.throws, step) : `Reroll with ${reroll.replaceAll("_", " ")}`;
      yield `${what}: ${diceText(dice)}`;
    } else if (step === "lethal" && tally.pierce_gained) {
      yield `The pool has gained Pierce ${tally.pierce_gained}`;
    } else if (heading && tallyText(step, tally) !== shown) {
      shown = tallyText(step, tally);
      yield `${heading}: ${shown}`;
    }
  }
}

function diceText(dice: Moment["dice"]): string {
  const words = dice.map(({ colour, face }, i) =>
    colour === dice[i - 1]?.colour ? ` ${face}` : `; ${colour} ${face}`,
  );
  return words.join("").slice(2);
}

function tallyText(step: string, tally: Moment["tally"]): string {
  if (tally.sniped) return "1 wound in place of the pool";
  if (legion.steps.indexOf(step) >= legion.steps.indexOf("defense_roll")) {
    return `${counted(tally.blocks, "block")} against ${counted(tally.crits + tally.hits, "result")}`;
  }
  const showing = ["crit", "hit", "surge", "blank"].filter((face) => tally[`${face}s`]);
  return showing.map((face) => counted(tally[`${face}s`], face)).join(", ") || "nothing";
}
