// A user's way through the page of examples/explorer/counter.scm.

import assert from "node:assert/strict";
import { assertSome, inBrowser, textsOf } from "./browser.js";

await inBrowser(async (explorer) => {
  await explorer.open("counter.html");
  assert.equal(await explorer.chosen(), "make-counter");
  const frontEnd = await textsOf(explorer.page.locator("#stages .group").first().getByRole("button"));
  assert.deepEqual(frontEnd, [
    "Source",
    "Tokens",
    "Data",
    "Expanded",
    "Boxes",
    "CPS",
    "Simplified",
    "Closures",
  ]);

  // One expression, through every pass of the front end.
  await explorer.show("Source", "Data", "Expanded", "Boxes", "CPS");
  await explorer.token("(+ total step)", "+").hover();
  for (const title of ["Source", "Data"]) assert.deepEqual(await explorer.lit(title), ["(+ total step)"]);
  assertSome(await explorer.lit("Expanded"), /^\(\S*\+ total step\)$/);
  assertSome(await explorer.lit("Boxes"), /\(%cell-ref total\b/);
  assertSome(await explorer.lit("CPS"), /\+/);

  // It ends up in a procedure of its own, and its machine code leads back to it.
  await explorer.show("Source", "Closures", "LLVM IR", "Assembly");
  await explorer.pick("lambda");
  await explorer.token("(+ total step)", "+").click();
  assertSome(await explorer.lit("Closures"), /\(%\+ /);
  assertSome(await explorer.lit("LLVM IR"), /@llvm\.sadd\.with\.overflow/);
  await explorer.page.keyboard.press("Escape");
  await explorer.token("(+ total step)", "+").hover();
  await explorer.pane("Assembly").locator(".lit", { hasText: "addq" }).first().hover();
  assert.deepEqual(await explorer.lit("Source"), ["(+ total step)"]);

  // What a macro made leads back to its use.
  await explorer.show("Source", "Expanded");
  await explorer.row("Expanded", "(if ").getByText("if", { exact: true }).hover();
  assert.deepEqual(await explorer.lit("Source"), [
    "(when (> count 0)",
    "(display (action))",
    "(repeat (- count 1) action))",
  ]);

  // The standard library's procedures are not the user's.
  await explorer.page.keyboard.press("/");
  const names = await textsOf(explorer.page.locator("#matches li > span"));
  assert.deepEqual([...new Set(names)].sort(), ["lambda", "make-counter", "repeat", "the top level"]);
});
