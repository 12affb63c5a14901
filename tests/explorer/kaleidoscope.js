// A user's way through the page of the program in kaleidoscope.test.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { assertSome, inBrowser, textsOf } from "./browser.js";

/** @type {(text: string) => string} */
const plain = (text) => text.trim().replace(/\s+/g, " ");

await inBrowser(async (explorer) => {
  await explorer.open("fib.html");
  assert.equal(await explorer.chosen(), "binary|");

  await explorer.show("Source", "Tree", "LLVM IR", "Assembly");
  await explorer.token("fib(n - 1)", "fib").click();
  assert.equal(await explorer.chosen(), "fib");
  assert.deepEqual(await explorer.lit("Source"), ["fib(n - 1)"]);
  assert.deepEqual(await explorer.lit("Tree"), ["call fib", "-", "variable n", "number 1"]);
  assert.deepEqual(
    (await explorer.lit("LLVM IR")).map((line) => line.split(" ")[2]),
    ["fsub", "call"],
  );
  assertSome(await explorer.lit("Assembly"), /^callq fib/);

  // Watching the compiler does not change the code that it makes.
  const isInstruction = (/** @type {string} */ line) => /^[a-z]+( |$)/.test(line);
  const instructionsIn = (/** @type {string[]} */ lines) =>
    lines.map((line) => plain(line.split("#")[0])).filter(isInstruction);
  const expected = instructionsIn(readFileSync("fib.s", "utf8").split("\n"));
  const shown = await textsOf(explorer.pane("Assembly").locator(".row[data-symbol=fib]"));
  assert.ok(expected.length > 10);
  assert.deepEqual(instructionsIn(shown), expected);

  // The timeline has the diffs that the terminal has.
  await explorer.page.setViewportSize({ width: 1600, height: 2000 });
  await explorer.show("Passes");
  const passes = explorer.pane("Passes");
  const printed = readFileSync("fib.passes", "utf8")
    .split(/^=== fib: /m)
    .slice(1);
  assert.ok(printed.length > 3);
  assert.deepEqual(
    await textsOf(passes.locator(".pass")),
    printed.map((diff) => diff.split(" (")[0]),
  );
  for (const time of await textsOf(passes.locator(".time"))) assert.match(time, /^[\d.]+ (µs|ms)/);
  await passes.getByRole("option").first().click();
  for (const diff of printed) {
    for (const [sign, kind] of [
      ["+", ".added"],
      ["-", ".removed"],
    ]) {
      const lines = diff.split("\n").filter((line) => line.startsWith(sign));
      assert.deepEqual(
        await textsOf(passes.locator(kind)),
        lines.map((line) => plain(line.slice(1))),
      );
    }
    await explorer.page.keyboard.press("ArrowDown");
  }
});
