// The table says what happened, and why. All of it on a phone.

import assert from "node:assert/strict";
import { after, afterEach, before, test } from "node:test";
import {
  assertOnScreen,
  firstMove,
  hasTurn,
  move,
  Parlor,
  PHONE,
  playAgain,
  retype,
  sitDown,
} from "./support.js";

const parlor = new Parlor();
before(() => parlor.open());
after(() => parlor.close());
afterEach(() => parlor.sendEverybodyHome());

async function phoneAt(title, setup, pace = "Instant") {
  const page = await parlor.visit(parlor.url, { ...PHONE, pace });
  await sitDown(page, title, setup);
  return page;
}

const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

test("Coyote's sum is shown card by card until it is read, and stays within reach", async () => {
  // Six cards for five players: if the ? is dealt, it draws the last.
  const options = { players: 5, lives: 9, deck: "10+5+x2+max0+night+?" };
  const page = await phoneAt("Coyote", { options, level: "Medium" }, "Fast");
  await page.clock.install();
  const onward = page.getByRole("button", { name: "Go on" });
  const mystery = page.locator('.chair .card[aria-label="?"]');
  do {
    if (await onward.isVisible()) await onward.click();
    await page.locator(".my-turn").or(onward).waitFor();
    if (await onward.isHidden()) {
      await retype(page.getByLabel("Your bid"), "140");
      await press(page, "Bid");
    }
    await onward.waitFor();
  } while (await mystery.isHidden());
  await page.clock.runFor(60_000);
  const sum = await page.locator(".sum").innerText();
  for (const step of [
    /drew .* from the pile/,
    /= 15/,
    /turns the 10 into 0, which makes 5/,
    /doubles that to 10/,
    /shuffled back/,
  ]) {
    assert.match(sum, step);
  }
  assert.match(await page.locator(".status").textContent(), /loses a life, and has \d left/);
  await page.evaluate(() => scrollTo(0, 0));
  await assertOnScreen(page, ".chair .card, .sum li, .controls button");
  await onward.click();
  await press(page, "Last round");
  assert.ok((await page.getByRole("dialog").innerText()).includes(sum));
});

test("no move appears under the finger that was on Skip ahead", async () => {
  const page = await phoneAt("Coyote", { level: "Medium", seats: { 6: "You" } }, "Slow");
  const skip = page.getByRole("button", { name: "Skip ahead" });
  const onward = page.getByRole("button", { name: "Go on" });
  await skip.or(page.locator(".my-turn")).waitFor();
  if (await skip.isHidden()) await firstMove(page);
  const box = await skip.boundingBox();
  while (await page.locator(".my-turn").isHidden()) {
    await page.evaluate(() =>
      document.querySelector(".prompt button:not([hidden]), [data-key=onward]")?.click(),
    );
  }
  assert.ok(await onward.isHidden());
  const bid = await page.locator(".bidding").boundingBox();
  assert.ok(bid.y >= box.y + box.height - 1);
});

for (const players of [6, 10]) {
  test(`Coyote's cards and controls fit together with ${players} players`, async () => {
    const page = await phoneAt("Coyote", { options: { players }, level: "Medium" });
    await hasTurn(page);
    await page.evaluate(() => scrollTo(0, 0));
    await assertOnScreen(page, ".chair, .bidding");
    const [ring, dock] = await Promise.all(
      [".ring", ".dock"].map((it) => page.locator(it).boundingBox()),
    );
    assert.ok(ring.y + ring.height <= dock.y);
    const isCut = (all) => all.some((it) => it.scrollWidth > it.clientWidth + 1);
    assert.equal(
      await page.locator(".chair bdi, .unseen .card, .bidding button").evaluateAll(isCut),
      false,
    );
    assert.match(await page.locator(".opponents").textContent(), /Medium.*Raises in steps/);
  });
}

test("a true announcement is no bluff, and a draw says why", async () => {
  const host = await phoneAt("Rock, paper", { options: { rounds: 1 }, seats: { 1: "A friend" } });
  const friend = await parlor.join(host);
  await host.getByText("Round 1 of at most 1").waitFor();
  await move(friend, () => press(friend, "Rock"));
  await Promise.all([host, friend].map((page) => press(page, "Rock")));
  await host.getByText("The last round is played, and it is 0 to 0.").waitFor();
  assert.equal(await host.locator(".outcome").textContent(), "A tie. Friend 1 told the truth.");
});

test("werewolf's prompt is on the screen with 12 players, and knows that claims are trusted", async () => {
  const options = { citizens: 9, wolves: 2, claims: "trusted" };
  const page = await phoneAt("Werewolf", { options, level: "Medium" });
  const speech = page.getByRole("button", { name: "I am a citizen" });
  while (!(await hasTurn(page)) || (await speech.isHidden())) {
    await ((await hasTurn(page)) ? move(page, firstMove) : playAgain(page));
  }
  await page.evaluate(() => scrollTo(0, 0));
  assert.equal(
    await page.locator(".status").textContent(),
    "Your turn to speak. Claims must be true.",
  );
  await assertOnScreen(page, ".status, .controls button");
});

test("werewolf's night is told as night, before its day", async () => {
  const page = await phoneAt("Werewolf", { options: { citizens: 5, prophets: 0 } }, "Fast");
  const onward = page.getByRole("button", { name: "Go on" });
  await page.locator(".my-turn").or(onward).waitFor();
  if (await onward.isHidden()) await firstMove(page);
  await onward.waitFor();
  assert.equal(await page.locator(".time").textContent(), "Night 1");
  assert.match(
    await page.locator(".status").textContent(),
    /the wolves killed (you|\w+, a citizen)/,
  );
  await onward.click();
  await page.getByText("Day 1", { exact: true }).waitFor();
});

test("the domino that was just drawn is marked", async () => {
  const page = await phoneAt("Dominoes", { level: "Medium" });
  const names = (selector) =>
    page.locator(selector).evaluateAll((all) => all.map((it) => it.ariaLabel));
  await hasTurn(page);
  const before = await names(".hand:not(.theirs) .tile");
  await move(page, () => press(page, "Draw a tile"));
  await page.reload();
  await hasTurn(page);
  const drawn = (await names(".hand:not(.theirs) .tile")).filter((name) => !before.includes(name));
  assert.equal(drawn.length, 1);
  assert.deepEqual(await names(".drawn .tile"), drawn);
});

test("Alchemize's hint is marked on the board", async () => {
  const page = await phoneAt("Alchemize", { options: { size: 5 }, level: "Easy" });
  await hasTurn(page);
  await press(page, "Hint");
  const cell = await page.locator(".suggestion").textContent();
  assert.equal(await page.locator(".cell.hinted").getAttribute("data-key"), cell.toLowerCase());
});
