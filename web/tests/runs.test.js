// The runs: their reports, their games and their models.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { after, before, test } from "node:test";
import {
  assertFits,
  firstMove,
  hasTurn,
  move,
  PATIENCE,
  Parlor,
  PHONE,
  sitDown,
} from "./support.js";

const parlor = new Parlor();
before(() => parlor.open());
after(() => parlor.close());

/** Starts a command that would go on for hours, and returns a function that stops it. */
function startRun(context, line) {
  const run = spawn(parlor.program, line.split(" "), { cwd: parlor.folder, stdio: "ignore" });
  const ended = once(run, "exit");
  const stop = (signal) => {
    run.kill(signal);
    return ended;
  };
  context.after(() => stop("SIGKILL"));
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
  const ending = winner.length > 0 ? `${winner[0]} won.` : "It is a draw.";
  assert.equal(await page.locator(".headline").textContent(), ending);
  await page.close();
});

test("a host who clicks before the page has loaded is still the host", async () => {
  const page = await parlor.browser.newPage();
  page.setDefaultTimeout(PATIENCE);
  let release;
  const held = new Promise((resolve) => {
    release = resolve;
  });
  await page.route("**/api/pages", (request) => held.then(() => request.continue()));
  await page.goto(parlor.url);
  await page.getByRole("link", { name: "Runs" }).click();
  release();
  await page.locator(".rows, .empty").waitFor();
  assert.equal(await page.getByRole("heading", { level: 1 }).textContent(), "Runs");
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
    await page.getByText(/^about \d+ (hour|minute)s? left$/).waitFor();
    await stop(name === "cup" ? "SIGINT" : "SIGKILL");
    await page.getByText("Stopped early").waitFor();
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

test("a finished training can be played against, as a champion", async () => {
  parlor.run(
    ..."train coyote:players=2 --iterations 1 --set evaluation.closing_games=2 --out runs/pupil".split(
      " ",
    ),
  );
  const page = await parlor.visit(parlor.url, PHONE);
  await page.getByRole("link", { name: "Runs" }).click();
  await page.getByRole("link", { name: "pupil" }).click();
  await page.getByRole("link", { name: "Play against it" }).click();
  await page.getByText("The champion's search, guided by the model in runs/pupil").waitFor();
  await page.getByRole("button", { name: "Start the game" }).click();
  await hasTurn(page);
  await move(page, firstMove);
  await hasTurn(page);
  assert.equal(await page.locator(".chair").count(), 2);
  assert.equal(await page.locator(".waiting").textContent(), "");
});

const OTHER_RUNS = {
  Sweep: ["sweep kuhn --seeds 1 --iterations 1", /variant-1-seed-0/],
  Solve: ["solve kuhn --iterations 10", /exploitability/],
  Scout: ["scout kuhn honest --games 20", /honest/],
  Review: ["review runs/logged --games 2", /Review: kuhn/],
  Playtest: ["playtest kuhn --games 10", /kuhn/],
};

for (const [kind, [line, text]] of Object.entries(OTHER_RUNS)) {
  test(`\`${line}\` is listed as finished, and has a report`, async () => {
    if (kind === "Review")
      parlor.run(..."tournament kuhn honest random --games 4 --out runs/logged".split(" "));
    parlor.run(...line.split(" "), "--out", `runs/my-${kind}`);
    const page = await parlor.visit();
    await page.getByRole("link", { name: "Runs" }).click();
    const row = page.getByRole("link", { name: new RegExp(`^my-${kind} ${kind}`) });
    assert.doesNotMatch(await row.textContent(), /Stopped|Running/);
    await row.click();
    await page.frameLocator("iframe").getByText(text).first().waitFor();
    if (kind === "Sweep") {
      await page.frameLocator("iframe").getByRole("link").first().click();
      await page.getByRole("heading", { name: "my-Sweep/variant-1-seed-0" }).waitFor();
    }
    await page.close();
  });
}
