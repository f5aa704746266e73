// The page that `thence timeline --format html` prints, in Chromium.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { after, test } from 'node:test';
import { pathToFileURL } from 'node:url';

import { createProtocolConnection } from 'vscode-languageserver-protocol/node.js';

import { launchBrowser, PROGRAM, run, scratch } from './support.mjs';

const FLASHBACK = 'The mill shut in 1974. It opened in 1850. It grew in 1851.';

const LIFE = `Ada Quill was born on 3 May 1850. She liked the river.

Tom Reed was born on 1 March 1845. On 2 June 1871 Tom came to the café.
Ada built the mill on 4 July 1880. Three years later she added a wheel.
Ada died on 9 June 1921, aged 77.`;
const VOYAGES = Array.from({ length: 5000 }, (_, n) => `Ship ${n} sailed in ${1500 + (n % 50)}.`);
const PANEL = { viewport: { width: 290, height: 720 } };
const PHONE = { viewport: { width: 360, height: 640 }, isMobile: true, hasTouch: true };

const { home } = scratch();
const browser = await launchBrowser();
after(() => browser.close());

async function pageOf(text, ...flags) {
  const folder = fs.mkdtempSync(path.join(home, 'page-'));
  const [story, file] = ['story.txt', 'story.html'].map((name) => path.join(folder, name));
  fs.writeFileSync(story, text);
  fs.writeFileSync(file, (await run(PROGRAM, ['timeline', '--format', 'html', ...flags, story])).stdout);
  return file;
}

async function visit(t, file, options = {}) {
  const page = await browser.newPage(options);
  const faults = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (message) => faults.push(message.text()));
  page.on('request', (request) => request.isNavigationRequest() || faults.push(request.url()));
  t.after(() => page.close().then(() => assert.deepEqual(faults, [])));
  await page.goto(pathToFileURL(file).href);
  return page;
}

const open = async (t, text, options) => visit(t, await pageOf(text), options);
const voyages = await pageOf(VOYAGES.join('\n\n'));

const chosen = (page) => page.locator('#sentence mark').innerText();
const dates = (page) => page.locator('.when').allInnerTexts();
const labels = (page) => page.locator('.label').allInnerTexts();
const wordsOf = async (locator) => (await locator.allTextContents()).join('|').replaceAll('\u2060', '');

/** The text at the top left corner of the list, once a scroll has been drawn. */
function topOfList(page) {
  return page.locator('#list').evaluate(async (list) => {
    const window = list.ownerDocument.defaultView;
    for (let frame = 0; frame < 2; frame++) await new Promise(window.requestAnimationFrame);
    const { x, y } = list.getBoundingClientRect();
    return list.ownerDocument.elementFromPoint(x + 12, y + 10).textContent;
  });
}

