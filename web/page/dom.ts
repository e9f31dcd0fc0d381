// Builds elements, and brings the page into line with them. Text only ever enters as text nodes.

export type Child = Node | string | false | null | undefined | Child[];
type Handler = (event: Event & { target: HTMLInputElement }) => void;
type Attributes = Record<string, string | number | boolean | undefined | Handler>;

const HANDLERS = ["onclick", "onchange"] as const;

/** `tag` may carry classes, as in "div.row". Attributes that are false or undefined are left off. */
export function h(tag: string, attributes: Attributes = {}, ...children: Child[]): HTMLElement {
  const [name, ...classes] = tag.split(".");
  const element = document.createElement(name);
  if (classes.length) element.className = classes.join(" ");
  for (const [key, value] of Object.entries(attributes)) {
    if (typeof value === "function") Object.assign(element, { [key]: value });
    else if (key === "style") element.style.cssText = `${value}`;
    else if (value !== false && value !== undefined)
      element.setAttribute(key, value === true ? "" : `${value}`);
  }
  // A child that is absent keeps its place, so that `patch` matches its siblings as before.
  const flat = (children as unknown[]).flat(Number.POSITIVE_INFINITY) as (Node | string | false | null)[];
  element.append(...flat.map((child) => child || ""));
  return element;
}

/** Changes `old` in place until it is like `fresh`, which keeps the focus and a screen reader's position. */
export function patch(old: Node, fresh: Node): void {
  if (old.nodeName !== fresh.nodeName || (old as Element).id !== (fresh as Element).id) {
    old.parentNode?.replaceChild(fresh, old);
  } else if (old instanceof HTMLElement && fresh instanceof HTMLElement) {
    const value = (fresh as HTMLInputElement).value;
    patchAttributes(old, fresh);
    const [before, after] = [[...old.childNodes], [...fresh.childNodes]];
    for (const [index, child] of after.entries())
      index < before.length ? patch(before[index], child) : old.append(child);
    for (const child of before.slice(after.length)) child.remove();
    if (old instanceof HTMLSelectElement) old.value = value;
  } else if (old.nodeValue !== fresh.nodeValue) {
    old.nodeValue = fresh.nodeValue;
  }
}

function patchAttributes(old: HTMLElement, fresh: HTMLElement): void {
  const isBeingTyped =
    old === document.activeElement && old.getAttribute("value") === fresh.getAttribute("value");
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (name === "open" || value === old.getAttribute(name)) continue; // the user opens and closes details
    if (name === "style") old.style.cssText = fresh.style.cssText;
    else if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
  for (const handler of HANDLERS) Object.assign(old, { [handler]: fresh[handler] });
  if (old instanceof HTMLInputElement && fresh instanceof HTMLInputElement) {
    old.checked = fresh.checked;
    if (old.type === "number" && !isBeingTyped) old.value = fresh.value;
  }
}
