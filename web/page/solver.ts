// The worker. It holds the engine, so that a long solve never freezes the page.

import type * as enfilade from "enfilade";
import load, { EnfiladeError } from "enfilade";
import { nested, part, type Question, type Setup } from "./question.js";
import { facesOf } from "./roll.js";

export interface Request {
  question: Question;
  /** The text of the user's card set, or "" for none. It is left out once the worker has it. */
  cards?: string;
}

export interface Solved {
  odds?: enfilade.AttackOdds;
  other?: enfilade.AttackOdds;
  advice?: enfilade.Advice;
  focus?: enfilade.FocusOdds;
  exchange?: enfilade.ExchangeOdds;
  duel?: enfilade.DuelOdds;
}

/** What the forms offer. */
export interface Menu {
  tables: enfilade.Tables;
  units: enfilade.Choice[];
  /** For each unit of the question, by its name with its upgrades. */
  upgrades: [string, enfilade.Choice[]][];
  own: { source: string; hash: string; units: number; edition: string; inUse: boolean } | null;
}

export interface Reply {
  menu: Menu;
  solved: Solved;
  refusal?: { field: string | null; cause: string; suggestions: string[] };
  /** Why the cards that came with the request cannot be used. */
  badCards?: string;
}

const TIMEOUT = 20;
const LISTED_OPTIONS = 12;
const started = load();
let own: enfilade.CardSet | null = null;

function solve(engine: enfilade.Engine, question: Question, cards: enfilade.CardSet, solved: Solved): void {
  const options = { cards, timeout: TIMEOUT, at_least: question.goal || null };
  const rules = question.rules as enfilade.LegionRules;
  const odds = (setup: Setup) => engine.odds({ ...nested(setup), rules }, options);
  if (question.tab === "helldorado") {
    const scenario = {
      ...nested(question.fighters ?? {}),
      rules: "helldorado-1635",
    } as enfilade.ExchangeScenario;
    if (question.fight === "duel") solved.duel = engine.duel(scenario, { timeout: TIMEOUT });
    else solved.exchange = engine.odds({ ...scenario, shot: question.fight === "shot" });
  } else if (question.tab === "focus") {
    const attackers = question.attackers.map((setup) => {
      const { attacker, ...conditions } = nested(setup);
      return { ...conditions, ...(attacker as object) };
    });
    const order = attackers.length <= engine.tables().legion.maxOrdered ? "best" : "given";
    const target = nested(part(question.attack, ["defender", "guardian"]));
    solved.focus = engine.focus(
      { defender: { defense: "none" }, ...target, rules, attackers },
      { ...options, order },
    );
  } else {
    solved.odds = odds(question.attack);
    if (question.tab === "compare") solved.other = odds(question.other ?? question.attack);
    if (question.tab === "reroll") solved.advice = advise(engine, solved.odds, question.roll, options);
  }
}

/** Advice on the pool that the attack formed, with the tokens that are left. */
function advise(
  engine: enfilade.Engine,
  odds: enfilade.AttackOdds,
  roll: Setup,
  options: enfilade.AdviceOptions,
) {
  const faces = Object.entries(odds.dice).map(([colour, count]) => [colour, facesOf(roll, colour, count)]);
  const { attacker = {}, defender = {} } = odds.scenario;
  // The aims of Advanced Targeting are gained once, and then spent like any other.
  const { advanced_targeting: gained = 0, ...keywords } = attacker.keywords ?? {};
  const scenario = {
    ...odds.scenario,
    attacker: { ...attacker, keywords, aim: Number(roll.aim ?? (attacker.aim ?? 0) + Number(gained)) },
    defender: { ...defender, observation: roll.observation ?? defender.observation },
  };
  const advice = engine.advise(scenario, Object.fromEntries(faces), options);
  // Keeping the roll is always worth a line, however bad it is.
  return {
    ...advice,
    options: advice.options.filter(({ token }, place) => place < LISTED_OPTIONS || !token),
  };
}

function upgradesOffered(question: Question, cards: enfilade.CardSet): Menu["upgrades"] {
  const fielded = [question.attack, question.other ?? {}, ...question.attackers].flatMap((setup) =>
    ["attacker", "defender", "guardian"]
      .filter((side) => `${side}.unit` in setup)
      .map((side) => [setup[`${side}.unit`], setup[`${side}.upgrades`] ?? []].flat().map(String)),
  );
  return fielded.flatMap(([unit, ...upgrades]): Menu["upgrades"] => {
    try {
      return [[[unit, ...upgrades].join(" + "), cards.upgradesFor(unit, upgrades)]];
    } catch (error) {
      if (error instanceof EnfiladeError) return []; // solving says what is wrong with the unit
      throw error;
    }
  });
}

async function reply({ question, cards: text }: Request): Promise<Reply> {
  const engine = await started;
  let badCards: string | undefined;
  try {
    if (text !== undefined) own = text ? engine.loadCards(text) : null;
  } catch (error) {
    if (!(error instanceof EnfiladeError)) throw error;
    badCards = error.message;
  }
  const tables = engine.tables();
  const rules = tables.legion.ruleSets.find((name) => name === question.rules);
  const starter = engine.cards(rules as enfilade.LegionRules);
  const cards = own?.edition === starter.edition ? own : starter;
  const menu = {
    tables,
    units: cards.units(),
    upgrades: upgradesOffered(question, cards),
    own: own && {
      source: own.source,
      hash: own.hash,
      edition: own.edition,
      units: own.units().length,
      inUse: own === cards,
    },
  };
  const solved: Solved = {};
  try {
    solve(engine, question, cards, solved);
    return { menu, solved, badCards };
  } catch (error) {
    if (!(error instanceof EnfiladeError)) throw error;
    const { field, cause, suggestions } = error;
    return { menu, solved, badCards, refusal: { field, cause, suggestions } };
  }
}

// Reporting the error makes the page hear of it, which a rejected promise would not.
self.onmessage = ({ data }: MessageEvent<Request>) =>
  reply(data).then((made) => self.postMessage(made), reportError);
