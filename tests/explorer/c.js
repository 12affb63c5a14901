// A user's way through the page of examples/explorer/squares.c.

import assert from "node:assert/strict";
import { assertSome, inBrowser, textsOf } from "./browser.js";

/** @import { Explorer } from "./browser.js" */

/** @param {Explorer} explorer */
async function everyPaneExplainsItself(explorer) {
  const titles = await textsOf(explorer.page.locator("#stages button"));
  assert.deepEqual(titles, [
    "Source",
    "Preprocessed",
    "Tokens",
    "Tree",
    "LLVM IR",
    "Graph before",
    "Passes",
    "Optimised IR",
    "Graph after",
    "Selection",
    "Scheduling",
    "Registers",
    "Assembly",
    "Baseline",
  ]);
  await explorer.show(...titles);
  for (const title of titles)
    assert.match(await explorer.pane(title).locator("header p").innerText(), /^[A-Z].{20,}\.$/);
}

/** @param {Explorer} explorer */
async function systemHeadersAreFolded(explorer) {
  await explorer.show("Preprocessed");
  assert.equal(await explorer.row("Preprocessed", "typedef").count(), 0);
  await explorer
    .pane("Preprocessed")
    .getByRole("button", { name: /lines from system headers/ })
    .click();
  await explorer.pane("Preprocessed").locator(".rows").press("Home");
  assertSome(await explorer.lines("Preprocessed"), /stdio\.h/);
}

/** @param {Explorer} explorer */
async function pointingLightsBothWays(explorer) {
  await explorer.show("Source", "Tokens", "Tree", "LLVM IR", "Baseline");
  await explorer.token("i < count", "<").hover();
  assert.deepEqual(await explorer.lit("Source"), ["i < count"]);
  assert.deepEqual(await explorer.lit("Tokens"), [
    "7:19 identifier i",
    "7:21 punctuator <",
    "7:23 identifier count",
  ]);
  assert.deepEqual(await explorer.lit("Tree"), ["binary < : int", "name i : int", "name count : int"]);
  assertSome(await explorer.lit("LLVM IR"), /= icmp slt i32 %i, %count$/);

  await explorer.row("Source", "sum +=").locator(".gutter").hover();
  assertSome(await explorer.lit("LLVM IR"), /call i32 @square/);
  assertSome(await explorer.lit("Baseline"), /^callq square$/);

  await explorer.row("LLVM IR", "call i32 @square").hover();
  assert.deepEqual(await explorer.lit("Source"), ["square(values[i])"]);
  await explorer.page.locator("h1").hover();
  assert.deepEqual(await explorer.lit("Source"), []);
}

/** @param {Explorer} explorer */
async function inlinedCodeBelongsToBothPlaces(explorer) {
  await explorer.show("Source", "Optimised IR", "Selection", "Assembly");
  for (const [line, token] of [
    ["return x * x", "*"],
    ["sum +=", "square"],
  ]) {
    await explorer.token(line, token).hover();
    assertSome(await explorer.lit("Optimised IR"), /= mul nsw <4 x i32>/);
    assertSome(await explorer.lit("Selection"), /PMULUDQ/);
    assertSome(await explorer.lit("Assembly"), /^pmuludq/);
  }
  await explorer.row("Assembly", "pmuludq").hover();
  assert.deepEqual(await explorer.lit("Source"), ["x * x"]);
}

/** @param {Explorer} explorer */
async function aValueShowsItsDefinitionAndUses(explorer) {
  await explorer.show("LLVM IR");
  await explorer.row("LLVM IR", "icmp slt").getByText("%i", { exact: true }).click();
  const panel = explorer.pane("LLVM IR").getByRole("complementary");
  assert.match((await textsOf(panel.locator(".definition"))).join("\n"), /^%i = phi i32 .*$/);
  assert.deepEqual(
    (await textsOf(panel.locator(".use"))).map((text) => text.split(" ")[2]),
    ["icmp", "sext", "add"],
  );
  assert.equal(await explorer.pane("LLVM IR").locator(".rows .followed").count(), 4);
  await explorer.page.keyboard.press("Escape");
  assert.equal(await panel.count(), 0);
}

