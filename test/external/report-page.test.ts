// The HTML report in Debian's Chromium, which .ci/run installs.
import { chromium } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";
import { createLibrary, FEATURE, FOLDER } from "../lead/seed-library.js";
import { gatewright } from "../support/cli.js";

const ATTACK = '<img src="http://127.0.0.1:9/x" onerror="document.title=1"> <script>document.title=1</script>';

test("the page fits a phone, follows the dark theme, asks for nothing, and shows users' text as text", async () => {
  const library = createLibrary();
  library.replace(`${FOLDER}/01-requirements.md`, "be shelved", `be shelved ${ATTACK} ${"long".repeat(40)}`);
  await library.lead("plan");
  library.replace("src/app.js", "status(201)", "status(200)");
  await library.lead("verify");
  const { stdout: html } = await gatewright(library.root, ["report", FEATURE, "--format", "html"]);
  const browser = await chromium.launch({ executablePath: "/usr/bin/chromium" });
  onTestFinished(() => browser.close());

  const backgrounds = new Set();
  for (const [colorScheme, javaScriptEnabled] of [
    ["light", true],
    ["dark", false],
  ]) {
    const page = await browser.newPage({ viewport: { width: 360, height: 740 }, colorScheme, javaScriptEnabled });
    const requests = [];
    page.on("request", (request) => requests.push(request.url()));
    await page.setContent(html);
    const shown = await page.evaluate(() => ({
      width: document.documentElement.scrollWidth,
      background: getComputedStyle(document.body).backgroundColor,
      text: document.body.textContent,
    }));
    expect(requests).toEqual([]);
    expect(shown.width).toBe(360);
    expect(shown.text).toContain("<script>document.title=1</script>");
    expect(await page.title()).toContain("Fix needed");
    expect(await page.locator(".phases .round").allInnerTexts()).toEqual(["✗ round 0: fix"]);
    expect(await page.locator(".grid td.good").count()).toBe(1);
    backgrounds.add(shown.background);
  }
  expect(backgrounds.size).toBe(2);
});
