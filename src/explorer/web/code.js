// One line of any stage as elements: coloured, with its origins and its SSA values ready to be pointed at.

import { originsOf, textOf } from "./data.js";
import { closest, element } from "./dom.js";
import { extentOf, isWithin } from "./origins.js";
import { followValue, pin, point, state } from "./state.js";
import { coloursOf } from "./syntax.js";

/** @import { Line } from "./data.js" */
/** @import { Colour } from "./syntax.js" */
/** @import { Extent } from "./origins.js" */

/** Beyond this a line is cut short, since a table of data can be megabytes on one line. */
const MAX_LINE_LENGTH = 2000;

/** @type {(line: Line) => string} */
export const shownText = (line) => textOf(line).slice(0, MAX_LINE_LENGTH);

/** @type {(line: Line, notation: string) => Colour[]} */
export const coloursOfLine = (line, notation) => coloursOf([shownText(line)], notation)[0];

/** A block is defined as `name:` and used as `%name`. @type {(text: string, colour: Colour) => string} */
export function valueName(text, { begin, end, style }) {
  const name = text.slice(begin, end);
  if (style !== "value" && style !== "label") return "";
  return name.startsWith("%") ? name : `%${name}`;
}

/**
 * @param {Line} line
 * @param {Colour[]} colours
 * @param {boolean} isWhole Whether the line lights up as a whole, or part by part.
 */
export function renderCode(line, colours, isWhole) {
  const text = shownText(line);
  const code = element("span", "code");
  let offset = 0;
  let next = 0;
  for (let index = 0; index < line.length && offset < text.length; index += 2) {
    const end = Math.min(offset + String(line[index]).length, text.length);
    if (index === 0 && !isWhole) {
      offset = Math.min(text.length - text.trimStart().length, end);
      code.append(text.slice(0, offset));
    }
    const part = element("span", "");
    if (line[index + 1] && !isWhole) part.dataset.origin = String(line[index + 1]);
    while (offset < end) {
      while (colours[next]?.end <= offset) ++next;
      const colour = colours[next]?.begin <= offset ? colours[next] : undefined;
      const stop = Math.min(end, colour?.end ?? colours[next]?.begin ?? end);
      const piece = text.slice(offset, stop);
      part.append(colour ? colouredPiece(piece, colour.style, valueName(text, colour)) : piece);
      offset = stop;
    }
    code.append(part);
  }
  if (text.length === MAX_LINE_LENGTH) code.append(element("span", "comment", " …"));
  return code;
}

/** @type {(text: string, style: string, value: string) => HTMLElement} */
function colouredPiece(text, style, value) {
  const piece = element("span", style, text);
  if (value) piece.dataset.value = value;
  return piece;
}

/**
 * A line that lights up as a whole.
 * @param {Line} line
 * @param {string} notation
 * @param {string} className
 */
export function renderRow(line, notation, className = "") {
  const row = element("div", `row ${className}`, renderCode(line, coloursOfLine(line, notation), true));
  const [origin] = originsOf(line);
  if (origin) row.dataset.origin = String(origin);
  return row;
}

/** @type {(root: HTMLElement, selector: string) => NodeListOf<HTMLElement>} */
const all = (root, selector) => root.querySelectorAll(selector);

/**
 * Lights what belongs to the selection, and marks the value that is being followed.
 * @param {HTMLElement} root
 * @param {string} stage
 */
export function paint(root, stage) {
  const { selection, value } = state;
  for (const part of all(root, "[data-origin]")) {
    const origin = Number(part.dataset.origin);
    const isLit = isWithin(origin, selection);
    part.classList.toggle("lit", isLit);
    part.classList.toggle("exact", isLit && extentOf(origin).caret === selection?.caret);
  }
  for (const piece of all(root, "[data-value]"))
    piece.classList.toggle(
      "followed",
      value?.stage === stage && value.name === piece.dataset.value && value.symbol === symbolAround(piece),
    );
}

/** @type {(inner: HTMLElement | null) => string | undefined} */
const symbolAround = (inner) => inner?.closest("[data-symbol]")?.getAttribute("data-symbol") ?? undefined;

/**
 * Makes pointing and clicking inside `root` select source.
 * @param {HTMLElement} root
 * @param {object} sender
 * @param {string} stage
 * @param {(event: Event) => Extent | null} [otherwise] What is selected where there is no origin.
 */
export function listenForPointer(root, sender, stage, otherwise = () => null) {
  /** @param {Event} event */
  const extentAt = (event) => {
    const part = closest(event, "[data-origin]");
    return part ? extentOf(Number(part.dataset.origin)) : otherwise(event);
  };
  root.addEventListener("mousemove", (event) => point(extentAt(event), sender));
  root.addEventListener("mouseleave", () => point(null, sender));
  root.addEventListener("click", (event) => {
    if (closest(event, "button") || !getSelection()?.isCollapsed) return;
    const extent = extentAt(event);
    const symbol = symbolAround(closest(event, "*"));
    const name = closest(event, "[data-value]")?.dataset.value;
    const isAgain = state.isPinned && !name && JSON.stringify(extent) === JSON.stringify(state.selection);
    pin(isAgain ? null : extent, sender, symbol);
    followValue(name && symbol ? { name, stage, symbol } : null);
  });
}
