// The optimiser, pass by pass: those that changed the chosen function, and the diff of one of them.

import { listenForPointer, paint, renderRow, shownText } from "../code.js";
import { changesOf, linesOf, listingOf, originsOf, program } from "../data.js";
import { closest, element } from "../dom.js";
import { isWithin } from "../origins.js";
import { Rows, longest } from "../rows.js";
import { state } from "../state.js";
import { Pane } from "./pane.js";
import { PASS_PURPOSES } from "./pass_purposes.js";
import { ValuePanel } from "./value_panel.js";

/** @import { Change, Line } from "../data.js" */
/** @import { Heading } from "./pane.js" */
/** @typedef {{line: Line, kind: "kept" | "removed" | "added"}} DiffLine */

const CONTEXT_LINES = 3;

/** @type {(before: Line[], change: Change) => DiffLine[]} */
function diffOf(before, { edits }) {
  /** @type {(lines: Line[], kind: DiffLine["kind"]) => DiffLine[]} */
  const as = (lines, kind) => lines.map((line) => ({ line, kind }));
  let next = 0;
  const changed = edits.flatMap(({ at, removed, added }) => {
    const kept = before.slice(next, at);
    next = at + removed;
    return [...as(kept, "kept"), ...as(before.slice(at, next), "removed"), ...as(added, "added")];
  });
  return [...changed, ...as(before.slice(next), "kept")];
}

/** @type {(diff: DiffLine[]) => Line[]} */
const resultOf = (diff) => diff.filter(({ kind }) => kind !== "removed").map(({ line }) => line);

/** @type {(change: Change, index: number, slowest: number) => HTMLElement} */
function renderPass({ pass, edits, time, nanoseconds, isModuleWide }, index, slowest) {
  const added = edits.reduce((sum, edit) => sum + edit.added.length, 0);
  const removed = edits.reduce((sum, edit) => sum + edit.removed, 0);
  const bar = element("span", "bar");
  bar.style.setProperty("--share", String(nanoseconds / slowest));
  const item = element(
    "li",
    "",
    element("span", "step", String(index + 1)),
    element("span", "pass", pass),
    element("span", "plus", added ? `+${added}` : ""),
    element("span", "minus", removed ? `−${removed}` : ""),
    element("span", "time", isModuleWide ? `${time} in all` : time),
    bar,
  );
  if (isModuleWide)
    item.title = "This pass works on the whole module, and the time is that for all functions.";
  item.id = `pass-${index}`;
  item.role = "option";
  return item;
}

export class TimelinePane extends Pane {
  #list = element("ol", "passes");
  #caption = element("p", "caption");
  #rows = new Rows(() => paint(this.#rows.element, this.id));
  #values = new ValuePanel(this.id, "ir", (index) => {
    const line = resultOf(this.#diff)[index];
    this.#rows.reveal((item) => this.#diff[item].line === line);
  });
  /** @type {DiffLine[]} */
  #diff = [];
  #step = 0;
  #function = -1;

  /** @param {Heading} heading */
  constructor(heading) {
    super(heading);
    this.#list.tabIndex = 0;
    this.#list.role = "listbox";
    this.#list.ariaLabel = "Passes";
    this.body.append(this.#list, this.#caption, this.#rows.element, this.#values.element);
    listenForPointer(this.#rows.element, this, this.id);
    this.#list.addEventListener("click", (event) => {
      const item = closest(event, "li");
      if (item) this.#showStep([...this.#list.children].indexOf(item));
    });
    this.#list.addEventListener("keydown", (event) => {
      const last = this.#list.children.length - 1;
      const step = { ArrowDown: this.#step + 1, ArrowUp: this.#step - 1, Home: 0, End: last }[event.key];
      if (step === undefined) return;
      event.preventDefault();
      this.#showStep(Math.max(0, Math.min(step, last)));
    });
  }

  /** @type {Pane["update"]} */
  update(topic, sender) {
    if (topic === "function" && this.#function !== state.function) this.#showFunction();
    if (topic === "value") this.#values.update(() => resultOf(this.#diff));
    if (topic === "selection" && sender !== this)
      this.#rows.reveal((item) =>
        originsOf(this.#diff[item].line).some((origin) => isWithin(origin, state.selection)),
      );
    paint(this.#rows.element, this.id);
  }

  #showFunction() {
    this.#function = state.function;
    const chosen = program.functions[state.function];
    const changes = chosen ? changesOf(state.function) : [];
    if (changes.length === 0) {
      if (linesOf(listingOf("ir"), state.function)) this.say(`No pass changed ${chosen.name}.`);
      else this.sayThatFunctionIsGone();
      return;
    }
    this.say("");
    const slowest = longest(changes.map(({ nanoseconds }) => nanoseconds));
    this.#list.replaceChildren(...changes.map((change, index) => renderPass(change, index, slowest)));
    this.#rows.element.dataset.symbol = chosen.symbol;
    this.#showStep(0);
  }

  /** The page holds only the edits, so they are played from the start. @param {number} step */
  #showStep(step) {
    const changes = changesOf(this.#function);
    const first = linesOf(listingOf("ir"), this.#function);
    let lines = first ? listingOf("ir").lines.slice(first.begin, first.end) : [];
    for (const change of changes.slice(0, step)) lines = resultOf(diffOf(lines, change));
    const diff = diffOf(lines, changes[step]);
    this.#diff = diff;
    this.#step = step;

    for (const [index, item] of [...this.#list.children].entries())
      item.ariaSelected = String(index === step);
    this.#list.setAttribute("aria-activedescendant", `pass-${step}`);
    this.#list.children[step].scrollIntoView({ block: "nearest" });
    const { pass } = changes[step];
    this.#caption.replaceChildren(element("b", "", pass), " ", PASS_PURPOSES[pass] ?? "");
    this.#rows.element.scrollTop = 0;
    this.#rows.show({
      count: diff.length,
      columns: longest(diff.map(({ line }) => shownText(line).length)),
      isFolded: (item) =>
        diff
          .slice(Math.max(item - CONTEXT_LINES, 0), item + CONTEXT_LINES + 1)
          .every(({ kind }) => kind === "kept"),
      foldNote: "unchanged",
      render: (item) => renderRow(diff[item].line, "ir", diff[item].kind),
    });
    this.#values.update(() => resultOf(diff));
  }
}
