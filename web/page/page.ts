// The calculator: it holds the question, asks the worker, and draws the tab that is open.

import { Asker } from "./asking.js";
import { button, inWords, panel, row, segments, stepper } from "./controls.js";
import { type Child, h, patch } from "./dom.js";
import { firstFighters, hellDoradoTab } from "./helldorado-tab.js";
import { type Context, compareTab, firstAttackers, focusTab, oddsTab } from "./legion-tabs.js";
import { firstQuestion, fromLink, type Question, TABS, toLink } from "./question.js";
import { rerollTab } from "./reroll-tab.js";
import type { Reply, Request } from "./solver.js";

const VIEWS = {
  odds: oddsTab,
  reroll: rerollTab,
  compare: compareTab,
  focus: focusTab,
  helldorado: hellDoradoTab,
};
const TITLES = {
  odds: "Odds",
  reroll: "Reroll?",
  compare: "Compare",
  focus: "Focus fire",
  helldorado: "Hell Dorado",
};
const CARDS_KEY = "enfilade-cards";
const LARGEST_CARD_FILE = 16 * 2 ** 20;
const LARGEST_GOAL = 99;

let question = firstQuestion();
let reply: Reply | null = null;
let notice = "";
let ownCards = recall();
let linkTimer = 0;
const asker = new Asker(ownCards, onReply, () => {
  notice = "The engine could not run. It needs Safari 16.4, Chrome 110, Firefox 115 or later.";
  draw();
});

// A browser that blocks storage throws on any use of it.
function recall(): string {
  try {
    return localStorage.getItem(CARDS_KEY) ?? "";
  } catch {
    return "";
  }
}

function remember(cards: string): void {
  ownCards = cards;
  try {
    if (cards) localStorage.setItem(CARDS_KEY, cards);
    else localStorage.removeItem(CARDS_KEY);
  } catch {
    notice = "This browser has no room to remember the cards, so they last until the page is closed.";
  }
}

function onReply(answer: Reply, { cards }: Request): void {
  reply = answer;
  if (answer.badCards) {
    notice = `Those cards cannot be used: ${answer.badCards}`;
    if (cards !== ownCards) asker.useCards(ownCards);
  } else if (cards !== undefined && cards !== ownCards) {
    notice = cards ? `Loaded your cards, with ${answer.menu.own?.units} units.` : "";
    remember(cards);
    change({}, notice);
  }
  draw();
}

function change(changes: Partial<Question>, said = ""): void {
  if (changes.tab) scrollTo(0, 0);
  notice = said;
  question = { ...question, ...changes, cards: reply?.menu.own?.inUse ? reply.menu.own.hash : "" };
  if (question.tab === "focus" && !question.attackers.length)
    question.attackers = firstAttackers(question.attack);
  if (question.tab === "helldorado" && reply) question.fighters ??= firstFighters(reply.menu.tables);
  // Safari refuses more than a few changes of address in a second.
  clearTimeout(linkTimer);
  linkTimer = window.setTimeout(() => history.replaceState(null, "", toLink(question)), 350);
  asker.ask(question);
  draw();
}

function followLink(): void {
  clearTimeout(linkTimer);
  const linked = location.hash.length > 1 ? fromLink(location.hash) : firstQuestion();
  [question, notice] = typeof linked === "string" ? [firstQuestion(), linked] : [linked, ""];
  asker.ask(question);
  draw();
}

async function share(): Promise<void> {
  history.replaceState(null, "", toLink(question));
  try {
    await (navigator.share
      ? navigator.share({ url: location.href })
      : navigator.clipboard.writeText(location.href));
    notice = "share" in navigator ? "" : "The link to this question is copied.";
  } catch {
    notice = "To share this question, copy the page's address.";
  }
  draw();
}

