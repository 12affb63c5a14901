// The data that page/page.cpp writes into the page.

import { byId } from "./dom.js";

/** @typedef {(string | number)[]} Line Texts, each followed by its origin. The origin 0 is none. */
/** @typedef {{from: number, to: number, label: string, isBack: boolean}} Edge */
/** @typedef {{symbol: string, begin: number, end: number, edges: Edge[]}} FunctionLines */
/**
 * @typedef {object} Listing
 * @property {Line[]} lines
 * @property {string} kinds A letter for each line: "f" if it is folded, "m" if the scheduler moved it.
 * @property {FunctionLines[]} functions
 */
/** @typedef {{at: number, removed: number, added: Line[]}} Edit */
/** @typedef {{pass: string, time: string, nanoseconds: number, isModuleWide: boolean, edits: Edit[]}} Change */
/** @typedef {{id: string, title: string, purpose: string, notation: string, absence: string}} Stage */
/** @typedef {{name: string, symbol: string, origin: number}} ListedFunction */
/** @typedef {{line: number, kind: string, text: string, symbol: string}} Note A remark or a diagnostic. */
/**
 * @typedef {object} Program
 * @property {string} path
 * @property {string} level
 * @property {string} architecture
 * @property {Stage[]} frontEnd The source first.
 * @property {Stage[]} backEnd
 * @property {ListedFunction[]} functions
 * @property {number} chosen The function to open at, or -1.
 * @property {{isError: boolean, text: string}[]} diagnostics
 * @property {Note[]} notes
 * @property {number[]} lineStarts
 * @property {number[]} origins Four numbers for each: its caret, begin and end in the source, and its caller.
 */

/** @type {Map<string, any>} */
const parsed = new Map();

/** @param {string} id */
function read(id) {
  if (!parsed.has(id)) parsed.set(id, JSON.parse(byId(id).textContent));
  return parsed.get(id);
}

/** @type {Program} */
export const program = read("program");

/** @type {(id: string) => Listing} */
export const listingOf = (id) => read(`listing-${id}`);

/** @type {(functionIndex: number) => Change[]} */
export const changesOf = (functionIndex) => read(`changes-${functionIndex}`);

/** @type {(listing: Listing, functionIndex: number) => FunctionLines | undefined} */
export const linesOf = (listing, functionIndex) =>
  listing.functions.find(({ symbol }) => symbol === program.functions[functionIndex]?.symbol);

/** @type {(line: Line) => string} */
export const textOf = (line) => line.filter((part) => typeof part === "string").join("");

/** @type {(line: Line) => number[]} */
export const originsOf = (line) => line.filter((part) => typeof part === "number").filter(Boolean);
