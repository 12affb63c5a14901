// The pages of the files in odd-input.test.

import assert from "node:assert/strict";
import { assertSome, inBrowser } from "./browser.js";

await inBrowser(async (explorer) => {
  const { page } = explorer;

  await explorer.open("broken.html");
  assert.match(await page.locator("#diagnostics").innerText(), /1 error[^]*'missing'/);
  assert.match((await explorer.lines("Source"))[3], /'missing'/);
  assertSome(await explorer.lines("Preprocessed"), /^return \(2 \* \(n\)\) \+ missing;$/);
  await explorer.show("Source", "Tokens", "Tree", "Passes", "Graph after", "Baseline");
  assertSome(await explorer.lines("Tokens"), /identifier missing$/);
  for (const title of ["Tree", "Passes", "Graph after", "Baseline"])
    assert.match(await explorer.pane(title).locator(".message").innerText(), /^An error stopped/);

  await explorer.open("broken-scheme.html");
  assert.deepEqual(await explorer.lines("Data"), ["(define (f n) (if))"]);

  await explorer.open("markup.html");
  assert.equal(await page.title(), "<img src=x>.c · Trefoil");
  await explorer.show("Source", "Preprocessed", "Tokens", "Tree");
  for (const title of ["Source", "Preprocessed", "Tokens", "Tree"])
    assertSome(
      await explorer.lines(title),
      /<\/script><img src=x onerror=alert\(1\)><!-- data --><!--<script>/,
    );
  assertSome(await explorer.lines("Source"), /\/\* \uFFFD+ \*\//);
  assert.equal(await page.locator("img").count(), 0);

  for (const file of ["unix.html", "windows.html", "piped.html"]) {
    await explorer.open(file);
    assert.equal(await explorer.chosen(), "größe");
    await explorer.show("Source", "Preprocessed", "LLVM IR");
    assert.equal(
      await explorer.row("Source", "#define").locator(".code").textContent(),
      "#define TWICE(x) (2 * (x))",
    );
    await explorer.row("LLVM IR", "= sub").hover();
    assert.deepEqual(await explorer.lit("Source"), ['TWICE(n) - "é😀"[n]']);
    await explorer.row("LLVM IR", "= mul").hover();
    assert.deepEqual(await explorer.lit("Source"), ["TWICE(n)"]);
    assert.deepEqual(await explorer.lit("Preprocessed"), ["(2*(n))"]);
  }
});
