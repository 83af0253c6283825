// Talks to the server.

import { hostKey } from "./memory.js";
import { clearNotice, notify } from "./parts/notice.js";

const RETRY_MILLISECONDS = 1500;
/** The server answers within 20 seconds. A phone that changes networks may never hear of it. */
const SILENCE_MILLISECONDS = 30_000;

/** The server understood, and said no. */
export class Refusal extends Error {
  /**
   * @param {number} status
   * @param {string} message
   */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/**
 * @param {string} path
 * @param {RequestInit} request
 */
async function send(path, request) {
  const headers = { "Content-Type": "application/json", Authorization: `Bearer ${hostKey()}` };
  const response = await fetch(`/api/${path}`, { ...request, headers });
  if (!response.ok) throw new Refusal(response.status, await response.text());
  return response;
}

/**
 * @template T
 * @param {string} path
 * @param {AbortSignal} signal
 * @returns {Promise<T>}
 */
export async function get(path, signal) {
  return (await send(path, { signal })).json();
}

/**
 * @template T
 * @param {string} path
 * @param {unknown} body
 * @returns {Promise<T>}
 */
export async function post(path, body) {
  return (await send(path, { method: "POST", body: JSON.stringify(body) })).json();
}

/** @param {string} path */
export async function remove(path) {
  await send(path, { method: "DELETE" });
}

/**
 * Like `get`, but waits out a lost connection or a busy server.
 * @template T
 * @param {string} path
 * @param {AbortSignal} signal
 * @returns {Promise<T>}
 */
export async function getPatiently(path, signal) {
  for (let hasFailed = false; ; hasFailed = true) {
    try {
      /** @type {T} */
      const answer = await Promise.race([get(path, signal), givingUp()]);
      if (hasFailed) clearNotice();
      return answer;
    } catch (error) {
      if (signal.aborted || (error instanceof Refusal && error.status !== 503)) throw error;
      notify(error instanceof Refusal ? error : "The connection is lost. Trying again…");
      await sleep(RETRY_MILLISECONDS);
    }
  }
}

/** @returns {Promise<never>} */
async function givingUp() {
  await sleep(SILENCE_MILLISECONDS);
  throw new Error("no answer");
}

/**
 * @param {number} milliseconds
 * @returns {Promise<void>}
 */
export function sleep(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
