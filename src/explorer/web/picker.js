// The box in which a function is searched for and chosen.

import { program } from "./data.js";
import { byId, closest, element } from "./dom.js";
import { extentOf, lineAt } from "./origins.js";
import { chooseFunction, listeners, state } from "./state.js";

const MAX_MATCHES = 200;

/** The indices of the functions whose names hold the text; those that begin with it first. @param {string} text */
function search(text) {
  const wanted = text.trim().toLowerCase();
  const found = program.functions.flatMap(({ name, symbol }, index) => {
    const rank = [
      name.toLowerCase() === wanted,
      name.toLowerCase().startsWith(wanted),
      `${name} ${symbol}`.toLowerCase().includes(wanted),
    ].indexOf(true);
    return rank < 0 ? [] : [{ index, rank }];
  });
  return found
    .sort((a, b) => a.rank - b.rank)
    .slice(0, MAX_MATCHES)
    .map(({ index }) => index);
}

/** @param {number} index */
function renderMatch(index) {
  const { name, symbol, origin } = program.functions[index];
  const details = [symbol === name ? "" : symbol, origin ? `line ${lineAt(extentOf(origin).begin) + 1}` : ""];
  const item = element(
    "li",
    "",
    element("span", "", name),
    element("small", "", details.filter(Boolean).join(" · ")),
  );
  item.id = `match-${index}`;
  item.role = "option";
  item.dataset.index = String(index);
  return item;
}

export function setUpPicker() {
  const input = /** @type {HTMLInputElement} */ (byId("search"));
  const list = byId("matches");
  /** @type {number[]} */
  let matches = [];
  let active = 0;

  /** @param {number} position */
  function activate(position) {
    active = Math.max(0, Math.min(position, matches.length - 1));
    for (const [index, item] of [...list.children].entries()) item.ariaSelected = String(index === active);
    input.setAttribute("aria-activedescendant", `match-${matches[active]}`);
    list.children[active].scrollIntoView({ block: "nearest" });
  }

  /** @param {string} text */
  function open(text) {
    matches = search(text);
    list.replaceChildren(
      ...(matches.length ? matches.map(renderMatch) : [element("li", "none", "No such function")]),
    );
    list.hidden = false;
    input.ariaExpanded = "true";
    activate(text ? 0 : matches.indexOf(state.function));
  }

  function close() {
    list.hidden = true;
    input.ariaExpanded = "false";
    input.value = program.functions[state.function]?.name ?? "";
  }

  /** @param {number} index */
  function choose(index) {
    chooseFunction(index, null);
    input.blur();
  }

  input.addEventListener("focus", () => {
    input.select();
    open("");
  });
  input.addEventListener("input", () => open(input.value));
  input.addEventListener("blur", close);
  input.addEventListener("keydown", (event) => {
    if (event.key === "Enter") choose(matches[active]);
    else if (event.key === "Escape") input.blur();
    else if (event.key === "ArrowDown") activate(active + 1);
    else if (event.key === "ArrowUp") activate(active - 1);
    else return;
    event.preventDefault();
  });
  // A click would come too late: the list closes when the box loses the focus.
  list.addEventListener("mousedown", (event) => {
    event.preventDefault();
    const item = closest(event, "[data-index]");
    if (item) choose(Number(item.dataset.index));
  });
  listeners.add((topic) => topic === "function" && close());
  close();
}
