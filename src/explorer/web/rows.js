// A scrolling list that has elements only for the rows in view, so that its length costs nothing.

import { button, closest, counted, element } from "./dom.js";

/** As in styles/theme.css. */
const ROW_HEIGHT = 20;
const SPARE_ROWS = 10;

/** @typedef {{hidden: number[]}} Fold */
/** @typedef {number | Fold} Row The number of an item, or some that are folded away. */
/**
 * @typedef {object} Content
 * @property {number} count
 * @property {(item: number) => boolean} isFolded
 * @property {(item: number) => HTMLElement} render
 * @property {string} foldNote Follows "12 lines" on a fold.
 * @property {number} columns The length of the longest line.
 */

export class Rows {
  /** @type {Row[]} */
  #rows = [];
  /** @type {Content | null} */
  #content = null;
  /** @type {Map<Row, HTMLElement>} */
  #shown = new Map();
  #sheet = element("div", "sheet");
  #onRender;
  /** The row that the keyboard is on. */
  #cursor = -1;
  element = element("div", "rows", this.#sheet);

  /** @param {() => void} onRender Called when elements have been added. */
  constructor(onRender) {
    this.#onRender = onRender;
    this.element.tabIndex = 0;
    this.element.addEventListener("scroll", () => this.#render());
    new ResizeObserver(() => this.#render()).observe(this.element);
  }

  /** @param {Content} content */
  show(content) {
    this.#content = content;
    this.#rows = [];
    this.#cursor = -1;
    for (let item = 0; item < content.count; ++item) {
      const last = this.#rows.at(-1);
      if (!content.isFolded(item)) this.#rows.push(item);
      else if (typeof last === "object") last.hidden.push(item);
      else this.#rows.push({ hidden: [item] });
    }
    this.#sheet.style.minWidth = `${content.columns + 9}ch`;
    this.#refresh();
  }

  /** @type {(event: Event) => number | undefined} */
  itemAt(event) {
    const item = closest(event, "[data-item]")?.dataset.item;
    return item === undefined ? undefined : Number(item);
  }

  /**
   * Scrolls to the first of these items, unless one is in view already.
   * @param {(item: number) => boolean} isWanted
   * @returns {boolean} Whether there is any.
   */
  reveal(isWanted) {
    const isRowWanted = (/** @type {Row} */ row) => typeof row === "number" && isWanted(row);
    const top = Math.ceil(this.element.scrollTop / ROW_HEIGHT);
    const inView = this.#rows.slice(top, top + this.#rowsInView() - 1);
    const first = this.#rows.findIndex(isRowWanted);
    // What begins in view, but runs on past the bottom, is brought up too.
    const isCutOff =
      first >= top + inView.length / 2 && isRowWanted(this.#rows[top + inView.length] ?? { hidden: [] });
    if (first >= 0 && (isCutOff || !inView.some(isRowWanted)))
      this.#scrollTo(first - Math.floor(inView.length / 4));
    return first >= 0;
  }

  /** Scrolls as little to the right as shows the first element that matches. @param {string} selector */
  revealSideways(selector) {
    const part = this.#sheet.querySelector(selector);
    const left = part instanceof HTMLElement ? part.offsetLeft : 0;
    const { clientWidth } = this.element;
    this.element.scrollLeft = left < 0.75 * clientWidth ? 0 : left - 0.25 * clientWidth;
  }

  /** Puts the first of these items at the top. @param {(item: number) => boolean} isWanted */
  jumpTo(isWanted) {
    const first = this.#rows.findIndex((row) => typeof row === "number" && isWanted(row));
    if (first < 0) return;
    this.#cursor = first - 1;
    this.#scrollTo(first < this.#rowsInView() / 3 ? 0 : first);
  }

  /**
   * Moves the keyboard's cursor, for the keys that do that, and opens a fold on Enter.
   * @param {KeyboardEvent} event
   * @returns {number | undefined} The item that the cursor is then on.
   */
  handleKey(event) {
    const page = this.#rowsInView() - 1;
    const step = {
      ArrowDown: 1,
      ArrowUp: -1,
      PageDown: page,
      PageUp: -page,
      Home: -Infinity,
      End: Infinity,
      Enter: 0,
    }[event.key];
    if (step === undefined || event.target !== this.element) return undefined;
    event.preventDefault();
    this.#cursor = Math.max(0, Math.min(this.#cursor + step, this.#rows.length - 1));
    const top = this.element.scrollTop / ROW_HEIGHT;
    this.#scrollTo(Math.max(Math.min(top, this.#cursor), this.#cursor - page + 1));
    const row = this.#rows[this.#cursor];
    if (typeof row === "object" && event.key === "Enter") this.#unfold(row);
    return typeof row === "number" ? row : undefined;
  }

  /** @param {number} item */
  putCursorOn(item) {
    this.#cursor = this.#rows.indexOf(item);
    this.#render();
  }

  #rowsInView() {
    return Math.floor(this.element.clientHeight / ROW_HEIGHT);
  }

  /** @param {number} row */
  #scrollTo(row) {
    this.element.scrollTop = row * ROW_HEIGHT;
    this.#render();
  }

  /** @param {Fold} fold */
  #unfold(fold) {
    this.#rows = this.#rows.flatMap((row) => (row === fold ? fold.hidden : [row]));
    this.#refresh();
  }

  #refresh() {
    this.#shown.clear();
    this.#sheet.replaceChildren();
    this.#sheet.style.height = `${this.#rows.length * ROW_HEIGHT}px`;
    this.#render();
  }

  /** @type {(row: Row, content: Content) => HTMLElement} */
  #make(row, content) {
    if (typeof row === "object") {
      const label = `${counted(row.hidden.length, "line")} ${content.foldNote}`;
      return element(
        "div",
        "row fold",
        button(label, () => this.#unfold(row)),
      );
    }
    const made = content.render(row);
    made.dataset.item = String(row);
    return made;
  }

  /** Rows that stay in view keep their elements, and so any text that is selected in them. */
  #render() {
    if (!this.#content) return;
    const top = Math.max(Math.floor(this.element.scrollTop / ROW_HEIGHT) - SPARE_ROWS, 0);
    const wanted = this.#rows.slice(top, top + this.#rowsInView() + 2 * SPARE_ROWS);
    for (const [row, shown] of this.#shown) {
      if (wanted.includes(row)) continue;
      shown.remove();
      this.#shown.delete(row);
    }
    /** @type {HTMLElement | null} */
    let previous = null;
    for (const [index, row] of wanted.entries()) {
      const shown = this.#shown.get(row) ?? this.#make(row, this.#content);
      if (!this.#shown.has(row))
        this.#sheet.insertBefore(shown, previous ? previous.nextSibling : this.#sheet.firstChild);
      this.#shown.set(row, shown);
      shown.style.top = `${(top + index) * ROW_HEIGHT}px`;
      shown.classList.toggle("cursor", top + index === this.#cursor);
      previous = shown;
    }
    this.#onRender();
  }
}

/** @type {(lengths: Iterable<number>) => number} */
export function longest(lengths) {
  let most = 0;
  for (const length of lengths) most = Math.max(most, length);
  return most;
}
