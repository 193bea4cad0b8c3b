// The page in Chromium, from a server and as static files. `.ci/browser` builds those, and runs this.

import assert from 'node:assert/strict';
import { after, before, describe, test } from 'node:test';
import { PHONE, change, field, launch, play, playOn, startFileHost, startServer, turn, visit } from './harness.js';

const { WEB, SITE, OWN_WEB, OWN_SITE } = process.env;

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

for (const [name, start, startOwn] of [
  ['a server', () => startServer(WEB), () => startServer(OWN_WEB)],
  ['static files', () => startFileHost(SITE), () => startFileHost(OWN_SITE)],
]) {
  describe(`from ${name}`, { concurrency: 3 }, () => {
    let host;
    before(async () => (host = await start()));
    after(() => host.stop());
    const check = (title, address, act, options) => test(title, () => visit(browser, `${host.url}#${address}`, act, options));

    for (const game of [
      'connect4', 'tictactoe', 'nim', 'kalah', 'othello&size=6x6', 'tapatan', 'hex&size=7x7', 'breakthrough', 'dots-and-boxes',
      'pig&from=to 12: 0 0 0 | 0 | first', 'einstein', 'rolit',
    ]) {
      check(`a whole game of ${game}, on a phone`, `game=${game}&seats=human&seed=1`, async (page) => {
        await playOn(page);
        assert.match(await page.textContent('#status'), /wins|Draw|share/);
        await page.waitForSelector('#graph polyline', { state: 'attached' });
        assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
      }, PHONE);
    }

    check('perfect play wins Connect Four, and its line is marked', 'seats=perfect,human', async (page) => {
      await turn(page);
      assert.equal(await field(page, 'moves'), '4');
      assert.equal(await page.textContent('#outlook'), 'The AI can win in 20 moves.');
      await playOn(page);
      assert.equal(await page.textContent('#status'), 'You lose.');
      assert.ok((await page.locator('.mark.winning').count()) >= 4);
    });

    check('undo, redo, the list and a reload keep the game', 'game=tictactoe&seats=human,level-1', async (page) => {
      await playOn(page, 2);
      await turn(page);
      const pieces = () => page.locator('.piece').count();
      await change(page, () => page.click('#undo'));
      assert.equal(await pieces(), 2);
      await page.reload();
      await turn(page);
      assert.equal(await pieces(), 2);
      await change(page, () => page.click('#redo'));
      assert.equal(await pieces(), 4);
      await change(page, () => page.click('#log li:first-child button'));
      assert.equal(await pieces(), 1);
      assert.ok(await page.isVisible('#resume'));
      await change(page, () => page.click('#new'));
      assert.equal(await pieces(), 0);
    });

    check('analysis is on the board, and a mistake in the graph', 'game=tictactoe&seats=human&moves=b2', async (page) => {
      await page.click('#analyse');
      await page.waitForSelector('#line');
      assert.deepEqual(await page.locator('#board .result').allTextContents(), ['★=', 'L3', '★=', 'L3', 'L3', '★=', 'L3', '★=']);
      for (const move of ['b1', 'a1', 'c3', 'a2', 'a3', 'c2']) await play(page, move);
      await page.waitForSelector('#graph .mistake');
      await change(page, () => page.getByRole('button', { name: /Move 2: .* b1 threw away a draw/ }).click());
      assert.equal(await field(page, 'at'), '1');
    });

    check('a bad position or address keeps the game, and a good one is set up', 'seats=human&moves=4', async (page) => {
      await page.click('summary');
      await page.fill('#position', '4444444');
      await page.click('#load');
      assert.match(await page.textContent('#message:visible'), /column 4 is full.*such as “4 4 4”/);
      await page.evaluate(() => (location.hash = 'moves=4,9'));
      await page.getByText('there is no column 9').waitFor();
      assert.equal(await field(page, 'moves'), '4');
      await page.fill('#position', `${'| | | | | | | |\n'.repeat(4)}| |O|X|O|X| |O|\n|O|X|O|X|X|X|O|\n 1 2 3 4 5 6 7`);
      await change(page, () => page.click('#load'));
      assert.equal(await page.locator('.piece').count(), 12);
      assert.ok(await page.isHidden('#message'));
    });

    check('a link to no game gets a message, and a game', 'game=chess', async (page) => {
      assert.match(await page.textContent('#message:visible'), /no game "chess"/);
      assert.equal(await field(page, 'game'), 'connect4');
    });

    check('a link with a bad move keeps those before it, and Back undoes a new game', 'seats=human&moves=4,4,5,9', async (page) => {
      assert.equal(await field(page, 'moves'), '4,4,5');
      await change(page, () => page.click('#new'));
      await page.goBack();
      await page.waitForFunction(() => document.querySelectorAll('.piece').length === 3);
    });

    check('the keyboard alone moves a pawn', 'game=breakthrough&seats=human', async (page) => {
      while (!(await page.locator('.target:focus').count())) await page.keyboard.press('Tab');
      for (const key of ['ArrowRight', 'Enter', 'ArrowRight']) await page.keyboard.press(key);
      await change(page, () => page.keyboard.press('Enter'));
      assert.equal(await field(page, 'moves'), 'b2c3');
      assert.equal(await page.locator('.target:focus').count(), 1);
    });

    check('a new choice ends a search, and leaves another tab alone', 'game=hex&seats=perfect,human', (page) =>
      visit(browser, `${host.url}#game=nim&seats=human`, async (other) => {
        for (const game of ['othello', 'breakthrough', 'rolit', 'tictactoe']) {
          await change(page, () => page.selectOption('#game', game));
        }
        await play(other, '1-2');
        await turn(page);
        assert.match(await field(page, 'moves'), /^[a-c][1-3]$/);
        assert.equal(await field(other, 'moves'), '1-2');
      }));

    check('a die shows its face, and an undo brings it again', 'game=pig&seats=human&seed=2', async (page) => {
      const roll = async () => {
        await play(page, 'roll');
        await turn(page);
        return [await field(page, 'moves'), await page.locator('.die circle').count()];
      };
      const [moves, pips] = await roll();
      assert.equal(moves, `roll,${pips}`);
      await change(page, () => page.click('#undo'));
      assert.deepEqual(await roll(), [moves, pips]);
    });

    for (const [game, others] of [['liars-dice', 'level-3'], ['oh-hell', 'level-3,level-3']]) {
      check(`a whole game of ${game}, on a phone`, `game=${game}&seats=human,${others}&seed=1`, async (page) => {
        await playOn(page);
        assert.match(await page.textContent('#status'), /win|lose|share/);
        assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
      }, PHONE);
    }

    check('neither the page nor its address names a hidden card, also after a reload', 'game=oh-hell&seats=human,level-1,level-1&seed=3', async (page) => {
      const cards = async () => {
        await turn(page);
        const text = await page.evaluate(() => `${document.body.innerHTML} ${location.hash}`);
        // The rules name a card as an example.
        return new Set(text.replace('such as QS', '').match(/\b[2-9TJQKA][CDHS]\b/g));
      };
      const seen = await cards();
      assert.equal(seen.size, 8);
      await page.click('#analyse');
      await page.waitForSelector('#buttons .result');
      assert.deepEqual(await cards(), seen);
      await page.reload();
      assert.deepEqual(await cards(), seen);
    });

    check('people who share the screen each uncover their own view', 'game=liars-dice&seats=human,human&seed=1', async (page) => {
      for (const [player, row, move] of [['first', /first:( \d){5}\s+second:( \?){5}/, '1x1'], ['second', /first:( \?){5}\s+second:( \d){5}/, 'liar']]) {
        await turn(page);
        assert.ok(await page.isHidden('#board'));
        await page.getByRole('button', { name: `Show the ${player} player’s view` }).click();
        assert.match(await page.textContent('#board:visible'), row);
        await play(page, move);
      }
      assert.doesNotMatch(await page.textContent('#board:visible'), /\?/);
    });

    test('a game with only Notation gets buttons, and its text stays text', async (context) => {
      const own = await startOwn();
      context.after(own.stop);
      await visit(browser, `${own.url}#seats=human,perfect`, async (page) => {
        assert.equal(await page.textContent('#board pre'), '<i>ooooooooo');
        await playOn(page, 1);
        await turn(page);
        await page.reload();
        await playOn(page);
        assert.equal(await page.textContent('#status'), 'You lose.');
        assert.equal(await page.locator('i').count(), 0);
      });
    });
  });
}

