// Two people at one table, and what goes wrong on the way.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import {
  firstMove,
  frameNumber,
  hasTurn,
  lastMove,
  move,
  Parlor,
  PHONE,
  playAgain,
  playToTheEnd,
  sitDown,
} from "./support.js";

const parlor = new Parlor();
before(() => parlor.open());
after(() => parlor.close());

async function tableForTwo(title, setup) {
  const host = await parlor.visit();
  await sitDown(host, title, setup);
  const friend = await parlor.visit(await host.getByLabel("Link for").inputValue(), PHONE);
  return [host, friend];
}

/** Waits until one of them is to move, and returns that one. */
async function mover(pages) {
  for (;;) {
    for (const page of pages) if (await page.locator(".my-turn").isVisible()) return page;
    await pages[0].waitForTimeout(50);
  }
}

function cardOf(page, seat) {
  return page.locator(`.chair[data-seat="${seat}"] .card`).getAttribute("aria-label");
}

test("two people play Coyote through a reload and a restart", { timeout: 600_000 }, async () => {
  const name = "<img src=x>&amp;";
  const setup = { options: { players: 3, lives: 2 }, seats: { 2: "A friend" }, names: { 2: name } };
  const pages = await tableForTwo("Coyote", setup);
  const [host, friend] = pages;
  await move(await mover(pages), firstMove);

  const page = await mover(pages);
  const position = () => page.locator(".stage, .log").allTextContents();
  const beforeReload = await position();
  await page.reload();
  await hasTurn(page);
  assert.deepEqual(await position(), beforeReload);

  assert.match(await cardOf(host, 0), /face down/);
  assert.match(await cardOf(friend, 1), /face down/);
  assert.doesNotMatch(await cardOf(friend, 0), /face down/);
  assert.equal(await host.locator('.chair[data-seat="1"] bdi').textContent(), name);
  assert.equal(await friend.getByLabel("Link for").count(), 0);

  // A move that cannot be delivered is offered again, and both pages find their way back.
  await parlor.kill();
  await lastMove(page);
  await page
    .getByRole("alert")
    .getByText(/lost|cannot be reached/)
    .waitFor();
  await hasTurn(page);
  await parlor.start("--port", new URL(parlor.url).port);
  assert.deepEqual(await position(), beforeReload);

  await Promise.all(pages.map((each) => playToTheEnd(each, lastMove)));
  const [hosts, friends] = await Promise.all(pages.map((it) => it.locator(".log").textContent()));
  assert.equal(hosts, friends);
  assert.equal(await host.locator("main img").count(), 0);
});

test("a double click makes one move", async () => {
  // The announcer's next button, to throw, appears in the same place at once.
  const [host, friend] = await tableForTwo("Rock, paper", { seats: { 1: "A friend" } });
  await hasTurn(friend);
  const rock = friend.getByRole("button", { name: "Rock" });
  await move(friend, () => rock.click());
  await friend.getByText("Now throw.").waitFor();
  const frame = await frameNumber(friend);
  await rock.dispatchEvent("click", { detail: 2 });
  assert.ok(await friend.locator(".my-turn").isVisible());
  assert.equal(await frameNumber(friend), frame);

  await move(friend, () => friend.getByRole("button", { name: "Paper" }).click());
  await hasTurn(host);
  await move(host, firstMove);
  await host.getByText("Point to Friend 1.").waitFor();
});

test("on a network, the printed address makes the host, and a link makes a guest", async (context) => {
  const shared = new Parlor();
  await shared.open("--host", "0.0.0.0");
  context.after(() => shared.close());
  const address = new URL(shared.url);
  address.hostname = "127.0.0.1";
  const host = await shared.visit(address.href);
  await sitDown(host, "Kuhn", { seats: { 2: "A friend" } });
  const guest = await shared.visit(await host.getByLabel("Link for").inputValue());
  await Promise.all([host, guest].map((page) => playToTheEnd(page, lastMove)));

  await guest.getByRole("button", { name: "Play again" }).click();
  await guest.getByText("Your host has not begun the next game").waitFor();
  for (const page of [host, guest]) await playAgain(page);
  const moves = await Promise.all([host, guest].map((page) => playToTheEnd(page, lastMove)));
  assert.deepEqual(moves, [1, 1]);

  await guest.getByRole("link", { name: "Runs" }).click();
  await guest.getByText("Only the host can do this").waitFor();
});
