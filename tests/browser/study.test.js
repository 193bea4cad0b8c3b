// Studying a game: its review, side lines, pasting, and changes of seat.

import assert from 'node:assert/strict';
import { after, before, describe, test } from 'node:test';
import { change, field, launch, play, startFileHost, startServer, turn, visit } from './harness.js';

const { WEB, SITE } = process.env;
/** The second player, a person, loses by b1. */
const LOST = 'game=tictactoe&seats=perfect,human&moves=b2,b1,a1,c3,a2,a3,c2';

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

async function paste(page, text) {
  await page.evaluate(() => (document.querySelector('details').open = true));
  await page.fill('#position', text);
  await page.click('#load');
}

for (const [name, start] of [['a server', () => startServer(WEB)], ['static files', () => startFileHost(SITE)]]) {
  describe(`study, from ${name}`, { concurrency: 2 }, () => {
    let host;
    before(async () => (host = await start()));
    after(() => host.stop());
    const check = (title, address, act) => test(title, () => visit(browser, `${host.url}#${address}`, act));

    check('the suggested move begins a side line, and the game comes back after a reload', LOST, async (page) => {
      await change(page, () => page.getByRole('button', { name: /threw away a draw/ }).click());
      await play(page, 'a1');
      await turn(page);
      const side = await field(page, 'moves');
      assert.match(side, /^b2,a1,..$/);
      await page.reload();
      await change(page, () => page.click('#return'));
      assert.equal(await field(page, 'moves'), 'b2,b1,a1,c3,a2,a3,c2');
      await page.waitForSelector('#graph .mistake');
      await change(page, () => page.getByRole('button', { name: 'Side line from move 2: a1' }).click());
      assert.equal(await field(page, 'moves'), side);
    });

    check('playing the next move keeps the rest, and the AI repeats its reply', `${LOST}&at=1`, async (page) => {
      await play(page, 'b1');
      await turn(page);
      assert.deepEqual([await field(page, 'at'), await field(page, 'moves')], ['3', 'b2,b1,a1,c3,a2,a3,c2']);
    });

    check('the controls stay where they are through a pass', 'game=othello&seats=human&moves=d3,c3,b3,b2,f5,a3,a1,c1,pass,e3&at=0', async (page) => {
      const { x, y } = await page.locator('#redo').boundingBox();
      for (let step = 0; step < 10; step++) await change(page, () => page.mouse.click(x + 5, y + 5));
      assert.deepEqual([await field(page, 'at'), await field(page, 'moves')], [null, 'd3,c3,b3,b2,f5,a3,a1,c1,pass,e3']);
    });

    check('the best line is stepped through', 'game=tictactoe&seats=human,perfect&moves=b2,b1', async (page) => {
      await page.click('#analyse');
      await change(page, () => page.click('#line li:nth-child(1) button'));
      await turn(page);
      assert.equal(await page.locator('.piece').count(), 3);
      await change(page, () => page.click('#last'));
      assert.equal(await page.textContent('#status'), 'You win!');
      await change(page, () => page.click('#return'));
      assert.deepEqual([await field(page, 'moves'), await field(page, 'paused')], ['b2,b1', null]);
    });

    check('a wrapped transcript opens with its moves and waits, and so does a link', 'game=othello&moves=d3,c3', async (page) => {
      await paste(page, ' \n');
      assert.deepEqual([await field(page, 'moves'), await page.isHidden('#message')], ['d3,c3', true]);
      await change(page, () => paste(page, 'F5d6c\n3d3c4'));
      assert.equal(await page.getAttribute('#status', 'data-stage'), 'waiting');
      assert.equal(await field(page, 'moves'), 'f5,d6,c3,d3,c4');
      await page.click('#resume');
      await page.waitForSelector('#log li:nth-child(6)');
      await paste(page, 'https://example.org/games/#game=connect4&size=4x4&mov\nes=2,3,2');
      await page.getByRole('heading', { name: 'Connect Four' }).waitFor();
      assert.deepEqual([await field(page, 'size'), await field(page, 'moves')], ['4x4', '2,3,2']);
      await paste(page, '0 1 0');
      assert.doesNotMatch(await page.textContent('#message:visible'), /--/);
    });

    check('swapping seats from the top neither plays on nor changes who lost', 'game=tictactoe&seats=human,perfect&moves=b2,b1', async (page) => {
      const seat = (name, player) => page.selectOption(`[aria-label="The ${name} player"]`, player);
      await change(page, () => seat('first', 'perfect'));
      assert.equal(await page.getAttribute('#status', 'data-stage'), 'waiting');
      await change(page, () => seat('second', 'human'));
      await turn(page);
      assert.equal((await field(page, 'moves')).split(',').length, 3);

      await page.goto(`${host.url}#${LOST}`);
      await page.waitForSelector('#rematch');
      await seat('first', 'human');
      await seat('second', 'level-1');
      await change(page, () => page.click('#back'));
      await change(page, () => page.click('#last'));
      assert.equal(await page.textContent('#status'), 'You lose.');
      await change(page, () => page.click('#rematch'));
      assert.deepEqual([await field(page, 'seats'), await field(page, 'moves')], ['human,perfect', null]);
    });

    check('a guess is not joined to a proof, and an unknown losing move is said to be so', 'game=othello&seats=human&moves=e6,f4,e3,f6,g5,d6,e7,f5,c5', async (page) => {
      await page.getByRole('button', { name: /the game is proven lost for the second player. It is not known/ }).waitFor();
      assert.deepEqual(await page.locator('#graph polyline').evaluateAll((all) => all.map((it) => it.classList[0])), ['guess', 'proof']);
      assert.equal(await page.locator('#graph .mistake:not(.guess)').count(), 0);
    });
  });
}
