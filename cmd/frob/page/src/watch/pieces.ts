// Pieces of HTML that several panels use.

import { fill, make } from "../dom";
import type { Cell, Fact, Table } from "./methods";

const drawnFrom = new WeakMap<Element, string>();

/** Fills an element, unless it was last filled from the same data. A control that had the focus hands it to the one in its place. */
export function redraw<Data>(element: Element, data: Data, draw: (data: Data) => (Node | string)[]): void {
  const text = JSON.stringify([data]);
  if (drawnFrom.get(element) === text) {
    return;
  }
  drawnFrom.set(element, text);
  const controls = () => [...element.querySelectorAll<HTMLElement>("button, input")];
  const focused = controls().findIndex((control) => control === document.activeElement);
  fill(element, ...draw(data));
  if (focused >= 0) {
    (controls()[focused] ?? element.closest<HTMLElement>("[tabindex]"))?.focus({ preventScroll: true });
  }
}

/** Gives an element a child for each item, and keeps the children that it has, with their focus and their scrolling. */
export function redrawEach<Item>(
  parent: Element,
  items: Item[],
  child: () => Element,
  draw: (child: Element, item: Item) => void,
): void {
  while (parent.children.length > items.length) {
    parent.lastElementChild?.remove();
  }
  items.forEach((item, index) => {
    draw(parent.children[index] ?? parent.appendChild(child()), item);
  });
}

/** Gives a menu its options and its value. */
export function showOptions(menu: HTMLSelectElement, options: string[]): void {
  redraw(menu, options, () => options.map((option) => make("option", {}, option)));
}

const lastChosen = new WeakMap<HTMLSelectElement, string>();

/** Sets a menu only when the player's own value has changed, so that frames do not undo a choice that is being made. */
export function showChoice(menu: HTMLSelectElement, value: string): void {
  const state = `${drawnFrom.get(menu) ?? ""} ${value}`;
  if (lastChosen.get(menu) !== state) {
    lastChosen.set(menu, state);
    menu.value = value;
  }
}

/** Shows facts in a <dl>. Only text that has changed is touched, so that a screen reader keeps its place. */
export function showFacts(list: Element, facts: Fact[] = []): void {
  redrawEach(
    list,
    facts,
    () => make("div"),
    (row, fact) => {
      redraw(row, fact, () => [make("dt", {}, fact.name), make("dd", {}, fact.value)]);
    },
  );
}

function tableCell(cell: Cell, column: number): HTMLElement {
  if (column === 0 && cell.text !== "") {
    return make("th", { scope: "row" }, cell.text);
  }
  const made = make("td", { class: cell.isMarked ? "number watch-marked" : "number" }, cell.text);
  made.style.setProperty("--heat", cell.heat.toFixed(2));
  if (cell.isMarked) {
    made.append(make("span", { class: "visually-hidden" }, " (applies here)"));
  }
  return made;
}

function tableOf(table: Table): HTMLElement {
  const rows = table.rows ?? [];
  const caption = make("caption", {}, table.title);
  if (rows.some((row) => row.some((cell) => cell.isMarked))) {
    caption.append(" ", make("span", { class: "hint" }, "outlined: where it stands"));
  }
  const headings = table.columns.map((name) => (name === "" ? make("td") : make("th", { scope: "col" }, name)));
  const body = rows.map((row) => make("tr", {}, ...row.map(tableCell)));
  return make("table", {}, caption, make("thead", {}, make("tr", {}, ...headings)), make("tbody", {}, ...body));
}

export function showTables(parent: Element, tables: Table[] = []): void {
  redrawEach(
    parent,
    tables,
    () => make("div", { class: "scroll watch-table", tabindex: "0", role: "group" }),
    (box, table) => {
      box.setAttribute("aria-label", table.title);
      redraw(box, table, () => [tableOf(table)]);
    },
  );
}