test('lists events as they happened, and marks the flashback', async (t) => {
  const page = await open(t, FLASHBACK);
  assert.deepEqual(await dates(page), ['1850', '1851', '1974']);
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
  await page.locator('#chart').click({ position: { x: 30, y: 90 } });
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

test('shows the events with no time only when asked', async (t) => {
  const page = await open(t, LIFE);
  assert.equal((await labels(page)).length, 6);
  await page.getByLabel('Events with no time').check();
  assert.ok((await labels(page)).includes('She liked the river'));
  assert.equal((await labels(await visit(t, await pageOf(LIFE, '--all')))).length, 7);
});

test('searches the words, dates and people, whatever the case and accents', async (t) => {
  const page = await open(t, LIFE);
  for (const [words, found] of [['CAFE', /café/], ['quill wheel', /wheel/], ['1845', /Tom/]]) {
    await page.getByLabel('Search').fill(words);
    assert.match(await page.locator('.label').innerText(), found);
  }
  assert.equal(await page.locator('#summary').innerText(), '1 of 6 events with a time');
  await page.getByLabel('Search').fill('river');
  await page.getByRole('button', { name: 'Show 1 event with no time' }).click();
  assert.deepEqual(await labels(page), ['She liked the river']);
  await page.getByLabel('Search').fill('zebra');
  assert.equal(await page.locator('#note').innerText(), 'No event matches.');
});

test('filters by person and by basis', async (t) => {
  const page = await open(t, LIFE);
  await page.getByLabel('Person').selectOption('Tom Reed');
  assert.deepEqual(await dates(page), ['1 March 1845', '2 June 1871']);
  await page.getByLabel('Person').selectOption('Everyone');
  await page.getByLabel('Basis').selectOption('Stated');
  assert.equal((await labels(page)).length, 5);
  assert.ok(await page.getByLabel('File').isHidden());
});

test('filters a work by file, and names the file of a row', async (t) => {
  const file = await pageOf(FLASHBACK);
  const split = (_, start, data) => {
    const timeline = JSON.parse(data);
    timeline.files = ['one.md', 'two.md'].map((name) => ({ id: name, name }));
    for (const event of timeline.events) event.file = event.told === 1 ? 'one.md' : 'two.md';
    return start + JSON.stringify(timeline);
  };
  fs.writeFileSync(file, fs.readFileSync(file, 'utf8').replace(/(<script id="data".*?>)([^<]*)/, split));
  const page = await visit(t, file);
  await page.getByLabel('File').selectOption('two.md');
  assert.deepEqual(await dates(page), ['1850', '1851']);
  assert.match(await page.locator('#sentence').innerText(), /two\.md, line\s1/);
});

test('each main person has a lane, with their age at the chosen row', async (t) => {
  const page = await open(t, LIFE);
  await page.locator('.row', { hasText: 'built the mill' }).click();
  assert.equal(await wordsOf(page.locator('.lane tspan')), 'Ada Quill|, aged 30|Tom Reed|, aged 35');
  assert.match(await wordsOf(page.locator('.row[aria-selected=true] .people')), /Ada\s30/);
});

test('lists each conflict with its chain, which leads to its rows', async (t) => {
  const page = await open(t, LIFE);
  await page.getByRole('button', { name: '1 conflict' }).click();
  const pane = page.locator('#conflicts');
  assert.match(await pane.innerText(), /not 77[^]*3 May 1850.*born.*line\s1/);
  await pane.getByRole('button', { name: '9 June 1921' }).click();
  assert.equal(await chosen(page), 'died');
  assert.match(await page.locator('#sentence .conflict').innerText(), /not 77/);
});

test('the axis names the busiest date, even in a narrow panel', async (t) => {
  const quiet = Array.from({ length: 40 }, (_, n) => `A ship sailed on 12 September ${1800 + n}.`);
  const busy = ['mill', 'barn', 'inn'].map((it) => `The ${it} burnt on 27 November 1803.`);
  const page = await open(t, [...quiet, ...busy].join('\n\n'), PANEL);
  assert.match(await wordsOf(page.locator('#time-axis text')), /27 November 1803/);
});

test('no date is cut off, in a narrow panel or on a phone', async (t) => {
  const file = await pageOf(`${LIFE} The siege lasted from 14 September 1914 to 28 November 1918.`);
  for (const options of [PANEL, PHONE]) {
    const page = await visit(t, file, options);
    if (await page.locator('#figure').isHidden()) await page.getByRole('button', { name: 'Chart' }).click();
    assert.ok((await dates(page)).includes('14 September 1914 to 28 November 1918'));
    const cut = await page.locator('html, .when, .tick text, nav > * > *').evaluateAll((nodes, width) =>
      nodes.filter((node) => {
        const { left, right } = node.getBoundingClientRect();
        return left < 0 || right > width || (node.matches('html, .when') && node.scrollWidth > node.clientWidth);
      }).map((node) => node.outerHTML.slice(0, 80)), options.viewport.width);
    assert.deepEqual(cut, []);
  }
});

test('goes to a year, and keeps the date in view while scrolling', async (t) => {
  for (const options of [{}, PANEL]) {
    const page = await visit(t, voyages, options);
    await page.getByLabel('Go to year').fill('1533');
    assert.match(await page.locator('.row[aria-selected=true]').innerText(), /Ship 33 sailed/);
    await page.locator('#list').evaluate((list) => (list.scrollTop += 700));
    assert.equal(await topOfList(page), '1533');
  }
});

test('the last row comes into view, however tall those above it', async (t) => {
  const cargo = 'with coal, salt, timber, slate and wool for the ports of the north';
  const lines = Array.from({ length: 91 }, (_, n) => `A ship sailed in ${1800 + n} ${cargo}.`);
  const page = await open(t, lines.join('\n\n'), PANEL);
  await page.getByLabel('Go to year').fill('2000');
  await topOfList(page);
  const list = await page.locator('#list').boundingBox();
  const row = await page.locator('.row[aria-selected=true]', { hasText: '1890' }).boundingBox();
  assert.ok(row.y >= list.y && row.y + row.height <= list.y + list.height + 1);
});

test('goes to a day of an undated story', async (t) => {
  const story = 'On a Monday Nell reached the harbour. Three days later she sailed. The next morning she saw land.';
  const page = await open(t, story);
  await page.getByLabel('Go to day').fill('4');
  assert.equal(await chosen(page), 'sailed');
});

test('the search, the fold, the chosen row and the place in the list survive a reload', async (t) => {
  const page = await visit(t, voyages);
  await page.getByLabel('Search').fill('ship 4');
  await page.getByRole('button', { name: 'Chart' }).click();
  await page.getByLabel('Go to year').fill('1544');
  const state = async () => [
    await page.getByLabel('Search').inputValue(),
    await page.locator('#figure').isHidden(),
    await page.locator('.row[aria-selected=true] .label').innerText(),
    await topOfList(page),
  ];
  const before = await state();
  assert.deepEqual(before, ['ship 4', true, 'Ship 44 sailed in 1544', '1544']);
  await page.reload();
  assert.deepEqual(await state(), before);
});

test('markup in the document stays text', async (t) => {
  const page = await open(t, 'She wrote </script><img src=x> and <!-- <script> in 1974.');
  assert.match(await page.locator('#sentence').innerText(), /<\/script><img src=x>/);
  assert.equal(await page.locator('img').count(), 0);
});

test('says so when there are no events', async (t) => {
  assert.match(await (await open(t, '')).locator('#note').innerText(), /no events/);
});

test('follows the light or dark theme', async (t) => {
  for (const [colorScheme, isLight] of [['light', true], ['dark', false]]) {
    const body = (await open(t, FLASHBACK, { colorScheme })).locator('body');
    const paper = await body.evaluate((it) => it.computedStyleMap().get('background-color') + '');
    assert.equal(Number(/\d+/.exec(paper)[0]) > 128, isLight);
  }
});

test('holds 5,000 events, with rows only for those near the view', async (t) => {
  const page = await visit(t, voyages);
  assert.match(await page.locator('#summary').innerText(), /^5000 events/);
  for (const key of ['End', '+', '+']) await page.keyboard.press(key);
  assert.match(await page.locator('.row[aria-selected=true]').innerText(), /sailed in 1549/);
  assert.ok(Number(await page.locator('#cursor').getAttribute('cx')) > 0);
  assert.ok((await page.locator('.row').count()) <= 400);
});

test("follows the server's changes, and asks again if it has missed one", async (t) => {
  const server = spawn(PROGRAM, ['lsp']);
  t.after(() => server.kill());
  const client = createProtocolConnection(server.stdout, server.stdin);
  client.listen();
  await client.sendRequest('initialize', { capabilities: {} });
  const uri = 'untitled:life';
  const textDocument = { uri, languageId: 'plaintext', version: 1, text: LIFE };
  await client.sendNotification('textDocument/didOpen', { textDocument });
  const ask = (params) => client.sendRequest('thence/timeline', { textDocument: { uri }, ...params });

  const file = await pageOf(LIFE);
  const host = `<script>const asked = []; const acquireVsCodeApi = () =>
    ({ postMessage: ({ type }) => asked.push(type), getState() {}, setState() {} });</script>`;
  fs.writeFileSync(file, fs.readFileSync(file, 'utf8').replace('<body>', `<body>${host}`));
  const page = await visit(t, file);
  const send = (timeline) =>
    page.evaluate(`dispatchEvent(new MessageEvent('message', ${JSON.stringify({ data: { type: 'timeline', timeline } })}))`);

  let answer = await ask({ previousResultId: '' });
  await send(answer);
  const starts = ['Owen Pryce 😀 left in 1801. ', 'It rained.\n\n- 4 May 1802: a fair\n\n', ''];
  for (const [n, start] of starts.entries()) {
    await client.sendNotification('textDocument/didChange', {
      textDocument: { uri, version: n + 2 },
      contentChanges: [{ text: start + LIFE }],
    });
    answer = await ask({ previousResultId: answer.resultId });
    assert.ok(answer.changes.events.some(Array.isArray));
    await send(answer);
    assert.deepEqual(await page.evaluate('view.timeline'), { ...(await ask()), resultId: answer.resultId });
  }
  await page.evaluate('asked.length = 0');
  await send(answer);
  assert.deepEqual(await page.evaluate('asked'), ['ready']);
});
