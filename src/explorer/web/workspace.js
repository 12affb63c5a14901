// Which panes there are, and which of them are open.

import { program } from "./data.js";
import { button, byId, element, find } from "./dom.js";
import { GraphPane } from "./panes/graph.js";
import { ListingPane } from "./panes/listing.js";
import { Pane } from "./panes/pane.js";
import { SourcePane } from "./panes/source.js";
import { TimelinePane } from "./panes/timeline.js";
import { listeners } from "./state.js";

/** @import { Stage } from "./data.js" */
/** @import { Heading } from "./panes/pane.js" */
/** @typedef {{heading: Heading, make: (heading: Heading) => Pane}} Choice */

/** @type {(stage: Stage) => Choice} */
const listingChoice = (stage) => ({
  heading: stage,
  make: () => (stage.id === "source" ? new SourcePane(stage) : new ListingPane(stage)),
});

/** @type {(stage: Stage, id: string, title: string, when: string) => Choice} */
const graphChoice = (stage, id, title, when) => ({
  heading: {
    id,
    title,
    purpose: `The ways through the function ${when} optimisation; a phi (φ) picks a value by the way taken.`,
    absence: stage.absence,
  },
  make: (heading) => new GraphPane(heading, stage.id),
});

const [ir, optimized, ...machine] = program.backEnd;

/** @type {Choice} */
const timelineChoice = {
  heading: {
    id: "passes",
    title: "Passes",
    purpose: "The optimiser is a row of small passes; these are the ones that changed this function.",
    absence: optimized.absence,
  },
  make: (heading) => new TimelinePane(heading),
};

/** In the order of the compiler. @type {Record<string, Choice[]>} */
const GROUPS = {
  "Front end": program.frontEnd.map(listingChoice),
  Optimiser: [
    listingChoice(ir),
    graphChoice(ir, "graph-before", "Graph before", "before"),
    timelineChoice,
    listingChoice(optimized),
    graphChoice(optimized, "graph-after", "Graph after", "after"),
  ],
  "Back end": machine.map(listingChoice),
};
const choices = Object.values(GROUPS).flat();

const frontIds = program.frontEnd.filter(({ absence }) => !absence).map(({ id }) => id);

/** Sets of panes that go well together. @type {[string, string[]][]} */
export const VIEWS = [
  ["Overview", ["source", "ir", "asm"]],
  ["Front end", frontIds.length > 4 ? ["source", ...frontIds.slice(-3)] : frontIds],
  ["Optimiser", ["source", "passes"]],
  ["Graphs", ["source", "graph-before", "graph-after"]],
  ["Back end", ["selection", "scheduling", "allocation"]],
  ["Generators", ["source", "asm", "baseline"]],
];

/** How a pane's width compares with others, where that is not 1. @type {Record<string, number | undefined>} */
const WIDTHS = {
  source: 1.15,
  tokens: 0.8,
  ir: 1.25,
  opt: 1.25,
  passes: 1.6,
  "graph-before": 1.25,
  "graph-after": 1.25,
  asm: 0.85,
  baseline: 0.85,
};

/** After an error, the stages that were reached. */
export const firstPanes = ir.absence ? VIEWS[1][1] : VIEWS[0][1];

export class Workspace {
  /** Panes are made when first opened. @type {Map<string, Pane>} */
  #made = new Map();
  /** @type {Pane[]} */
  open = [];
  /** @type {Map<HTMLElement, () => boolean>} */
  #switches = new Map();
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
    for (const [name, group] of Object.entries(GROUPS))
      byId("stages").append(
        element(
          "div",
          "group",
          element("span", "group-name", name),
          ...group.map((choice) => this.#chipFor(choice)),
        ),
      );
    for (const [index, [name, ids]] of VIEWS.entries()) {
      const tab = button(name, () => this.show(ids));
      tab.title = `${name} (${index + 1})`;
      this.#switches.set(tab, () => this.ids().join() === ids.join());
      byId("views").append(tab);
    }
    listeners.add((topic, sender) => this.open.forEach((pane) => pane.update(topic, sender)));
  }

  ids() {
    return this.open.map(({ id }) => id);
  }

  /** @param {string[]} ids */
  show(ids) {
    const before = this.open;
    this.open = choices
      .filter(({ heading }) => ids.includes(heading.id))
      .map((choice) => this.#paneFor(choice));
    // Panes that stay are not moved, which would lose their scrolling.
    for (const pane of before) if (!this.open.includes(pane)) pane.element.remove();
    const main = find("main");
    main.style.gridTemplateColumns = this.ids()
      .map((id) => `minmax(300px, ${WIDTHS[id] ?? 1}fr)`)
      .join(" ");
    for (const [index, pane] of this.open.entries())
      if (!before.includes(pane)) main.insertBefore(pane.element, main.children[index] ?? null);
    for (const pane of this.open.filter((open) => !before.includes(open)))
      for (const topic of /** @type {const} */ (["function", "selection", "value"])) pane.update(topic, null);
    for (const [control, isOn] of this.#switches) control.ariaPressed = String(isOn());
    this.#onChange();
  }

  /** Moves the keyboard to a pane on the left or the right. @param {number} step */
  moveFocus(step) {
    const usable = this.open.filter(({ body }) => !body.hidden);
    const now = usable.findIndex((pane) => pane.element.contains(document.activeElement));
    const target = usable[now < 0 ? 0 : now + step]?.body.querySelector("[tabindex]");
    if (target instanceof HTMLElement) target.focus();
  }

  /** @param {string} id */
  #toggle(id) {
    const ids = this.ids();
    this.show(ids.includes(id) ? ids.filter((other) => other !== id) : [...ids, id]);
  }

  /** @param {Choice} choice */
  #chipFor({ heading }) {
    const chip = button(heading.title, () => this.#toggle(heading.id), heading.absence ? "absent" : "");
    chip.title = heading.absence || heading.purpose;
    this.#switches.set(chip, () => this.ids().includes(heading.id));
    return chip;
  }

  /** @param {Choice} choice */
  #paneFor({ heading, make }) {
    let pane = this.#made.get(heading.id);
    if (pane) return pane;
    pane = heading.absence ? new Pane(heading) : make(heading);
    const close = button("×", () => this.#toggle(heading.id), "close");
    close.ariaLabel = `Close ${heading.title}`;
    pane.tools.append(close);
    this.#made.set(heading.id, pane);
    return pane;
  }
}
