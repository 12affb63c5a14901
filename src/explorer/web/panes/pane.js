// The frame around each stage.

import { program } from "../data.js";
import { element } from "../dom.js";
import { state } from "../state.js";

/** @import { Topic } from "../state.js" */
/** @typedef {{id: string, title: string, purpose: string, absence: string}} Heading */

export class Pane {
  /** Beside the title, for the pane's own buttons. */
  tools = element("span", "tools");
  #message = element("p", "message");

  /** @param {Heading} heading */
  constructor({ id, title, purpose, absence }) {
    this.id = id;
    this.header = element("header", "", element("h2", "", title), this.tools, element("p", "", purpose));
    this.body = element("div", "body");
    this.element = element("section", "pane", this.header, this.#message, this.body);
    this.element.id = `pane-${id}`;
    this.element.ariaLabel = title;
    this.say(absence);
  }

  /** Shows a message in place of the body, or the body if the message is empty. @param {string} message */
  say(message) {
    this.#message.textContent = message;
    this.#message.hidden = !message;
    this.body.hidden = Boolean(message);
  }

  /** Says why a pane about one function has nothing to show. */
  sayThatFunctionIsGone() {
    const chosen = program.functions[state.function];
    this.say(
      chosen
        ? `${chosen.name} has no code of its own here: it was inlined, or nothing uses it.`
        : "There are no functions.",
    );
  }

  /**
   * Called when the shared state has changed, and for each topic when the pane has been put in the page.
   * @param {Topic} _topic
   * @param {object | null} _sender
   */
  update(_topic, _sender) {}
}