/** @param {Explorer} explorer */
async function remarksSitUnderTheirLines(explorer) {
  await explorer.show("Source");
  const lines = await explorer.lines("Source");
  /** @param {string} text */
  const under = (text) => {
    const rest = lines.slice(lines.findIndex((line) => line.includes(text)) + 1);
    return rest.slice(
      0,
      rest.findIndex((line) => /^\d/.test(line)),
    );
  };
  assertSome(under("i < count"), /^vectorized loop/);
  assertSome(under("sum +="), /^'square' inlined into 'sum_of_squares'/);
  assertSome(under("while (text"), /^loop not vectorized$/);
  assertSome(under("while (text"), /number of loop iterations/);
}

/** @param {Explorer} explorer */
async function graphsMarkPhisAndBackEdges(explorer) {
  await explorer.show("Graph before", "Graph after");
  const before = explorer.pane("Graph before");
  assert.equal(await before.locator(".edge.back").count(), 1);
  assert.deepEqual((await textsOf(before.locator(".phi"))).map((text) => text.split(" ")[0]).sort(), [
    "%i",
    "%sum",
  ]);
  assertSome(await textsOf(explorer.pane("Graph after").locator(".heading")), /^vector\.body:$/);
  const boxes = await before
    .locator(".block")
    .evaluateAll((blocks) => blocks.map((block) => block.getBoundingClientRect().toJSON()));
  assert.ok(boxes.length >= 4);
  for (const [index, a] of boxes.entries())
    for (const b of boxes.slice(index + 1))
      assert.ok(
        a.right <= b.left || b.right <= a.left || a.bottom <= b.top || b.bottom <= a.top,
        "blocks overlap",
      );

  await explorer.pick("square");
  assert.match(await explorer.pane("Graph after").locator(".message").innerText(), /inlined/);
  await explorer.pick("sum");
}

/** @param {Explorer} explorer */
async function theBackEndGoesFromVirtualToRealRegisters(explorer) {
  await explorer.page.getByRole("button", { name: "Back end" }).click();
  assertSome(await explorer.lines("Selection"), /^%\d+:gr32 = /);
  const allocated = await explorer.lines("Registers");
  assertSome(allocated, /^\$e\w+ = /);
  assert.deepEqual(
    allocated.filter((line) => /%\d/.test(line)),
    [],
  );
  await explorer.pick("length");
  assert.ok((await explorer.pane("Scheduling").locator(".moved").count()) > 0);
}

/** @param {Explorer} explorer */
async function theKeyboardIsEnough(explorer) {
  const { keyboard } = explorer.page;
  await keyboard.press("1");
  await explorer.pick("LEN");
  assert.equal(await explorer.chosen(), "length");
  for (const key of ["ArrowRight", "ArrowDown", "ArrowDown", "ArrowDown"]) await keyboard.press(key);
  assert.deepEqual(await explorer.lit("Source"), ["while (text[n] != '.')"]);
  assertSome(await explorer.lit("Assembly"), /^cmpb \$46/);
  await keyboard.press("]");
  await explorer.page.reload();
  assert.equal(await explorer.chosen(), "main");
}

/** @param {Explorer} explorer */
async function thereIsLightAndDark({ page }) {
  const isDark = () =>
    page.evaluate(() => Number(/\d+/.exec(getComputedStyle(document.body).backgroundColor)) < 128);
  assert.equal(await isDark(), false);
  await page.emulateMedia({ colorScheme: "dark" });
  assert.equal(await isDark(), true);
  await page.getByRole("button", { name: "Light or dark" }).click();
  assert.equal(await isDark(), false);
}

await inBrowser(async (explorer) => {
  await explorer.open("squares.html");
  assert.equal(await explorer.chosen(), "sum_of_squares");
  await pointingLightsBothWays(explorer);
  await inlinedCodeBelongsToBothPlaces(explorer);
  await aValueShowsItsDefinitionAndUses(explorer);
  await remarksSitUnderTheirLines(explorer);
  await graphsMarkPhisAndBackEdges(explorer);
  await theBackEndGoesFromVirtualToRealRegisters(explorer);
  await systemHeadersAreFolded(explorer);
  await everyPaneExplainsItself(explorer);
  await theKeyboardIsEnough(explorer);
  await thereIsLightAndDark(explorer);
});
