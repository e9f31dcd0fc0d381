// The controls that forms are made of. Each shows a value and reports a new one.

import type { Choice } from "enfilade";
import { type Child, h } from "./dom.js";

export function inWords(key: string): string {
  return key.charAt(0).toUpperCase() + key.slice(1).replaceAll("_", " ");
}

export function button(label: Child, onclick: () => void, attributes = {}): HTMLElement {
  return h("button", { type: "button", onclick, ...attributes }, label);
}

export function row(label: string, help: string, ...control: Child[]): HTMLElement {
  return h("div.row", {}, h("span.label", {}, label, help && h("small", {}, help)), control);
}

export function numberBox(
  label: string,
  value: number,
  least: number,
  most: number,
  set: (n: number) => void,
) {
  const onchange = ({ target }: { target: HTMLInputElement }) => {
    const number = Math.min(Math.max(Math.round(Number(target.value)) || 0, least), most);
    target.value = `${number}`;
    set(number);
  };
  return h("input", {
    type: "number",
    inputmode: "numeric",
    "aria-label": label,
    min: least,
    max: most,
    value,
    onchange,
  });
}

/** Its buttons are for thumbs. A keyboard has the arrow keys in the box, so they are not tab stops. */
export function stepper(label: string, value: number, least: number, most: number, set: (n: number) => void) {
  const step = (sign: string, word: string, to: number) =>
    button(sign, () => set(to), {
      "aria-label": `${label}: one ${word}`,
      tabindex: -1,
      disabled: to < least || to > most,
    });
  return h(
    "div.stepper",
    { "data-zero": value === 0 },
    step("−", "less", value - 1),
    numberBox(label, value, least, most, set),
    step("+", "more", value + 1),
  );
}

/** `name` must be unique on the page. */
export function segments<Option extends string | number>(
  name: string,
  label: string,
  options: [Option, string][],
  value: unknown,
  set: (option: Option) => void,
): HTMLElement {
  const segment = ([option, text]: [Option, string]) =>
    h(
      "label",
      {},
      h("input", { type: "radio", name, checked: option === value, onchange: () => set(option) }),
      h("span", {}, text),
    );
  return h("div.segments", { role: "radiogroup", "aria-label": label }, options.map(segment));
}

export function toggle(label: string, help: string, on: boolean, set: (on: boolean) => void): HTMLElement {
  const box = h("input", { type: "checkbox", checked: on, onchange: ({ target }) => set(target.checked) });
  return h("label.row", {}, h("span.label", {}, label, help && h("small", {}, help)), box);
}

/** A list to choose from, whose first line, `none`, stands for the value "". */
export function picker(
  label: string,
  none: string,
  choices: Choice[],
  value: string,
  set: (name: string) => void,
) {
  const option = (name: string, text = name) => h("option", { value: name, selected: name === value }, text);
  const groups = [...new Set(choices.map(({ group }) => group))].map((group) => {
    const options = choices.filter((choice) => choice.group === group).map(({ name }) => option(name));
    return group ? h("optgroup", { label: inWords(group) }, options) : options;
  });
  const isListed = !value || choices.some(({ name }) => name === value);
  const onchange = ({ target }: { target: HTMLInputElement }) => set(target.value);
  return h(
    "select",
    { "aria-label": label, onchange },
    none && option("", none),
    !isListed && option(value),
    groups,
  );
}

export function panel(title: string, ...children: Child[]): HTMLElement {
  return h("section.panel", { "aria-label": title }, h("h2", {}, title), children);
}

export function folded(summary: string, isOpen: boolean, ...children: Child[]): HTMLElement {
  return h("details", { open: isOpen }, h("summary", {}, summary), children);
}
