// The playground in Chromium, served from a copy outside the checkout, and not at the server's root.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { after, test } from 'node:test';
import { pathToFileURL } from 'node:url';

import { launchBrowser, PATIENCE, scratch, serveFolder, until, WEB } from './support.mjs';

const PHONE = { viewport: { width: 360, height: 680 }, isMobile: true, hasTouch: true };

const site = path.join(scratch().home, 'site');
fs.cpSync(path.join(WEB, 'site'), site, { recursive: true });
const host = await serveFolder(site);
const browser = await launchBrowser();
after(() => browser.close());

async function visit(t, options = {}) {
  const page = await browser.newPage(options);
  page.setDefaultTimeout(PATIENCE);
  const faults = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (message) => faults.push(message.text()));
  t.after(() => page.close().then(() => assert.deepEqual(faults, [])));
  await page.goto(`${host.url}/thence/index.html`);
  await page.locator('#findings article').first().waitFor();
  return page;
}

async function write(page, text) {
  await page.getByLabel('Text', { exact: true }).selectOption('Your own text');
  await page.getByLabel('Text to check').click();
  await page.keyboard.insertText(text);
}

/** The middle of the last word of a phrase in the editor. */
function pointAt(page, phrase) {
  return page.locator('.cm-content').evaluate((content, wanted) => {
    const nodes = content.ownerDocument.createNodeIterator(
      content,
      globalThis.NodeFilter.SHOW_TEXT,
    );
    let left = content.textContent.indexOf(wanted) + wanted.length - 2;
    let node = nodes.nextNode();
    for (; left >= node.length; node = nodes.nextNode()) left -= node.length;
    const letter = content.ownerDocument.createRange();
    letter.setStart(node, left);
    letter.setEnd(node, left + 1);
    const { x, y, height } = letter.getBoundingClientRect();
    return [x + 1, y + height / 2];
  }, phrase);
}

const shows = (page, selector, hasText) => page.locator(selector, { hasText }).first().waitFor();
const selection = (page) => page.evaluate(() => globalThis.getSelection().toString());

test('every sample has a finding and a timeline', async (t) => {
  const page = await visit(t);
  for (const [title, finding, event] of [
    ['A news item', /Monday/, '1974'],
    ['A story', /1926/, '1921'],
    ['A schedule', /February/, 'Leeds'],
    ['A life', /52/, 'A fire'],
  ]) {
    await page.getByLabel('Text', { exact: true }).selectOption(title);
    await shows(page, '#findings article', finding);
    await page.getByRole('tab', { name: 'Timeline' }).click();
    await page.frameLocator('iframe').locator('.row', { hasText: event }).first().waitFor();
    await page.getByRole('tab', { name: 'Findings' }).click();
  }
});

test('it explains, hints, finds and fixes, and sends nothing anywhere', async (t) => {
  const page = await visit(t);
  const requests = [];
  page.context().on('request', (request) => requests.push(request.url()));
  const served = host.requests.length;
  await write(
    page,
    'The mill shut in 1974. It has stood empty since then.\n\nThe café 😀 is older then the mill.',
  );
  await shows(page, '.hint', '1974');
  await shows(page, '.cm-lintRange-warning', 'then');
  await page.mouse.move(...(await pointAt(page, 'since then')), { steps: 4 });
  await shows(page, '.cm-tooltip', /1974, from “in 1974”/);

  await page.locator('.fixes button', { hasText: /\Wthan\W$/ }).click();
  await shows(page, '#findings', 'No findings');
  await shows(page, '.cm-line', 'The café 😀 is older than the mill.');
  await page.getByLabel('Text to check').press('Control+z');
  await shows(page, '#findings-tab', '(1)');
  await page.getByRole('tab', { name: 'Timeline' }).click();
  await page.frameLocator('iframe').locator('.row', { hasText: 'The mill shut' }).waitFor();
  assert.deepEqual([requests, host.requests.slice(served)], [[], []]);
});

test('a finding leads to the places behind it', async (t) => {
  const page = await visit(t);
  await page
    .locator('#findings .place', { hasText: /^“.*born/ })
    .first()
    .click();
  assert.match(await selection(page), /1850/);
});

test('the timeline follows edits, clicks and the cursor', async (t) => {
  const page = await visit(t);
  await write(page, 'The mill shut in 1974.');
  await page.getByRole('tab', { name: 'Timeline' }).click();
  const timeline = page.frameLocator('iframe');
  await timeline.locator('#event-0', { hasText: 'The mill shut' }).waitFor();
  await page.getByLabel('Text to check').press('End');
  await page.keyboard.type(' The dam burst in 1701.');
  await timeline.locator('#event-0', { hasText: 'The dam burst in 1701' }).click();
  await page.keyboard.press('Enter');
  await until('the selection', async () => (await selection(page)) === 'burst');
  await page.mouse.click(...(await pointAt(page, 'mill shut')));
  await timeline.locator('#sentence mark', { hasText: 'shut' }).waitFor();
});

test('a text outlasts a change of sample and a reload, and a sample can be restored', async (t) => {
  const page = await visit(t);
  await page.getByLabel('Text to check').press('Control+a');
  await page.keyboard.press('Delete');
  await shows(page, '#findings', 'Type or paste');
  await write(page, 'We met on 30 February 2020.');
  await page.reload();
  await shows(page, '#findings article', 'February');
  await page.getByLabel('Text', { exact: true }).selectOption('A life');
  await page.getByRole('button', { name: 'Restore the sample' }).click();
  await shows(page, '#findings article', '52');
});

test("a text's words are never markup", async (t) => {
  const page = await visit(t);
  await write(
    page,
    'Ada \\<img src=x> Quill left &lt;b>Hull&lt;/b> in 1974. Then she wrote &lt;img src=y> twice.',
  );
  await page.mouse.click(...(await pointAt(page, 'Then')));
  await shows(page, '#explanation', 'left');
  assert.equal(await page.locator('#explanation img, #explanation b').count(), 0);
});

test('on a phone a tap explains, and nothing is wider than the screen', async (t) => {
  const page = await visit(t, PHONE);
  const width = () => page.evaluate(() => globalThis.document.documentElement.scrollWidth);
  await page.touchscreen.tap(...(await pointAt(page, 'She')));
  await shows(page, '#explanation', 'Ada Quill');
  assert.equal(await width(), 360);
  await page.locator('.fixes button').first().tap();
  await shows(page, '#findings', 'No findings');
  await page.getByRole('tab', { name: 'Timeline' }).tap();
  await page.frameLocator('iframe').locator('.row', { hasText: 'born' }).first().tap();
  assert.equal(await width(), 360);
});

test('it says why it cannot start', async (t) => {
  const page = await browser.newPage();
  t.after(() => page.close());
  await page.goto(pathToFileURL(path.join(site, 'index.html')).href);
  await shows(page, '.failure', 'only from a web server');
  for (const [answer, cause] of [
    [{ status: 404 }, 'status 404'],
    [{ body: 'cut short' }, 'WebAssembly'],
  ]) {
    await page.route('**/thence.wasm', (route) => route.fulfill(answer));
    await page.goto(`${host.url}/thence/index.html`);
    await shows(page, '.failure', cause);
  }
});
