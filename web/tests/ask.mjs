// Answers each line of JSON, [method, ...arguments], with a line that holds the answer or the refusal.
// The `cards` option names a file, and an integer too large for JSON's numbers is written as text.

import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import load, { EnfiladeError } from "../dist/enfilade.mjs";

const engine = await load();
const sets = new Map();

function cards(path) {
  if (!sets.has(path)) sets.set(path, engine.loadCards(readFileSync(path, "utf8")));
  return sets.get(path);
}

const helpers = {
  columns: (...given) =>
    Object.entries(engine.roll(...given).columns).map(([name, column]) => [name, [...column]]),
  hash: (text) => engine.loadCards(text).hash,
  upgradesFor: (path, ...given) => cards(path).upgradesFor(...given),
};

for await (const line of createInterface({ input: process.stdin })) {
  const [method, ...given] = JSON.parse(line);
  if (given.at(-1)?.cards) given.at(-1).cards = cards(given.at(-1).cards);
  try {
    const answer = (helpers[method] ?? engine[method]).apply(engine, given);
    console.log(JSON.stringify({ answer }, (_, value) => (typeof value === "bigint" ? `${value}` : value)));
  } catch (error) {
    const { field, cause, suggestions, stack } = error;
    console.log(
      JSON.stringify(
        error instanceof EnfiladeError
          ? { refusal: { field, cause, suggestions } }
          : { crash: `${error} ${stack}`.slice(0, 500) },
      ),
    );
  }
}
