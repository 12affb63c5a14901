// Starts the page, and holds what belongs to no pane: the heading, the diagnostics, the keys and the address.

import { program } from "./data.js";
import { byId, counted, find } from "./dom.js";
import { setUpPicker } from "./picker.js";
import { chooseFunction, followValue, listeners, pin, state } from "./state.js";
import { VIEWS, Workspace, firstPanes } from "./workspace.js";

const workspace = new Workspace(writeAddress);
const help = /** @type {HTMLDialogElement} */ (byId("help"));

function showHeading() {
  document.title = `${program.path} · Trefoil`;
  byId("path").textContent = program.path;
  byId("options").textContent = `${program.level} · ${program.architecture}`;
}

function showDiagnostics() {
  const { diagnostics } = program;
  const errors = diagnostics.filter(({ isError }) => isError).length;
  const warnings = diagnostics.length - errors;
  const box = /** @type {HTMLDetailsElement} */ (byId("diagnostics"));
  box.hidden = diagnostics.length === 0;
  box.open = errors > 0;
  box.classList.toggle("error", errors > 0);
  const counts = [errors && counted(errors, "error"), warnings && counted(warnings, "warning")];
  find("#diagnostics summary").textContent = counts.filter(Boolean).join(", ");
  find("#diagnostics pre").textContent = diagnostics.map(({ text }) => text).join("");
}

/** The address names the panes and the function, so a link or a reload comes back to them. */
function writeAddress() {
  const symbol = program.functions[state.function]?.symbol ?? "";
  history.replaceState(null, "", `#panes=${workspace.ids().join()}&function=${encodeURIComponent(symbol)}`);
}

function readAddress() {
  const fields = new URLSearchParams(location.hash.slice(1));
  const named = program.functions.findIndex(({ symbol }) => symbol === fields.get("function"));
  chooseFunction(named >= 0 ? named : program.chosen, null);
  workspace.show(fields.get("panes")?.split(",") ?? firstPanes);
}

function switchTheme() {
  const { style } = document.documentElement;
  const isDark = style.colorScheme
    ? style.colorScheme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = isDark ? "light" : "dark";
}

/** @type {Record<string, (() => void) | undefined>} */
const KEYS = {
  "/": () => byId("search").focus(),
  "[": () => chooseFunction(state.function - 1, null),
  "]": () => chooseFunction(state.function + 1, null),
  "?": () => help.showModal(),
  t: switchTheme,
  ArrowLeft: () => workspace.moveFocus(-1),
  ArrowRight: () => workspace.moveFocus(1),
  Escape() {
    pin(null, null);
    followValue(null);
  },
  ...Object.fromEntries(VIEWS.map(([, ids], index) => [index + 1, () => workspace.show(ids)])),
};

/** @param {KeyboardEvent} event */
function handleKey(event) {
  const action = KEYS[event.key];
  const isTaken =
    event.ctrlKey || event.metaKey || event.altKey || event.target instanceof HTMLInputElement || help.open;
  if (!action || isTaken) return;
  event.preventDefault();
  action();
}

showHeading();
showDiagnostics();
setUpPicker();
readAddress();
listeners.add((topic) => topic === "function" && writeAddress());
addEventListener("hashchange", readAddress);
addEventListener("keydown", handleKey);
byId("theme").addEventListener("click", switchTheme);
byId("show-help").addEventListener("click", () => help.showModal());
