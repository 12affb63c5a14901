// The control-flow graph of the chosen function, in one stage of its IR.

import { listenForPointer, paint, renderRow } from "../code.js";
import { linesOf, listingOf, originsOf, textOf } from "../data.js";
import { button, counted, element } from "../dom.js";
import { isWithin } from "../origins.js";
import { state } from "../state.js";
import { drawGraph } from "./graph_drawing.js";
import { Pane } from "./pane.js";
import { ValuePanel } from "./value_panel.js";

/** @import { Line } from "../data.js" */
/** @import { Heading } from "./pane.js" */

/** Laying out more blocks than this can take many seconds, so it waits to be asked for. */
const MAX_BLOCKS_UNASKED = 150;
/** With more lines than this, a graph starts with only its labels and phis. */
const MAX_LINES_IN_FULL = 40;
const MIN_FITTED_ZOOM = 0.6;
const ZOOM_STEP = 1.25;

/** @type {(line: Line) => boolean} */
const isPhi = (line) => /^ {2}\S+ = phi /.test(textOf(line));

/** Each begins with its label. @type {(lines: Line[]) => Line[][]} */
function blocksOf(lines) {
  /** @type {Line[][]} */
  const blocks = [];
  for (const line of lines) {
    if (/^\S.*:$/.test(textOf(line))) blocks.push([line]);
    else if (textOf(line).startsWith(" ")) blocks.at(-1)?.push(line);
  }
  return blocks;
}

/** @type {(block: Line[], isFull: boolean) => HTMLElement} */
function renderBlock([label, ...lines], isFull) {
  const shown = isFull ? lines : lines.filter(isPhi);
  const rows = shown.map((line) => {
    const row = renderRow(line, "ir", isPhi(line) ? "phi" : "");
    row.title = textOf(line).trim();
    return row;
  });
  if (!isFull) rows.push(element("div", "row rest", counted(lines.length - shown.length, "instruction")));
  return element("div", "block", renderRow(label, "ir", "heading"), ...rows);
}

export class GraphPane extends Pane {
  #canvas = element("div", "canvas");
  #view = element("div", "graph", this.#canvas);
  #values = new ValuePanel(this.id, "ir", (index) =>
    this.#revealBlock((line) => line === this.#lines[index]),
  );
  #fullButton = button("Code", () => this.#draw(this.#fullButton.ariaPressed !== "true"));
  #listing;
  /** @type {Line[]} */
  #lines = [];
  /** @type {{lines: Line[], element: HTMLElement}[]} */
  #blocks = [];
  #function = -1;

  /**
   * @param {Heading} heading
   * @param {string} stage
   */
  constructor(heading, stage) {
    super(heading);
    this.#listing = listingOf(stage);
    this.#view.tabIndex = 0;
    const zoomOut = button("−", () => this.#zoomBy(1 / ZOOM_STEP));
    const zoomIn = button("+", () => this.#zoomBy(ZOOM_STEP));
    zoomOut.ariaLabel = "Zoom out";
    zoomIn.ariaLabel = "Zoom in";
    this.tools.append(this.#fullButton, zoomOut, zoomIn);
    this.body.append(this.#view, this.#values.element);
    listenForPointer(this.#view, this, this.id);
  }

  /** @type {Pane["update"]} */
  update(topic, sender) {
    if (topic === "function" && this.#function !== state.function) this.#showFunction();
    if (topic === "value") this.#values.update(() => this.#lines);
    if (topic === "selection" && sender !== this)
      this.#revealBlock((line) => originsOf(line).some((origin) => isWithin(origin, state.selection)));
    this.#paint();
  }

  #showFunction() {
    this.#function = state.function;
    this.#blocks = [];
    const own = linesOf(this.#listing, state.function);
    if (!own) return this.sayThatFunctionIsGone();
    this.say("");
    this.#lines = this.#listing.lines.slice(own.begin, own.end);
    this.#view.dataset.symbol = own.symbol;
    const count = blocksOf(this.#lines).length;
    if (count <= MAX_BLOCKS_UNASKED) return this.#draw(this.#lines.length <= MAX_LINES_IN_FULL);
    this.#canvas.style.cssText = "";
    this.#canvas.replaceChildren(
      button(`Draw ${counted(count, "block")}, which may take a while`, () => this.#draw(false)),
    );
  }

  /** @param {boolean} isFull */
  #draw(isFull) {
    const own = linesOf(this.#listing, this.#function);
    if (!own) return;
    this.#fullButton.ariaPressed = String(isFull);
    this.#blocks = blocksOf(this.#lines).map((lines) => ({ lines, element: renderBlock(lines, isFull) }));
    const elements = this.#blocks.map((block) => block.element);
    this.#canvas.style.cssText = "";
    this.#canvas.classList.toggle("brief", !isFull);
    this.#canvas.replaceChildren(...elements);
    drawGraph(this.#canvas, elements, own.edges);
    const fit = Math.min(
      this.#view.clientWidth / this.#canvas.offsetWidth,
      this.#view.clientHeight / this.#canvas.offsetHeight,
    );
    this.#canvas.style.zoom = String(Math.max(Math.min(fit, 1), MIN_FITTED_ZOOM));
    elements[0].scrollIntoView({ block: "end", inline: "center" });
    this.#paint();
  }

  /** @param {number} factor */
  #zoomBy(factor) {
    this.#canvas.style.zoom = String(Number(this.#canvas.style.zoom || 1) * factor);
  }

  /** @param {(line: Line) => boolean} isWanted */
  #revealBlock(isWanted) {
    this.#blocks
      .find(({ lines }) => lines.some(isWanted))
      ?.element.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /** A block lights up too, since its lines may be hidden. */
  #paint() {
    paint(this.#view, this.id);
    for (const { lines, element: block } of this.#blocks)
      block.classList.toggle(
        "holds-lit",
        lines.flatMap(originsOf).some((origin) => isWithin(origin, state.selection)),
      );
  }
}
