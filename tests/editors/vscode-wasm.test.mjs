// The extension where it has no native server that runs: with Node, and in a browser.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';

import { scratch, serve, STORY, TOOLS, until } from './support.mjs';
import { Code } from './vscode.mjs';

const ROBERTA = path.join(TOOLS, 'roberta-base');
const IN_BROWSER = { 'remote.extensionKind': { 'thence.thence': ['web'] } };

async function open(t, place, options) {
  const code = new Code();
  t.after(() => code.close());
  await code.open(place, { programs: ['--no-native'], ...options });
  return code;
}

async function doesTheMainJob(code, { workspace }, log) {
  const { page } = code;
  const squiggles = page.locator('.squiggly-warning');
  await code.status('15 March 2024');
  assert.match(await code.hover('since then', 'anaphoric'), /^1974, from “in 1974”/);
  await squiggles.waitFor();
  await code.click('older then');
  await code.act(/\Wthan\W$/);
  await squiggles.waitFor({ state: 'detached' });

  fs.writeFileSync(path.join(workspace, '1.md'), 'Ada Quill was born in 1850.');
  await page.keyboard.press('Control+End');
  await page.keyboard.insertText('\nIn 1880, at the age of 45, Ada Quill sailed.');
  await code.command('thence: Treat This Folder as One Work');
  await squiggles.waitFor();
  assert.match(await code.hover('45', 'age-mismatch'), /1\.md\(1, 23\)/);
  const settings = path.join(workspace, 'thence.toml');
  await until(
    'thence.toml',
    () => fs.existsSync(settings) && /\[\[works\]\]/.test(fs.readFileSync(settings, 'utf8')),
  );
  fs.appendFileSync(settings, '[checks]\nage-mismatch = "off"\n');
  await squiggles.waitFor({ state: 'detached' });

  await code.command('thence: Show Timeline');
  await code.timeline.locator('.row', { hasText: 'was born' }).click();
  await code.pointAt('Ada Quill was born');
  await code.command('thence: Show Log');
  for (const hasText of log) await page.locator('.panel .view-lines', { hasText }).waitFor();
}

test('WebAssembly takes over from a native server that does not run', async (t) => {
  const place = scratch();
  const broken = path.join(place.home, 'broken');
  fs.writeFileSync(broken, '#!/no/such/loader\n');
  const code = await open(t, place, { programs: [broken] });
  await doesTheMainJob(code, place, [/does\snot\srun\shere/, /thence-cli\.mjs/]);
});

test('in a browser the server is a web worker', async (t) => {
  const place = scratch();
  await doesTheMainJob(await open(t, place, { settings: IN_BROWSER }), place, [/web\sworker/]);
});

test("in a browser a work's other files are read, and followed as they change", async (t) => {
  const place = scratch('In 1880, at the age of 45, Ada Quill sailed for Lisbon.');
  const first = path.join(place.workspace, 'part one/1.md');
  fs.mkdirSync(path.dirname(first));
  fs.writeFileSync(first, 'Ada Quill was born in 1850.');
  fs.writeFileSync(
    path.join(place.workspace, 'thence.toml'),
    '[[works]]\nfiles = ["part one/*.md", "story.md"]',
  );
  const code = await open(t, place, { settings: IN_BROWSER });
  const squiggles = code.page.locator('.squiggly-warning');
  await squiggles.waitFor();
  fs.writeFileSync(first, 'Ada Quill was born in 1835.');
  await squiggles.waitFor({ state: 'detached' });
});

test('the reader is installed on request, and only whole', async (t) => {
  let answer = (request, response) => response.end('not the model');
  const hub = await serve((request, response) => answer(request, response));
  const place = scratch(STORY);
  place.env.HF_ENDPOINT = hub.url;
  delete place.env.THENCE_READER;
  const code = await open(t, place);
  const { page } = code;
  const reader = path.join(place.home, 'thence/thence.reader');
  const notice = (hasText) =>
    page.locator('.notification-toast', { hasText }).first().waitFor({ timeout: 600_000 });
  const choose = async (name) => {
    await page.locator('.statusbar-item', { hasText: 'No reader' }).click();
    const dialog = page.locator('.monaco-dialog-box', {
      hasText: /500 MB from 127\.0\.0\.1.*129 MB/,
    });
    await dialog.getByRole('button', { name }).click();
    await dialog.waitFor({ state: 'detached' });
  };

  await choose('Cancel');
  assert.deepEqual(hub.requests, []);
  await choose('Download');
  await notice('vocab.json arrived damaged');
  assert.equal(fs.existsSync(reader), false);

  const skip =
    !fs.existsSync(path.join(ROBERTA, 'model.safetensors')) &&
    'scripts/install-reader fetches the model';
  await t.test('from the real model', { skip }, async () => {
    answer = (request, response) =>
      fs.createReadStream(path.join(ROBERTA, path.basename(request.url))).pipe(response);
    await choose('Download');
    await notice('The reader is installed.');
    await code.status('Reader: auto');
    assert.equal(Math.round(fs.statSync(reader).size / 1e6), 129);
    // The finding waits for the reader's second look.
    await code.hover('older then', 'then-than');
    assert.deepEqual(
      fs.readdirSync(path.join(place.home, 'code-server/User/globalStorage/thence.thence')),
      [],
    );
  });
});
