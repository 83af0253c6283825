// Every game, from the first click to its review.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";
import {
  assertFits,
  FIREFOX,
  firstMove,
  hasTurn,
  lastMove,
  layOrDraw,
  move,
  Parlor,
  PHONE,
  placePotion,
  playAgain,
  playToTheEnd,
  retype,
  sitDown,
} from "./support.js";

const parlor = new Parlor();
before(() => parlor.open());
after(() => parlor.close());

/** A finger's first tap shows the preview, and its second places the potion. */
async function tapTwice(page) {
  const cell = page.locator(".cell[aria-disabled=false]").first();
  await cell.tap();
  await page.locator(".cell.changing").first().waitFor();
  await cell.tap();
}

const GAMES = [
  { title: "Coyote", reason: /is out/, click: firstMove, options: { lives: 1 } },
  { title: "Dominoes", reason: /last tile|a draw/, click: layOrDraw },
  {
    title: "Werewolf",
    reason: /no wolf is left|half of the living/,
    click: firstMove,
    belief: /A wolf\?/,
  },
  {
    title: "Rock, paper",
    reason: /The first to 3 wins/,
    click: lastMove,
    options: { target: 3 },
    belief: /Predicted throw.*weights/,
  },
  {
    title: "Alchemize",
    reason: /No cell is empty/,
    click: FIREFOX ? placePotion : tapTwice,
    options: { size: 5 },
  },
  { title: "Kuhn", reason: /folds|Showdown/, click: lastMove },
  { title: "Leduc", reason: /folds|Showdown/, click: lastMove },
];

for (const { title, click, belief, reason, ...setup } of GAMES) {
  test(`${title} is played to its end on a phone, and reviewed`, async () => {
    const page = await parlor.visit(parlor.url, PHONE);
    await sitDown(page, title, setup);
    // One can be out before one's first turn.
    while (!(await hasTurn(page))) await playAgain(page);
    await page.getByRole("button", { name: "Hint" }).click();
    await page.locator(".suggestion").waitFor();
    await assertFits(page);
    assert.ok((await playToTheEnd(page, click)) > 0);
    const result = await page.locator(".headline").textContent();
    assert.match(await page.locator(".reason").textContent(), reason);
    assert.doesNotMatch(await page.locator("main").innerText(), /payoff/i);

    const downloading = page.waitForEvent("download");
    await page.getByRole("link", { name: "Transcript" }).click();
    assert.match(readFileSync(await (await downloading).path(), "utf8"), /result: finished/);

    await page.getByRole("link", { name: "Review the game" }).click();
    assert.match(await page.locator(".summary").textContent(), /in \d+ decisions?/);
    await page.getByRole("button", { name: "Play", exact: true }).click();
    assert.equal(await page.locator(".headline").textContent(), result);
    if (belief) assert.match(await page.locator(".thoughts").textContent(), belief);
    await assertFits(page);
    await page.close();
  });
}

test("a first game starts in two clicks, and the coach reads one's card", async () => {
  const page = await parlor.visit();
  await page.getByRole("link", { name: "Coyote Bid on the total" }).click();
  await page.getByRole("button", { name: "Start the game" }).click();
  assert.ok(await hasTurn(page));
  assert.equal(await page.locator(".chair .card.back").count(), 1);
  await page.getByRole("button", { name: "Hint" }).click();
  assert.match(await page.locator(".suggestion").textContent(), /^(Bid \d+|Call Coyote)$/);
  assert.notEqual(await page.locator(".why").textContent(), "");
  assert.ok(await page.locator(".values").isHidden());
  await page.getByText("The figures").click();
  await page.getByText("Your card is likely to be").waitFor();

  await page.getByRole("button", { name: "Rules" }).click();
  const rules = await page.getByRole("dialog").textContent();
  assert.match(rules, /every card but their own/);
  assert.doesNotMatch(rules, /Type/);
  await page.close();
});

test("Alchemize's preview is what then happens, and the keyboard is enough", async () => {
  const page = await parlor.visit();
  await sitDown(page, "Alchemize", { seats: { 2: "A friend" } });
  const friend = await parlor.join(page);
  await hasTurn(page);
  await move(page, placePotion);
  await hasTurn(friend);
  const board = () =>
    friend.locator(".cell .piece").evaluateAll((all) => all.map((it) => it.className));
  await friend.getByRole("button", { name: "Rules" }).focus();
  for (const key of ["Tab", "ArrowRight"]) await friend.keyboard.press(key);
  const preview = await board();
  assert.equal(preview.filter((look) => look.includes("blue crystal")).length, 2);
  await move(friend, () => friend.keyboard.press("Enter"));
  assert.deepEqual(await board(), preview);
  await Promise.all([page.close(), friend.close()]);
});

test("a mistake is marked in the review", async () => {
  const page = await parlor.visit();
  await sitDown(page, "Coyote", {
    options: { players: 2, lives: 1, deck: "5+5+5" },
    level: "Medium",
  });
  await playToTheEnd(page, async () => {
    await retype(page.getByLabel("Your bid"), "140");
    await page.keyboard.press("Enter");
  });
  await page.getByRole("link", { name: "Review the game" }).click();
  await page.locator(".mistakes .step").click();
  assert.equal(await page.locator(".prospects circle").count(), 1);
  assert.match(await page.locator(".prospects").textContent(), /by play, and .* by luck/);
  assert.match(await page.locator(".verdict").textContent(), /Mistake: bid too high/);
  assert.equal(
    await page.locator(".steps [aria-current]").textContent(),
    "Player bids 140.Mistake",
  );
  await page.close();
});

/** The list of games of one of the programs in examples/. */
async function visitExample(context, name) {
  const program = new URL(`../../target/release/examples/${name}`, import.meta.url);
  const outside = new Parlor(fileURLToPath(program));
  await outside.open();
  context.after(() => outside.close());
  return outside.visit();
}

test("a game from outside the crate gets a plain page", async (context) => {
  const page = await visitExample(context, "nim");
  await sitDown(page, "Nim", { level: "Easy" });
  assert.ok((await playToTheEnd(page, lastMove)) > 0);
  assert.notEqual(await page.locator(".plain").textContent(), "");
});

test("a game from outside the crate brings a page of its own", async (context) => {
  const page = await visitExample(context, "liars_dice");
  await sitDown(page, "Liar's dice", { level: "Easy" });
  assert.ok((await playToTheEnd(page, lastMove)) > 0);
  const die = page.locator(".liars-dice .die");
  assert.match(await die.textContent(), /^[1-6]$/);
  assert.equal(await die.evaluate((it) => getComputedStyle(it).display), "grid");
});
