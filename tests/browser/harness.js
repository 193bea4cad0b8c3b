// Starts Chromium and the things that it visits, and plays as a person would.

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { basename, delimiter, extname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { chromium } from 'playwright-core';

const MEDIA_TYPES = { '.html': 'text/html', '.css': 'text/css', '.js': 'text/javascript', '.svg': 'image/svg+xml' };

export function launch() {
  const places = process.env.PATH.split(delimiter).map((folder) => join(folder, 'chromium'));
  const executablePath = process.env.CHROMIUM ?? places.find(existsSync);
  return chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
}

/** Runs a program of `game-web`. */
export async function startServer(program, port = 0) {
  const child = spawn(program, ['--no-open', '--port', port], { stdio: ['ignore', 'pipe', 'inherit'] });
  const [line] = await once(createInterface({ input: child.stdout }), 'line');
  const exited = once(child, 'exit');
  return { url: line.match(/http:\S+/)[0], signal: (name) => child.kill(name), stop: () => (child.kill('SIGKILL'), exited) };
}

/** Serves an exported page from a subfolder, as the plainest of hosts might, without the file `lacking`. */
export async function startFileHost(folder, lacking) {
  const server = createServer(async ({ url }, response) => {
    const name = url.endsWith('/') ? 'index.html' : basename(url);
    const body = name === lacking ? null : await readFile(join(folder, name)).catch(() => null);
    response.writeHead(body ? 200 : 404, { 'Content-Type': MEDIA_TYPES[extname(name)] ?? 'application/octet-stream' });
    response.end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const stop = () => {
    server.close();
    server.closeAllConnections();
  };
  return { url: `http://127.0.0.1:${server.address().port}/games/`, stop };
}

/** A tab. Its `faults` are its scripts' errors, and anything that it loads from elsewhere. */
export async function open(browser, url, options = {}) {
  const page = await browser.newPage({ reducedMotion: 'reduce', ...options });
  page.setDefaultTimeout(20_000);
  page.faults = [];
  page.on('pageerror', (error) => page.faults.push(error.message));
  page.on('request', (it) => new URL(it.url()).origin === new URL(url).origin || page.faults.push(it.url()));
  await page.goto(url);
  await page.waitForSelector('#status[data-stage]');
  return page;
}

/** Has `act` use a tab, in which nothing may go wrong. */
export async function visit(browser, url, act, options) {
  const page = await open(browser, url, options);
  await act(page);
  assert.deepEqual(page.faults, []);
  await page.close();
}

export const PHONE = { viewport: { width: 360, height: 700 }, hasTouch: true };

export const field = (page, name) => page.evaluate((name) => new URLSearchParams(location.hash.slice(1)).get(name), name);

/** Does `act`, and waits until the address shows that the game has changed. */
export async function change(page, act) {
  const before = await page.evaluate(() => location.hash);
  await act();
  await page.waitForFunction((before) => location.hash !== before, before);
}

export const play = (page, move) => change(page, () => page.click(`[data-move="${move}"]`));

/** Waits for a person's turn or the end, and says whether the game goes on. */
export async function turn(page) {
  await page.waitForSelector('#status:is([data-stage="over"], [data-stage="waiting"])');
  return (await page.getAttribute('#status', 'data-stage')) !== 'over';
}

/** Clicks through up to `most` moves, picked by a fixed series of numbers. */
export async function playOn(page, most = 1000) {
  let number = 1;
  for (let made = 0; made < most && (await turn(page)); made++) {
    await change(page, async () => {
      for (let isMade = false; !isMade; ) {
        const choices = page.locator('.target.next, #buttons button');
        number = (number * 48271) % 2147483647;
        const choice = choices.nth(number % (await choices.count()));
        isMade = (await choice.getAttribute('data-move')) !== null;
        await choice.click();
      }
    });
  }
}
