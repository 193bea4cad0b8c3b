// Boards that a user describes, and what the page says of the moves on any board.

import assert from 'node:assert/strict';
import { after, before, describe, test } from 'node:test';
import { PHONE, change, field, launch, play, startFileHost, startServer, turn, visit } from './harness.js';

const { WEB, OWN_SITE } = process.env;

let browser, server, own;
before(async () => ([browser, server, own] = await Promise.all([launch(), startServer(WEB), startFileHost(OWN_SITE)])));
after(() => Promise.all([browser.close(), server.stop(), own.stop()]));

const check = (host, title, address, act) => test(title, () => visit(browser, `${host().url}#${address}`, act, PHONE));

/** Taps each spot in its middle, so that whatever covers it would get the tap. */
const tap = (page, ...keys) => change(page, async () => {
  for (const key of keys) await page.locator(`[data-cell="${key}"] .reach`).tap();
});

describe('a board of one’s own', { concurrency: 2 }, () => {
  check(() => own, 'Morris has its own lines, no stones on empty points, and pieces in hand', 'game=morris&seats=human&moves=a7,d6,d7,b4', async (page) => {
    const lines = await page.locator('line.ruling').evaluateAll((all) => all.map((it) => it.getBBox().width * it.getBBox().height));
    assert.deepEqual(lines, Array(32).fill(0));
    assert.equal(await page.locator('.piece').count(), 4 + 2);
    await tap(page, '6,0', "Hand(0, 'X')", '3,1');
    assert.equal(await field(page, 'moves'), 'a7,d6,d7,b4,g7xd6');
    assert.deepEqual(await page.locator('.tally').allTextContents(), ['6', '7']);
  });

  check(() => own, 'Quoridor’s pawn and walls are clicked in either order', 'game=quoridor&seats=human', async (page) => {
    await tap(page, '4,8', '4,7');
    await tap(page, '4,1', '4,0');
    await tap(page, '2,2.5', '3,2.5');
    await tap(page, '5.5,5', '5.5,4');
    assert.equal(await field(page, 'moves'), 'e8,e2,c3h,f5v');
    assert.equal(await page.locator('.wall').count(), 4);
  });
});

describe('what happened is said', { concurrency: 2 }, () => {
  const latest = (page) => page.locator('#latest li').allTextContents();

  check(() => server, 'extra turns, and all of the AI’s moves since one’s own', 'game=kalah&seats=human,level-1&moves=3,6,2,1', async (page) => {
    assert.deepEqual(await latest(page), ['X6', 'O2goes again', 'O1']);
    assert.equal(await page.locator('.mark.last').count(), 2);
    assert.deepEqual(await page.locator('#log .badge').allTextContents(), ['X', 'X', 'O', 'O']);
    assert.equal((await page.locator('#board .label').allTextContents()).join(''), '654321123456');
  });

  check(() => server, 'Kalah’s stores show the final score', 'game=kalah&seats=human&from=0 0 0 0 0 1 20 1 2 3 0 0 0 21 | first&moves=6', async (page) => {
    const counts = await page.locator('#board .count').allTextContents();
    assert.deepEqual(counts.filter((it) => it !== '0'), ['27', '21']);
  });

  check(() => server, 'a lost total in Pig, where the arrow keys move the focus', 'game=pig&seats=human&moves=roll,5,roll,1,roll,3', async (page) => {
    await page.focus('[data-move="roll"]');
    await page.keyboard.press('ArrowLeft');
    assert.equal(await page.getAttribute(':focus', 'data-move'), 'hold');
    await change(page, () => page.keyboard.press('Enter'));
    assert.equal(await field(page, 'moves'), 'roll,5,roll,1,roll,3,hold');
    await change(page, () => page.click('#log li:nth-child(4) button'));
    assert.deepEqual(await latest(page), ['Xroll', "1loses the turn's 5 points"]);
  });

  check(() => server, 'Nim says what a tap takes', 'game=nim&seats=human&from=3 1', async (page) => {
    assert.match(await page.textContent('#outlook'), /A tap takes/);
    assert.equal(await page.textContent('[data-cell="1,0"] .takes'), '2');
    await tap(page, '1,0');
    assert.deepEqual(await latest(page), ['X1-2takes 2 from heap 1']);
  });

  check(() => server, 'Hex’s labels and last move can be read on a phone', 'game=hex&seats=human&moves=e5', async (page) => {
    const inPixels = (selector, property) => page.locator(selector).first()
      .evaluate((it, property) => parseFloat(getComputedStyle(it)[property]) * it.getScreenCTM().a, property);
    assert.ok((await inPixels('.coordinate', 'fontSize')) >= 11);
    assert.ok((await inPixels('.mark.last', 'strokeWidth')) >= 2.5);
  });

  check(() => server, 'a double click plays one move', 'seats=human', async (page) => {
    await page.locator('[data-move="4"]').hover();
    for (const clickCount of [1, 2]) {
      await page.mouse.down({ clickCount });
      await page.mouse.up({ clickCount });
      await page.waitForSelector('#log li');
    }
    await turn(page);
    await play(page, '1');
    assert.equal(await field(page, 'moves'), '4,1');
  });
});
