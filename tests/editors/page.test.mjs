// The page that `thence timeline --format html` prints, in Chromium.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { after, test } from 'node:test';
import { pathToFileURL } from 'node:url';

import { launchBrowser, PROGRAM, run, scratch } from './support.mjs';

const FLASHBACK = 'The mill shut in 1974. It opened in 1850. It grew in 1851.';

const browser = await launchBrowser();
after(() => browser.close());

async function open(t, text, options = {}) {
  const { home } = scratch();
  const [story, file] = ['story.txt', 'story.html'].map((name) => path.join(home, name));
  fs.writeFileSync(story, text);
  fs.writeFileSync(file, (await run(PROGRAM, ['timeline', '--format', 'html', story])).stdout);
  const page = await browser.newPage(options);
  const faults = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (message) => faults.push(message.text()));
  page.on('request', (request) => request.isNavigationRequest() || faults.push(request.url()));
  t.after(() => assert.deepEqual(faults, []));
  await page.goto(pathToFileURL(file).href);
  return page;
}

const chosen = (page) => page.locator('#sentence mark').innerText();

test('lists events as they happened, and marks the flashback', async (t) => {
  const page = await open(t, FLASHBACK);
  assert.deepEqual(await page.locator('.row .when').allInnerTexts(), ['1850', '1851', '1974']);
  assert.deepEqual(await page.locator('.row .flashback').allInnerTexts(), ['↩', '', '']);
});

test('the keys move in either order, and a click chooses an event', async (t) => {
  const page = await open(t, FLASHBACK);
  for (const [key, word] of [['ArrowDown', 'grew'], ['Home', 'opened'], ['ArrowLeft', 'shut']]) {
    await page.keyboard.press(key);
    assert.equal(await chosen(page), word);
  }
  await page.locator('.row', { hasText: 'grew' }).click();
  assert.equal(await chosen(page), 'grew');
  await page.locator('#chart').click({ position: { x: 30, y: 130 } });
  assert.equal(await chosen(page), 'opened');
});

test('to scale, a year is shorter than a century', async (t) => {
  const page = await open(t, FLASHBACK);
  await page.keyboard.press('ArrowDown');
  const left = async () => Number(await page.locator('#cursor').getAttribute('cx'));
  assert.ok((await left()) > 500);
  await page.getByLabel('To scale').check();
  assert.ok((await left()) < 50);
});

test('shows a conflict', async (t) => {
  const page = await open(t, 'We met on Monday, 5 March 2024.');
  assert.match(await page.locator('#sentence .conflict').innerText(), /Tuesday/);
});

test('markup in the document stays text', async (t) => {
  const page = await open(t, 'She wrote </script><img src=x> and <!-- <script> in 1974.');
  assert.match(await page.locator('#sentence').innerText(), /<\/script><img src=x>/);
  assert.equal(await page.locator('img').count(), 0);
});

test('says so when there are no events', async (t) => {
  assert.match(await (await open(t, '')).locator('#sentence').innerText(), /no events/);
});

test('follows the light or dark theme', async (t) => {
  for (const [colorScheme, isLight] of [['light', true], ['dark', false]]) {
    const body = (await open(t, FLASHBACK, { colorScheme })).locator('body');
    const paper = await body.evaluate((it) => it.computedStyleMap().get('background-color') + '');
    assert.equal(Number(/\d+/.exec(paper)[0]) > 128, isLight);
  }
});

test('holds 5,000 events, with rows only for those in view', async (t) => {
  const lines = Array.from({ length: 5000 }, (_, n) => `The ship sailed in ${1500 + (n % 500)}.`);
  const page = await open(t, lines.join('\n\n'));
  assert.match(await page.locator('#summary').innerText(), /^5000 events/);
  for (const key of ['End', '+', '+']) await page.keyboard.press(key);
  assert.match(await page.locator('.row[aria-selected=true]').innerText(), /sailed in 1999/);
  assert.ok(Number(await page.locator('#cursor').getAttribute('cx')) > 0);
  assert.ok((await page.locator('.row').count()) < 50);
});
