// The user's file, with diagnostics and the optimiser's remarks under their lines.

import { listenForPointer, paint, renderCode, shownText } from "../code.js";
import { listingOf, program } from "../data.js";
import { button, element } from "../dom.js";
import { extentOf, extentOfLine, lineAt } from "../origins.js";
import { Rows, longest } from "../rows.js";
import { pin, state } from "../state.js";
import { coloursOf } from "../syntax.js";
import { Pane } from "./pane.js";

/** @import { Note, Stage } from "../data.js" */
/** @typedef {{line: number, note?: Note}} Item A line of the file, counted from 0, or a note under it. */

/** @type {(note: Note) => boolean} */
const isRemark = ({ kind }) => kind !== "error" && kind !== "warning";

/** A remark about a copy that was inlined says where the copy is. @type {(note: Note) => string} */
function placeOf(note) {
  const there = program.functions.find(({ symbol }) => symbol === note.symbol);
  if (!there || note.text.includes(`'${note.symbol}'`)) return "";
  const [text, line] = [extentOf(there.origin), extentOfLine(note.line - 1)];
  return text.begin < line.end && line.begin < text.end ? "" : `in ${there.name}: `;
}

/** A reason stands under the verdict that it repeats, and the inliner's sums matter only when it declines. @param {Note} note */
function briefly({ kind, text }) {
  if (kind === "reason") return text.replace(/^loop not vectorized: /, "");
  return kind === "done" ? text.replace(/ with \(cost=.*/, "") : text;
}

export class SourcePane extends Pane {
  #rows = new Rows(() => paint(this.#rows.element, this.id));
  #lines = listingOf("source").lines;
  #colours;
  /** @type {Item[]} */
  #items = [];

  /** @param {Stage} stage */
  constructor(stage) {
    super(stage);
    this.#colours = coloursOf(this.#lines.map(shownText), stage.notation);
    this.body.append(this.#rows.element);
    this.element.style.setProperty("--digits", String(String(this.#lines.length).length));
    const toggle = button("Remarks", () => this.#showRemarks(toggle, toggle.ariaPressed !== "true"));
    if (program.notes.some(isRemark)) this.tools.append(toggle);
    this.#showRemarks(toggle, true);

    listenForPointer(this.#rows.element, this, this.id, (event) => {
      const item = this.#rows.itemAt(event);
      return item === undefined ? null : extentOfLine(this.#items[item].line);
    });
    this.#rows.element.addEventListener("click", (event) =>
      this.#rows.putCursorOn(this.#rows.itemAt(event) ?? -1),
    );
    this.#rows.element.addEventListener("keydown", (event) => {
      const item = this.#rows.handleKey(event);
      if (item !== undefined) pin(extentOfLine(this.#items[item].line), this);
    });
  }

  /** @type {Pane["update"]} */
  update(topic, sender) {
    paint(this.#rows.element, this.id);
    if (sender === this) return;
    const origin = program.functions[state.function]?.origin;
    if (topic === "function" && origin) this.#rows.jumpTo(this.#isAt(extentOf(origin).begin));
    if (topic !== "selection" || !state.selection) return;
    this.#rows.reveal(this.#isAt(Math.max(state.selection.caret, state.selection.begin)));
    this.#rows.revealSideways("span.lit");
  }

  /** @type {(offset: number) => (item: number) => boolean} */
  #isAt(offset) {
    const line = lineAt(offset);
    return (item) => this.#items[item].line === line;
  }

  /** @type {(toggle: HTMLElement, isOn: boolean) => void} */
  #showRemarks(toggle, isOn) {
    toggle.ariaPressed = String(isOn);
    const notes = program.notes.filter((note) => isOn || !isRemark(note));
    const byLine = Map.groupBy(notes, ({ line }) => line - 1);
    this.#items = this.#lines.flatMap((_, line) => [
      { line },
      ...(byLine.get(line) ?? []).map((note) => ({ line, note })),
    ]);
    this.#rows.show({
      count: this.#items.length,
      columns: longest(this.#lines.map((line) => shownText(line).length)),
      isFolded: () => false,
      foldNote: "",
      render: (item) => this.#render(this.#items[item]),
    });
  }

  /** @param {Item} item */
  #render({ line, note }) {
    if (!note) {
      const code = renderCode(this.#lines[line], this.#colours[line], false);
      return element("div", "row", element("span", "gutter", String(line + 1)), code);
    }
    const indentation = /^\s*/.exec(shownText(this.#lines[line]))?.[0] ?? "";
    const words = element("span", `note ${note.kind}`, placeOf(note) + briefly(note));
    words.title = note.text;
    return element("div", "row", element("span", "gutter"), element("span", "code", indentation, words));
  }
}
