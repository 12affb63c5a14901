// The definition and the uses of the SSA value that was clicked, under its pane.

import { coloursOfLine, paint, renderRow, shownText, valueName } from "../code.js";
import { counted, element } from "../dom.js";
import { state } from "../state.js";

/** @import { Line } from "../data.js" */

/**
 * The names that a line defines and uses. What it defines stands before its `=`, or heads a block or a function.
 * @param {Line} line
 * @param {string} notation
 */
export function valuesIn(line, notation) {
  const text = shownText(line);
  const boundary = text.startsWith(" ") ? text.indexOf(" = ") : text.length;
  const found = coloursOfLine(line, notation).map((colour) => ({
    name: valueName(text, colour),
    isDefinition: colour.begin < boundary,
  }));
  return found.filter(({ name }) => name);
}

export class ValuePanel {
  element = element("aside", "value-panel");
  #stage;
  #notation;
  #onChoose;

  /**
   * @param {string} stage
   * @param {string} notation
   * @param {(index: number) => void} onChoose Given the index of the line that was clicked in the panel.
   */
  constructor(stage, notation, onChoose) {
    this.#stage = stage;
    this.#notation = notation;
    this.#onChoose = onChoose;
    this.element.hidden = true;
  }

  /** @param {(symbol: string) => Line[]} linesOf */
  update(linesOf) {
    const { value } = state;
    this.element.hidden = value?.stage !== this.#stage;
    if (value?.stage !== this.#stage) return;
    const lines = linesOf(value.symbol);
    /** @param {boolean} isDefinition */
    const rowsOf = (isDefinition) =>
      lines.flatMap((line, index) => {
        const values = valuesIn(line, this.#notation);
        if (!values.some((found) => found.name === value.name && found.isDefinition === isDefinition))
          return [];
        const row = renderRow(line, this.#notation, isDefinition ? "definition" : "use");
        row.addEventListener("click", () => this.#onChoose(index));
        return [row];
      });
    const uses = rowsOf(false);
    this.element.dataset.symbol = value.symbol;
    this.element.replaceChildren(
      element("h3", "", element("code", "", value.name), " is defined by"),
      ...rowsOf(true),
      element(
        "h3",
        "",
        uses.length ? `and used in ${counted(uses.length, "instruction")}` : "and never used",
      ),
      ...uses,
    );
    paint(this.element, this.#stage);
  }
}
