// Prints the seconds from asking a new browser for a page until it has painted the code in its first panes.

import { Explorer, launch } from "../../tests/explorer/browser.js";

const browser = await launch();
const explorer = new Explorer(await browser.newPage({ viewport: { width: 1600, height: 1000 } }));
await explorer.open(process.argv[2]);
await explorer.pane("Assembly").locator(".row").first().waitFor();
// The second frame begins when the first has been painted.
const milliseconds = await explorer.page.evaluate(
  () =>
    new Promise((resolve) =>
      requestAnimationFrame(() => requestAnimationFrame(() => resolve(performance.now()))),
    ),
);
console.log(Number(milliseconds) / 1000);
await browser.close();