async function takeCards(file?: File): Promise<void> {
  if (!file) return;
  scrollTo(0, 0);
  if (file.size > LARGEST_CARD_FILE || !file.size)
    return change({}, `${file.name} is ${file.size ? "too large for a card set" : "empty"}.`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  // Windows PowerShell's > writes UTF-16.
  asker.useCards(
    new TextDecoder(bytes[0] === 0xff ? "utf-16le" : bytes[0] === 0xfe ? "utf-16be" : "utf-8").decode(bytes),
  );
  change({});
}

function startAgain(): void {
  change({ ...firstQuestion(), tab: question.tab });
}

function settings({ menu }: Context): HTMLElement {
  const rules = menu.tables.legion.ruleSets
    .toReversed()
    .map((name): [string, string] => [name, inWords(name.replace("legion-", ""))]);
  const { own } = menu;
  const onchange = ({ target }: { target: HTMLInputElement }) => {
    takeCards(target.files?.[0]);
    target.value = "";
  };
  const forget = () => {
    asker.useCards("");
    change({});
  };
  const cards = !own
    ? "A starter set is built in. For the rest, drop in the file that “enfilade cards export” writes."
    : `Your cards: ${own.source}, ${own.units} units.${own.inUse ? "" : ` They are for the ${own.edition} rules, so the built-in cards are in use.`}`;
  return panel(
    "Rules and cards",
    row(
      "Rules",
      "",
      segments("rules", "Rules", rules, question.rules, (name) => change({ rules: name })),
    ),
    row(
      "Wounds to play for",
      "0 plays for the most on average",
      stepper("Wounds to play for", question.goal, 0, LARGEST_GOAL, (goal) => change({ goal })),
    ),
    h("p.hint", {}, cards),
    h(
      "div.bar",
      {},
      h(
        "label.file",
        {},
        "Load cards",
        h("input", { type: "file", accept: ".json,application/json", onchange }),
      ),
      own && button("Forget my cards", forget),
    ),
  );
}

function refusal({ refusal: refused }: Reply): Child {
  if (!refused) return null;
  const field = refused.field
    ?.replace(/s\[(\d+)\]/, (_, n) => ` ${Number(n) + 1}`)
    .replace(".keywords", "")
    .replaceAll(".", " ");
  // What follows a semicolon or a full stop is advice for the command line.
  const cause = refused.cause.replace(/(; use |\. The built-in ).*/, "");
  const meant = refused.suggestions.length ? ` Did you mean ${refused.suggestions.join(" or ")}?` : "";
  return h("p.refusal", {}, field && h("b", {}, `${inWords(field)}: `), `${cause}.${meant}`);
}

function draw(): void {
  const page = document.getElementById("page") as HTMLElement;
  if (!reply) {
    page.replaceChildren(h("p.notice", { role: "alert" }, notice || "Loading the calculator…"));
    return;
  }
  const context = { question, solved: reply.solved, menu: reply.menu, change };
  const view = VIEWS[question.tab](context);
  const lacksCards = question.cards && question.cards !== reply.menu.own?.hash;
  const said =
    notice ||
    (lacksCards
      ? "This link was made with a card set that you have not loaded, so its units may differ."
      : "");
  const tab = (name: Question["tab"]) =>
    button(TITLES[name], () => change({ tab: name }), { "aria-current": name === question.tab && "page" });
  const fresh = h(
    "div",
    { id: "page" },
    h(
      "header",
      {},
      h("h1", {}, "Enfilade"),
      h("nav", { "aria-label": "Questions" }, TABS.map(tab)),
      button("Reset", startAgain),
      button("Share", share),
    ),
    h("div", { role: "alert" }, said && h("p.notice", {}, said)),
    h(
      "main",
      { "aria-label": TITLES[question.tab] },
      h(
        "div.summary",
        { role: "status", "aria-label": "Answer", "aria-busy": `${asker.isBusy}` },
        refusal(reply) || view.summary,
      ),
      h("div.form", { id: `form-${question.tab}` }, view.form),
      h("div.details", {}, h("div", {}, view.details), question.tab !== "helldorado" && settings(context)),
    ),
    h(
      "footer",
      {},
      "Exact odds, with both sides making their best choices. Nothing leaves your device. Enfilade is unofficial.",
    ),
  );
  patch(page, fresh);
}

addEventListener("hashchange", followLink);
document.addEventListener("dragover", (event) => event.preventDefault());
document.addEventListener("drop", (event) => {
  event.preventDefault();
  takeCards(event.dataTransfer?.files[0]);
});
followLink();
// Only a secure address has service workers. Anywhere else the page still works, but not offline.
navigator.serviceWorker?.register("offline.js").catch(() => {});
