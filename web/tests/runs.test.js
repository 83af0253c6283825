// The runs: their reports, their games and their models.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { after, before, test } from "node:test";
import { assertFits, hasTurn, Parlor, PHONE, sitDown } from "./support.js";

const parlor = new Parlor();
before(() => parlor.open());
after(() => parlor.close());

/** Starts a command that would go on for hours, and returns a function that stops it. */
function startRun(context, line) {
  const run = spawn(parlor.program, line.split(" "), { cwd: parlor.folder, stdio: "ignore" });
  const ended = once(run, "exit");
  const stop = () => {
    run.kill("SIGINT");
    return ended;
  };
  context.after(stop);
  return stop;
}

test("a tournament's report is shown, and its games can be watched", async () => {
  parlor.run(
    "tournament",
    "dominoes",
    "<b>x=rarity",
    "random",
    "--games",
    "20",
    "--out",
    "runs/a #1",
  );
  const page = await parlor.visit(parlor.url, PHONE);
  await page.getByRole("link", { name: "Runs" }).click();
  await page.getByRole("link", { name: "a #1" }).click();
  await page.frameLocator("iframe").getByRole("heading", { name: "Standings" }).waitFor();
  await page.getByText("Watch a game").click();
  await page.getByRole("button", { name: "Later games" }).click();
  await assertFits(page);
  const game = page.getByRole("link", { name: "Game 12" });
  const winner = await game.locator("b").allTextContents();
  await game.click();
  const ending = winner.length > 0 ? `${winner[0]} wins.` : "It is a draw.";
  assert.equal(await page.locator(".headline").textContent(), ending);
  await page.close();
});

const LIVE_RUNS = {
  cup: "tournament dominoes minimax random --games 1000000",
  lesson: "train kuhn --minutes 600",
};

for (const [name, line] of Object.entries(LIVE_RUNS)) {
  test(`the report of \`${line}\` grows while it runs`, async (context) => {
    const page = await parlor.visit();
    await page.getByRole("link", { name: "Runs" }).click();
    const stop = startRun(context, `${line} --threads 1 --out runs/${name}`);
    await page.getByRole("link", { name }).filter({ hasText: "Running" }).click();
    const hasReport = (other) => {
      const report = document.querySelector("iframe")?.contentDocument;
      return (
        report?.querySelector("h2") && report.body.innerHTML !== other && report.body.innerHTML
      );
    };
    const first = await (await page.waitForFunction(hasReport, "", { polling: 200 })).jsonValue();
    await page.waitForFunction(hasReport, first, { polling: 200 });
    assert.ok(await page.getByText("Running", { exact: true }).isVisible());
    await stop();
    await page.getByText("Running", { exact: true }).waitFor({ state: "detached" });
    await page.close();
  });
}

test("a model that was trained takes a seat", async () => {
  parlor.run("train", "leduc", "--iterations", "1", "--out", "runs/mine");
  const page = await parlor.visit();
  await sitDown(page, "Leduc", { seats: { 2: "mine" } });
  assert.ok(await hasTurn(page));
  assert.equal(await page.locator('.nameplate[title="Basil: mine"]').count(), 1);
});
