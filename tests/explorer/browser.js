// What the tests of the page share: opening a page, and working it as a user does.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

/** @import { Locator, Page } from "playwright-core" */

/** The browser that CHROMIUM names, or else the first on the PATH. */
export function launch() {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  const executablePath =
    process.env.CHROMIUM ?? folders.map((folder) => join(folder, "chromium")).find(existsSync);
  assert.ok(executablePath, "install Chromium, or name a browser in CHROMIUM");
  return chromium.launch({ executablePath });
}

/**
 * Runs `work` on a page, and fails if that throws, logs an error or asks for anything beyond its own file.
 * @param {(explorer: Explorer) => Promise<void>} work
 */
export async function inBrowser(work) {
  const browser = await launch();
  try {
    const page = await browser.newPage({ viewport: { width: 1600, height: 1000 }, offline: true });
    /** @type {string[]} */
    const faults = [];
    page.on("pageerror", (error) => faults.push(String(error.stack)));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on(
      "request",
      (request) => request.isNavigationRequest() || faults.push(`asked for ${request.url()}`),
    );
    await work(new Explorer(page)).finally(() => assert.deepEqual(faults, []));
  } finally {
    await browser.close();
  }
}

/** The text of each element, with its spacing made plain. @param {Locator} locator */
export async function textsOf(locator) {
  return (await locator.allTextContents()).map((text) => text.trim().replace(/\s+/g, " "));
}

/** @type {(texts: string[], pattern: RegExp) => void} */
export function assertSome(texts, pattern) {
  assert.ok(
    texts.some((text) => pattern.test(text)),
    `nothing matches ${pattern} in ${JSON.stringify(texts, null, 1)}`,
  );
}

export class Explorer {
  /** @param {Page} page */
  constructor(page) {
    this.page = page;
  }

  /** @param {string} path */
  async open(path, address = "") {
    await this.page.goto("about:blank");
    await this.page.goto(pathToFileURL(resolve(path)).href + address);
  }

  /** Opens just these panes, by their buttons. @param {string[]} titles */
  async show(...titles) {
    const open = this.page.locator("#stages [aria-pressed=true]");
    while ((await open.count()) > 0) await open.first().click();
    for (const name of titles)
      await this.page.locator("#stages").getByRole("button", { name, exact: true }).click();
  }

  /** @param {string} text What to type into the function picker. */
  async pick(text) {
    await this.page.keyboard.press("/");
    await this.page.keyboard.type(text);
    await this.page.keyboard.press("Enter");
  }

  chosen() {
    return this.page.getByRole("combobox").inputValue();
  }

  /** @param {string} title */
  pane(title) {
    return this.page.getByRole("region", { name: title, exact: true });
  }

  /** The first line of a pane that has the text. @type {(title: string, text: string | RegExp) => Locator} */
  row(title, text) {
    return this.pane(title).locator(".row", { hasText: text }).first();
  }

  /** A token in a line of the source. @type {(line: string, text: string) => Locator} */
  token(line, text) {
    return this.row("Source", line).getByText(text, { exact: true }).first();
  }

  /** The lines of a pane that are in view or near it. @param {string} title */
  lines(title) {
    return textsOf(this.pane(title).locator(".rows .row"));
  }

  /** The lit lines of a pane, or where parts of lines are lit, those parts of each. @param {string} title */
  lit(title) {
    return this.pane(title)
      .locator(".row")
      .evaluateAll((rows) =>
        rows
          .map((row) => (row.matches(".lit") ? [row] : [...row.querySelectorAll(".lit")]))
          .map((parts) =>
            parts
              .map((part) => part.textContent)
              .join("")
              .trim()
              .replace(/\s+/g, " "),
          )
          .filter(Boolean),
      );
  }
}
