// What all panes share, and their way to hear of changes.

import { functionAt } from "./origins.js";
import { program } from "./data.js";

/** @import { Extent } from "./origins.js" */
/** @typedef {{name: string, stage: string, symbol: string}} Value An SSA value of one function in one stage. */
/** @typedef {"selection" | "function" | "value"} Topic */
/** @typedef {(topic: Topic, sender: object | null) => void} Listener */

export const state = {
  /** @type {Extent | null} */
  selection: null,
  /** After a click, the selection no longer follows the pointer. */
  isPinned: false,
  /** An index into `program.functions`, which may be empty. */
  function: 0,
  /** @type {Value | null} */
  value: null,
};

/** @type {Set<Listener>} */
export const listeners = new Set();

/** @type {Listener} */
function announce(topic, sender) {
  for (const listener of listeners) listener(topic, sender);
}

/** @type {(extent: Extent | null, sender: object | null) => void} */
export function point(extent, sender) {
  if (state.isPinned || JSON.stringify(extent) === JSON.stringify(state.selection)) return;
  state.selection = extent;
  announce("selection", sender);
}

/**
 * Keeps an extent lit, and chooses its function. Null lets go.
 * @param {Extent | null} extent
 * @param {object | null} sender
 * @param {string} [symbol] The function that was clicked in, which for inlined code is not that of the text.
 */
export function pin(extent, sender, symbol) {
  if (symbol)
    chooseFunction(
      program.functions.findIndex((listed) => listed.symbol === symbol),
      sender,
    );
  else if (extent && !isChosenAt(extent.begin)) chooseFunction(functionAt(extent.begin), sender);
  state.selection = extent;
  state.isPinned = extent !== null;
  announce("selection", sender);
}

/** One definition may have made several functions. @param {number} offset */
function isChosenAt(offset) {
  return program.functions[functionAt(offset)]?.origin === program.functions[state.function]?.origin;
}

/** @type {(index: number, sender: object | null) => void} */
export function chooseFunction(index, sender) {
  if (!program.functions[index] || (index === state.function && sender)) return;
  state.function = index;
  announce("function", sender);
}

/** @param {Value | null} value */
export function followValue(value) {
  state.value = value;
  announce("value", null);
}
