// A server in a scratch folder, and people who use it in headless Chromium, or in Firefox.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { chromium, firefox } from "playwright-core";

const PARLOR = fileURLToPath(new URL("../../target/release/parlor", import.meta.url));
/** No test asserts a time. This only ends one that is stuck. */
export const PATIENCE = 120_000;

/** The path of a Firefox to use. The driver cannot make it take taps. */
export const { FIREFOX } = process.env;
export const PHONE = {
  viewport: { width: 360, height: 740 },
  ...(!FIREFOX && { hasTouch: true, isMobile: true }),
};

export class Parlor {
  folder = mkdtempSync(join(tmpdir(), "parlor-web-"));
  env = { ...process.env, XDG_STATE_HOME: join(this.folder, ".state") };
  /** Scripts that threw, and anything that the content security policy blocked. */
  pageErrors = [];

  constructor(program = PARLOR) {
    this.program = program;
  }

  async open(...flags) {
    await this.start("--port", "0", ...flags);
    const executablePath =
      FIREFOX ??
      process.env.CHROMIUM ??
      execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
    this.browser = await (FIREFOX ? firefox : chromium).launch({
      executablePath,
      channel: FIREFOX && "moz-firefox",
      timeout: PATIENCE,
    });
  }

  async start(...flags) {
    const options = { cwd: this.folder, env: this.env, stdio: ["ignore", "pipe", "ignore"] };
    this.server = spawn(this.program, ["serve", "--seed", "1", ...flags], options);
    const lines = createInterface(this.server.stdout);
    [this.url] = await once(lines, "line", { signal: AbortSignal.timeout(PATIENCE) });
  }

  async kill() {
    this.server.kill("SIGKILL");
    await once(this.server, "exit");
  }

  async close() {
    await this.browser?.close();
    await this.kill();
    rmSync(this.folder, { recursive: true });
    assert.deepEqual(this.pageErrors, []);
  }

  async sendEverybodyHome() {
    await Promise.all(this.browser.contexts().map((context) => context.close()));
  }

  run(...words) {
    const options = { cwd: this.folder, env: this.env, encoding: "utf8", stdio: "pipe" };
    return execFileSync(this.program, words, options);
  }

  /** A new person, with a browser of their own. */
  async visit(url = this.url, { pace = "Instant", ...device } = {}) {
    const context = await this.browser.newContext({
      reducedMotion: "reduce",
      ...device,
    });
    context.setDefaultTimeout(PATIENCE);
    await context.addInitScript(
      (name) =>
        window === top && location.protocol === "http:" && localStorage.setItem("pace", name),
      pace,
    );
    const page = await context.newPage();
    page.on("pageerror", (error) => this.pageErrors.push(error.stack));
    page.on("console", (message) => {
      const isFault =
        message.type() === "error" && !/Failed to load|sandboxed/.test(message.text());
      if (isFault) this.pageErrors.push(message.text());
    });
    await page.goto(url);
    return page;
  }

  /** A new person, who takes the seat of one of the `host`'s links. */
  async join(host, device = {}, link = 0) {
    const page = await this.visit(await host.getByLabel("Link for").nth(link).inputValue(), device);
    await page.getByRole("button", { name: "Sit down as" }).click();
    await page.locator(".stage[data-frame]").waitFor();
    return page;
  }
}

/** From the list of games to a table. `seats` maps a seat, from 1, to a player's label. */
export async function sitDown(page, title, { options = {}, level, seats = {}, names = {} } = {}) {
  await page.locator(".game", { hasText: title }).click();
  for (const [name, value] of Object.entries(options)) {
    const field = page.locator(`.options [name=${name}]`);
    if ((await field.inputValue()) === String(value)) continue;
    const applied = page.waitForResponse((response) => response.url().includes("/api/games/"));
    if (await field.evaluate((it) => it.tagName === "SELECT")) {
      await field.selectOption(String(value));
    } else {
      await retype(field, String(value));
      await field.blur();
    }
    await applied;
  }
  if (options.players)
    await page.locator(`.chairs li:nth-child(${options.players}):last-child`).waitFor();
  if (level) await page.getByRole("button", { name: level, exact: true }).click();
  for (const [seat, label] of Object.entries(seats)) {
    await page.getByLabel(`Player in seat ${seat}`, { exact: true }).selectOption({ label });
  }
  for (const [seat, name] of Object.entries(names)) {
    await page.getByLabel(`Name in seat ${seat}`, { exact: true }).fill(name);
  }
  await page.getByRole("button", { name: "Start the game" }).click();
  await page.locator(".stage[data-frame]").waitFor();
}

/** In Firefox, `fill` adds to a number that is there. */
export async function retype(field, text) {
  await field.press("ControlOrMeta+a");
  await field.pressSequentially(text);
}

/** Waits until it is this person's turn, and returns true, or until the game is over. */
export async function hasTurn(page) {
  await page.locator(".my-turn, .headline").waitFor();
  return !(await page.locator(".headline").isVisible());
}

export function frameNumber(page) {
  return page.locator(".stage").getAttribute("data-frame");
}

/** Makes a move with `click`, and waits until the table has moved on. */
export async function move(page, click) {
  const before = await frameNumber(page);
  await click(page);
  await page.locator(`.stage:not([data-frame="${before}"])`).waitFor();
}

/** Returns the number of moves that this person made. */
export async function playToTheEnd(page, click) {
  let moves = 0;
  for (; await hasTurn(page); moves++) await move(page, click);
  return moves;
}

export async function playAgain(page) {
  const stage = await page.locator(".stage").elementHandle();
  await page.getByRole("button", { name: "Play again" }).click();
  await stage.waitForElementState("hidden");
}

export const firstMove = (page) => page.locator("[data-action]:enabled").first().click();
export const lastMove = (page) => page.locator("[data-action]:enabled").last().click();

export async function layOrDraw(page) {
  const tile = page.locator(".held").first();
  if ((await tile.count()) === 0) return firstMove(page);
  const fitsBothEnds = (await tile.getAttribute("data-action")) === null;
  await tile.click();
  if (fitsBothEnds) await page.getByRole("button", { name: "Left end" }).click();
}

export const placePotion = (page) => page.locator(".cell[aria-disabled=false]").first().click();

/** Checks that these elements are wholly on the screen. */
export async function assertOnScreen(page, selector) {
  const boxes = await page
    .locator(selector)
    .evaluateAll((all) => all.map((it) => it.getBoundingClientRect().toJSON()));
  const { width, height } = page.viewportSize();
  assert.ok(boxes.length > 0);
  for (const box of boxes) {
    assert.ok(
      box.top >= 0 && box.left >= 0 && box.bottom <= height + 1 && box.right <= width,
      JSON.stringify(box),
    );
  }
}

export async function assertFits(page) {
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  assert.ok(width <= page.viewportSize().width, `the page is ${width} pixels wide`);
}
