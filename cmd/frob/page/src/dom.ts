// Small helpers for the document. Text that is given to them always stays text.

/** Returns the element of an id, which must be of the given class. */
export function byId<Kind extends Element>(id: string, kind: new () => Kind): Kind {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) {
    throw new Error(`the page has no ${kind.name} called ${id}`);
  }
  return found;
}

/** Returns the text of an element, such as a script that holds data. */
export function textOf(id: string): string {
  return byId(id, HTMLElement).textContent ?? "";
}

/** Is fulfilled once the browser has read the whole file. The script starts before the module has arrived. */
export const whenParsed = new Promise((resolve) => {
  document.addEventListener("DOMContentLoaded", resolve);
});

/** Makes an element with some attributes and children. */
export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    element.setAttribute(name, value);
  }
  element.append(...children);
  return element;
}

/** Gives an action to the button of an id. */
export function onClick(id: string, action: () => void): void {
  byId(id, HTMLButtonElement).addEventListener("click", action);
}

/** Makes a button that has an action. */
export function button(label: string, action: () => void, classes = ""): HTMLButtonElement {
  const made = make("button", { type: "button", class: classes }, label);
  made.addEventListener("click", action);
  return made;
}

/** Replaces all that is in an element. */
export function fill(element: Element, ...children: (Node | string)[]): void {
  element.textContent = "";
  element.append(...children);
}

/** Sets an element's text, unless it has that text already. A screen reader may speak every change. */
export function setText(element: Element, text: string): void {
  if (element.textContent !== text) {
    element.textContent = text;
  }
}

/** Offers a file to the student. In a sandboxed frame this may do nothing, and there is no way to tell. */
export function download(name: string, contents: BlobPart, type: string): void {
  const address = URL.createObjectURL(new Blob([contents], { type }));
  make("a", { href: address, download: name }).click();
  const aMinute = 60_000;
  setTimeout(() => {
    URL.revokeObjectURL(address);
  }, aMinute);
}

/** Makes the browser ask the student whether they mean to leave the page. */
export function askBeforeLeaving(event: BeforeUnloadEvent): void {
  event.preventDefault();
  event.returnValue = true; // for older browsers
}
