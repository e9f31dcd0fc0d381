// Scenarios and results. Their keys are those of the Python package's files and of `--json`.

export type LegionRules = "legion-2026" | "legion-2018" | "legion-preview";
export type Colour = "red" | "black" | "white";
export type Dice = Record<Colour, number>;
type Keywords = Record<string, number | boolean | string>;

/** One side of an attack: a `unit` with `upgrades`, the keys of the keyword table, or both. */
export interface Side {
  unit?: string;
  upgrades?: string[];
  keywords?: Keywords;
  [key: string]: unknown;
}

export interface Attacker extends Side {
  /** By colour, or as text such as "2 red, 3 black". */
  dice?: Partial<Dice> | string;
  surge?: "none" | "hit" | "crit";
  aim?: number;
}

export interface Defender extends Side {
  defense?: "none" | "white" | "red";
  surge?: "none" | "block";
  cover?: "none" | "light" | "heavy";
  dodge?: number;
  minis?: number;
  health?: number;
}

export interface AttackScenario {
  rules?: LegionRules;
  range?: number | "melee";
  melee?: boolean;
  attacker?: Attacker;
  defender?: Defender;
  guardian?: Side;
  switches?: Record<string, boolean>;
  [condition: string]: unknown;
}

export interface FocusScenario extends AttackScenario {
  attackers: (Attacker | string)[];
}

export interface Fighter {
  /** A profile, or the name of a built-in one, whose keys the others override. */
  unit?: string | Record<string, unknown>;
  name?: string | null;
  cbt?: number | "-";
  tir?: number | "-";
  defense?: number | null;
  pr?: number;
  life?: number | null;
  /** For 1 to 5 hits. */
  damage?: number[] | string | null;
  abilities?: Keywords | string[] | string;
  [key: string]: unknown;
}

export interface ExchangeScenario {
  rules: "helldorado-1635";
  shot?: boolean;
  attacker: Fighter;
  defender: Fighter;
  bystanders?: Fighter[];
  switches?: Record<string, number | boolean>;
  effects?: Record<string, Record<string, number>>;
}

/** A row of the core's keyword table. A choice lists its words as its `help`. */
export interface Keyword {
  path: string;
  kind: "flag" | "choice" | "dice" | "tokens" | "count" | "stat" | "armor";
  most: number;
  help: string;
}

/** A card to choose: the shortest name that finds it alone, and a unit's faction or an upgrade's slot. */
export interface Choice {
  name: string;
  group: string;
}

/** A Hell Dorado number or switch. One whose `most` is 1 is true or false. */
export interface Setting {
  name: string;
  usual: number;
  least: number;
  most: number;
}

/** `pmf[n]` is the chance of exactly n. */
export interface Distribution {
  pmf: number[];
  mean: number;
}

/** The share of the rolls that gave each number. With no rolls, there is no mean. */
export interface Histogram {
  pmf: number[];
  mean: number | null;
  standard_error: number | null;
}

export interface Provenance {
  version: string;
  rules: string;
  switches: Record<string, number | boolean>;
  dice_stream: number;
  /** A BigInt if a number cannot hold it. */
  seed?: number | bigint | null;
  [fact: string]: unknown;
}

export interface AttackReport {
  title: string;
  pool: string[];
  notes: string[];
  unmodelled: string[];
  /** In dice and keywords. It gives the same result again. */
  scenario: AttackScenario;
  provenance: Provenance;
}

interface AttackResults<Count> {
  wounds: Count;
  /** Null unless the defender's minis are given. */
  minis_lost: Count | null;
  suppression: Count;
  wounds_back: Count;
  guardian_wounds: Count;
  dodges_left: Count;
}

interface Defeat {
  kill_chance: number | null;
  /** Null unless the defender has a resilience. */
  vehicle_damage: Record<string, number> | null;
}

export interface AttackOdds extends AttackResults<Distribution>, Defeat, AttackReport {
  tokens: Record<string, Distribution>;
  dice: Dice;
  /** The mean number of dice that each step takes out of play. */
  removed: Record<string, number>;
  at_least: number | null;
  chance: number | null;
}

interface Rolled {
  rolls: number;
  /** Each result of every roll. It is not enumerable, so JSON leaves it out. */
  readonly columns: Record<string, Uint8Array>;
}

export interface AttackRolls extends AttackResults<Histogram>, Defeat, Rolled, AttackReport {}

interface Told<Face> {
  faces: Face[];
  steps: string[];
}

export interface AttackThrow extends AttackResults<number>, Told<string>, AttackReport {
  vehicle_damage: string | null;
}

export interface AdviceOption {
  advice: string;
  /** Null keeps the roll. */
  token: string | null;
  /** By colour and face. */
  reroll: Record<string, Record<string, number>>;
  mean: number;
  cost: number;
  chance: number | null;
  chance_cost: number | null;
}

export interface Advice extends AttackReport {
  best: AdviceOption;
  options: AdviceOption[];
  if_kept: string[];
}

export interface FocusOdds extends Omit<AttackResults<Distribution>, "guardian_wounds">, Defeat {
  shields_left: Distribution;
  attackers: string[];
  order: number[];
  steps: { attacker: string; mean_wounds: number; kill_chance: number | null }[];
  orders: { order: number[]; chance: number | null; mean: number }[];
  scenarios: AttackScenario[];
  unmodelled: string[];
  provenance: Provenance;
}

export interface ExchangeReport {
  unmodelled: string[];
  scenario: ExchangeScenario;
  provenance: Provenance;
}

interface ExchangeResults<Count> {
  damage_to_defender: Count;
  damage_to_attacker: Count;
  attacker_hits: Count;
  defender_hits: Count;
}

/** A chance of death is null if a life is not given. */
interface Deaths<Count> {
  bystanders: (Count & { name: string; dies: number | null })[];
  defender_dies: number | null;
  attacker_dies: number | null;
  both_die: number | null;
  either_dies: number | null;
}

export interface ExchangeOdds extends ExchangeResults<Distribution>, Deaths<Distribution>, ExchangeReport {
  at_least: number | null;
  chance: number | null;
}

export interface ExchangeRolls
  extends ExchangeResults<Histogram>,
    Deaths<Histogram>,
    Rolled,
    ExchangeReport {}

export interface ExchangeThrow extends ExchangeResults<number>, Told<number>, ExchangeReport {
  bystanders: number[];
}

export interface DuelOdds extends ExchangeReport {
  fighters: string[];
  verdict: string;
  wins: number[];
  both_die: number;
  stalemate: number;
  /** These two are of the duels that end in a death, if any does. */
  mean_exchanges: number | null;
  exchanges: Distribution | null;
}
