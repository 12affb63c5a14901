// A stage of the whole file as lines of text.

import { coloursOfLine, listenForPointer, paint, renderCode, renderRow, shownText } from "../code.js";
import { linesOf, listingOf, originsOf, program } from "../data.js";
import { counted, element } from "../dom.js";
import { extentOf, isWithin } from "../origins.js";
import { Rows, longest } from "../rows.js";
import { followValue, pin, state } from "../state.js";
import { Pane } from "./pane.js";
import { ValuePanel, valuesIn } from "./value_panel.js";

/** @import { Stage } from "../data.js" */
/** @import { Extent } from "../origins.js" */

export class ListingPane extends Pane {
  #rows = new Rows(() => paint(this.#rows.element, this.id));
  #count = element("span", "count");
  #listing;
  #notation;
  #values;

  /** @param {Stage} stage */
  constructor(stage) {
    super(stage);
    this.#listing = listingOf(stage.id);
    this.#notation = stage.notation;
    this.#values = new ValuePanel(stage.id, stage.notation, (index) => {
      const item = (this.#functionNamed(state.value?.symbol)?.begin ?? 0) + index;
      this.#rows.reveal((other) => other === item);
      this.#select(item);
    });
    this.tools.append(this.#count);
    this.body.append(this.#rows.element, this.#values.element);

    const { lines, kinds } = this.#listing;
    const isWhole = lines.every((line) => line.length === 2);
    this.#rows.show({
      count: lines.length,
      columns: longest(lines.map((line, item) => (kinds[item] === "f" ? 0 : shownText(line).length))),
      isFolded: (item) => kinds[item] === "f",
      foldNote: program.frontEnd.includes(stage) ? "from system headers" : "of data and library code",
      render: (item) => this.#render(item, isWhole),
    });
    listenForPointer(this.#rows.element, this, this.id);
    this.#rows.element.addEventListener("click", (event) =>
      this.#rows.putCursorOn(this.#rows.itemAt(event) ?? -1),
    );
    this.#rows.element.addEventListener("keydown", (event) => this.#handleKey(event));
  }

  /** @type {Pane["update"]} */
  update(topic, sender) {
    paint(this.#rows.element, this.id);
    if (topic === "value") {
      this.#values.update((symbol) => {
        const around = this.#functionNamed(symbol);
        return this.#listing.lines.slice(around?.begin, around?.end);
      });
    } else if (topic === "selection") {
      this.#showSelection(sender !== this);
    } else if (sender !== this) {
      this.#goToFunction();
    }
  }

  /** @type {(item: number, isWhole: boolean) => HTMLElement} */
  #render(item, isWhole) {
    const line = this.#listing.lines[item];
    const row = isWhole
      ? renderRow(line, this.#notation, this.#listing.kinds[item] === "m" ? "moved" : "")
      : element("div", "row", renderCode(line, coloursOfLine(line, this.#notation), false));
    const around = this.#functionAround(item);
    if (around) row.dataset.symbol = around.symbol;
    return row;
  }

  /** @param {number} item */
  #functionAround(item) {
    return this.#listing.functions.find(({ begin, end }) => begin <= item && item < end);
  }

  /** @param {string | undefined} symbol */
  #functionNamed(symbol) {
    return this.#listing.functions.find((lines) => lines.symbol === symbol);
  }

  /** @type {(item: number, extent: Extent | null) => boolean} */
  #comesFrom(item, extent) {
    return this.#listing.lines[item].some((part) => typeof part === "number" && isWithin(part, extent));
  }

  /** @param {boolean} mayScroll */
  #showSelection(mayScroll) {
    const lit = new Set();
    for (let item = 0; state.selection && item < this.#listing.lines.length; ++item)
      if (this.#comesFrom(item, state.selection)) lit.add(item);
    this.#count.textContent = state.selection ? counted(lit.size, "line") : "";
    if (!mayScroll || lit.size === 0) return;
    // Inlining makes copies, and that in the chosen function is the one to show.
    const { begin, end } = linesOf(this.#listing, state.function) ?? { begin: 0, end: 0 };
    if (!this.#rows.reveal((item) => begin <= item && item < end && lit.has(item)))
      this.#rows.reveal((item) => lit.has(item));
    this.#rows.revealSideways("span.lit");
  }

  #goToFunction() {
    const own = linesOf(this.#listing, state.function);
    const origin = program.functions[state.function]?.origin;
    if (own) this.#rows.jumpTo((item) => item === own.begin);
    else if (origin) this.#rows.jumpTo((item) => this.#comesFrom(item, extentOf(origin)));
  }

  /** @param {number} item */
  #select(item) {
    const [origin] = originsOf(this.#listing.lines[item]);
    this.#rows.putCursorOn(item);
    pin(origin ? extentOf(origin) : null, this, this.#functionAround(item)?.symbol);
  }

  /** @param {KeyboardEvent} event */
  #handleKey(event) {
    const item = this.#rows.handleKey(event);
    if (item === undefined) return;
    this.#select(item);
    const symbol = this.#functionAround(item)?.symbol;
    const [value] = valuesIn(this.#listing.lines[item], this.#notation);
    if (event.key === "Enter" && value && symbol) followValue({ name: value.name, stage: this.id, symbol });
  }
}
