// Places in the source. Whatever is pointed at selects a stretch of source, and then every pane lights up what
// has its caret in that stretch.

import { program } from "./data.js";

/** @typedef {{caret: number, begin: number, end: number}} Extent In bytes from the start of the file. */

const { origins, lineStarts, functions } = program;

/** @type {(origin: number) => Extent} */
export const extentOf = (origin) => ({
  caret: origins[4 * origin],
  begin: origins[4 * origin + 1],
  end: origins[4 * origin + 2],
});

/** @type {(index: number) => Extent} */
export const extentOfLine = (index) => ({
  caret: -1,
  begin: lineStarts[index],
  end: lineStarts[index + 1] ?? Infinity,
});

/** @type {(offset: number) => number} */
export const lineAt = (offset) => lineStarts.findLastIndex((start) => start <= offset);

/**
 * Code that was inlined belongs to its calls as well as to its own text.
 * @param {number} origin
 * @param {Extent | null} extent
 */
export function isWithin(origin, extent) {
  for (let next = origin; extent && next !== 0; next = origins[4 * next + 3])
    if (extent.begin <= origins[4 * next] && origins[4 * next] < extent.end) return true;
  return false;
}

/**
 * The innermost function whose text holds an offset, or -1.
 * @param {number} offset
 */
export function functionAt(offset) {
  const holds = (/** @type {Extent} */ { begin, end }) => begin <= offset && offset < end;
  const last = functions.findLast(({ origin }) => holds(extentOf(origin)));
  return functions.findIndex(({ origin }) => origin === last?.origin);
}
