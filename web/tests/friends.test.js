// Two people at one table, and what goes wrong on the way.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach, before, test } from "node:test";
import {
  firstMove,
  frameNumber,
  hasTurn,
  lastMove,
  move,
  Parlor,
  PHONE,
  playToTheEnd,
  sitDown,
} from "./support.js";

const parlor = new Parlor();
before(() => parlor.open());
after(() => parlor.close());
afterEach(() => parlor.sendEverybodyHome());

async function tableForTwo(title, setup) {
  const host = await parlor.visit();
  await sitDown(host, title, setup);
  const friend = await parlor.join(host, PHONE);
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
  const position = () => page.locator(".felt, .status, .controls, .log").allTextContents();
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

  // Both throw at once.
  await hasTurn(host);
  await friend.getByRole("button", { name: "Paper" }).click();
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
  const guest = await shared.join(host);
  await Promise.all([host, guest].map((page) => playToTheEnd(page, lastMove)));

  await guest.getByRole("link", { name: "Runs" }).click();
  await guest.getByText("Only the host can do this").waitFor();
});

const TWO = { seats: { 2: "A friend" }, names: { 2: "Bo" } };

test("the host gives the seat of one who has left to an agent, and they take it back", async () => {
  const setup = { seats: { 1: "A friend" }, names: { 1: "Bo" } };
  const [host, friend] = await tableForTwo("Rock, paper", setup);
  await host.getByText("Waiting for Bo.").waitFor();
  const link = friend.url();
  await friend.goto(new URL("/icon.svg", link).href);
  await host.getByText("Waiting for Bo (away).").waitFor();
  await host.getByRole("button", { name: "Let an agent play for Bo" }).click();
  await hasTurn(host);
  await move(host, firstMove);

  await friend.goto(link);
  await friend.getByRole("button", { name: "Take my seat back" }).click();
  await host.getByText("the champion plays").waitFor({ state: "detached" });
  await Promise.all([host, friend].map((page) => move(page, firstMove)));
  await friend.getByText("Announce a throw.").waitFor();
  await host.getByText("Waiting for Bo.").waitFor();
});

test("a clock that the host sets takes the move of one who dawdles", async () => {
  const [host, friend] = await tableForTwo("Alchemize", TWO);
  assert.ok(await friend.getByLabel("Time for a move").isDisabled());
  await host.getByLabel("Time for a move").selectOption("15 seconds");
  await friend.getByRole("timer").waitFor();
  await host.getByText("Time ran out").waitFor();
  await hasTurn(friend);
});

test("in werewolf everybody answers by night, and all vote at once", async () => {
  const host = await parlor.visit();
  const seats = { 2: "A friend", 3: "A friend", 4: "A friend" };
  await sitDown(host, "Werewolf", { options: { prophets: 0 }, seats });
  const pages = [host];
  for (const link of [0, 1, 2]) pages.push(await parlor.join(host, PHONE, link));
  await Promise.all(pages.map(hasTurn));
  const ready = await Promise.all(
    pages.map((it) => it.getByRole("button", { name: "Ready" }).count()),
  );
  assert.deepEqual(ready.toSorted(), [0, 1, 1, 1]);
  await host.getByText("Waiting for Friend 2, Friend 3, and Friend 4.").waitFor();
  await Promise.all(pages.map((page) => move(page, firstMove)));

  const living = [];
  for (const page of pages) {
    await page.getByText("In the night, the wolves killed").waitFor();
    if (await page.getByText("The wolves killed you in night 1").isVisible()) continue;
    living.push(page);
    await page.getByRole("button", { name: "I am a citizen" }).click();
  }
  assert.equal(living.length, 3);
  for (const page of living.toReversed())
    await page.getByRole("button", { name: "Abstain" }).click();
  await host.getByText("3 abstaining").waitFor();
});

test("a link shows nothing until its seat is taken, to the host too", async () => {
  const host = await parlor.visit();
  await sitDown(host, "Kuhn", TWO);
  const asked = [];
  host.on("request", (request) => asked.push(request.url()));
  const link = await host.getByLabel("Link for").inputValue();
  await host.goto(link);
  await host.getByText("If you are not Bo, send it on").waitFor();
  const key = link.split("/").at(-1);
  const parts = asked.filter((url) => url.includes(key)).map((url) => url.split("/").at(-1));
  assert.deepEqual(parts, ["invitation", "links"]);
  assert.equal(await host.locator(".card").count(), 0);
});

test("everybody follows to the rematch, whoever presses", async () => {
  const pages = await tableForTwo("Kuhn", TWO);
  const firstLink = pages[1].url();
  for (const pressing of [[pages[1]], pages]) {
    await Promise.all(pages.map((page) => playToTheEnd(page, lastMove)));
    const press = (page) =>
      page.evaluate(() => document.querySelector("[data-action=again]")?.click());
    await Promise.all(pressing.map(press));
    for (const page of pages)
      await page.locator(".stage[data-frame]:not(:has(.headline))").waitFor();
    const [first, second] = pages.map((page) => page.url().split("-")[0]);
    assert.equal(first, second);
  }
  const latest = pages[1].url();
  assert.equal(await pages[0].getByLabel("Link for").inputValue(), latest);
  await pages[1].goto(firstLink);
  await pages[1].getByRole("link", { name: "Go to the next game" }).click();
  assert.equal(pages[1].url(), latest);
});

test("a tab in the background says that it is its turn", async () => {
  const [host, friend] = await tableForTwo("Kuhn", TWO);
  await friend.addInitScript(() => Object.defineProperty(document, "hidden", { value: true }));
  await friend.reload();
  await friend.getByText("Waiting for Player.").waitFor();
  assert.doesNotMatch(await friend.title(), /Your turn/);
  await move(host, firstMove);
  await friend.waitForFunction(() => document.title.startsWith("Your turn"));
});

test("the host finds their tables after a restart on another port, and deletes them", async (context) => {
  const own = new Parlor();
  await own.open();
  context.after(() => own.close());
  const host = await own.visit();
  await sitDown(host, "Kuhn", TWO);
  const friend = await own.join(host);
  // The game ends while the host is not looking.
  await move(host, lastMove);
  await host.getByRole("link", { name: "Games" }).click();
  await playToTheEnd(friend, lastMove);
  await sitDown(host, "Leduc", TWO);
  assert.deepEqual(await host.context().cookies(), []);
  await Promise.all([host.close(), friend.close()]);

  await own.kill();
  await own.start("--port", "0");
  const page = await own.visit(own.url, PHONE);
  const states = () => page.locator(".tables .tag").allTextContents();
  await page.getByRole("link", { name: "In play" }).click();
  await page.getByLabel("Link for Bo").waitFor();
  await page.goBack();
  page.once("dialog", (dialog) => dialog.dismiss());
  await page.getByRole("button", { name: "Delete all finished" }).click();
  assert.deepEqual(await states(), ["In play", "Finished"]);

  page.on("dialog", (dialog) => dialog.accept());
  await page.getByRole("button", { name: "Delete all finished" }).click();
  await page.getByText("Finished", { exact: true }).waitFor({ state: "detached" });
  assert.deepEqual(await states(), ["In play"]);
  await page.getByRole("button", { name: "Delete", exact: true }).click();
  await page.getByText("Your tables").waitFor({ state: "detached" });
  assert.deepEqual(readdirSync(join(own.folder, "runs/.tables")), []);
});