test('a lost server is shown, and the game goes on when it is back', async (context) => {
  let server = await startServer(WEB);
  context.after(() => server.stop());
  await visit(browser, `${server.url}#seats=human&moves=4`, async (page) => {
    await server.stop();
    await page.getByText('The server does not answer').waitFor();
    server = await startServer(WEB, new URL(server.url).port);
    await page.waitForSelector('#message', { state: 'hidden' });
    await play(page, '5');
    assert.equal(await field(page, 'moves'), '4,5');
  });
});

test('a server that hangs is shown', async (context) => {
  const server = await startServer(WEB);
  context.after(server.stop);
  await visit(browser, `${server.url}#seats=human&moves=4`, async (page) => {
    server.signal('SIGSTOP');
    await page.getByText('or it hangs').waitFor();
    server.signal('SIGCONT');
    await page.waitForSelector('#message', { state: 'hidden' });
  });
});

test('a missing WebAssembly file is named', async (context) => {
  const host = await startFileHost(SITE, 'solvers_bg.wasm');
  context.after(host.stop);
  const page = await browser.newPage();
  await page.goto(host.url);
  assert.match(await page.textContent('#message:visible'), /solvers_bg.wasm, is missing from this site/);
});

test('the library crates run in WebAssembly', async (context) => {
  const own = await startFileHost(OWN_SITE);
  context.after(own.stop);
  await visit(browser, own.url, (page) =>
    page.evaluate(async () => {
      const solvers = await import('./solvers.js');
      await solvers.default();
      solvers.check_libraries();
    }));
});
