// In the long session, each step goes on from where the last left off.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';

import { assertSessionsValid } from './schema.mjs';
import { ROOT, scratch, until } from './support.mjs';
import { Code } from './vscode.mjs';

function setSettings({ workspace }, settings) {
  fs.mkdirSync(path.join(workspace, '.vscode'), { recursive: true });
  fs.writeFileSync(path.join(workspace, '.vscode/settings.json'), JSON.stringify(settings));
}

test('a workspace chooses the program only once it is trusted', async (t) => {
  const place = scratch();
  // This copy of the program leaves a record in `logs` whenever it runs.
  fs.copyFileSync(place.program, path.join(place.workspace, 'own-thence'));
  setSettings(place, { 'thence.path': './own-thence' });
  const code = new Code();
  t.after(() => code.close());
  const settings = { 'security.workspace.trust.startupPrompt': 'never' };
  await code.open(place, { settings, trusted: false });
  await code.status('Restricted Mode');
  await code.status('15 March 2024');
  assert.deepEqual(fs.readdirSync(place.logs), []);

  await code.command('Workspaces: Manage Workspace Trust');
  await code.page.getByRole('button', { name: /^Trust\b/ }).first().click();
  await until("the workspace's program", () => fs.readdirSync(place.logs).length > 0);
});

test('the timeline survives a reload, and exports what it shows', async (t) => {
  const place = scratch();
  const code = new Code();
  t.after(() => code.close());
  await code.open(place);
  const { page, timeline } = code;
  await code.status('15 March 2024');
  await code.command('thence: Show Timeline');
  await timeline.getByLabel('Search').fill('opened');
  await timeline.getByText('1 of 2 events').waitFor();

  // VS Code restores no editors while the address names a file to open.
  await page.evaluate(() => {
    const address = new URL(globalThis.location.href);
    address.searchParams.delete('payload');
    globalThis.history.replaceState(null, '', address);
  });
  await Promise.all([page.waitForEvent('load'), code.command('Developer: Reload Window')]);
  await timeline.getByText('1 of 2 events').waitFor();
  assert.equal(await timeline.getByLabel('Search').inputValue(), 'opened');
  await timeline.locator('.row', { hasText: 'It opened in 1850' }).click();
  await page.locator('.editor-group-container.active .tab', { hasText: 'Timeline' }).waitFor();

  await code.command('thence: Export Timeline');
  await page.locator('.quick-input-list .monaco-list-row', { hasText: 'CSV' }).click();
  const name = page.locator('.quick-input-box input');
  await until('the file name', async () => (await name.inputValue()).endsWith('story-timeline.csv'));
  await page.getByRole('button', { name: 'OK' }).click();
  await page.locator('.notification-toast', { hasText: 'Wrote' }).waitFor();
  assert.equal(
    fs.readFileSync(path.join(place.workspace, 'story-timeline.csv'), 'utf8'),
    'date,event,people,basis,file,line\r\n1850,It opened in 1850,,stated,story.md,7\r\n',
  );
});

test('VS Code', async (t) => {
  const place = scratch();
  const code = new Code();
  t.after(() => code.close());
  await code.open(place);
  const { page } = code;
  const squiggles = page.locator('.squiggly-warning');
  const step = async (name, body) => {
    let passed = false;
    await t.test(name, () => body().then(() => (passed = true)));
    if (passed) return;
    const picture = path.join(ROOT, 'build/vscode-failure.png');
    await page.screenshot({ path: picture });
    assert.fail(`see ${picture}`);
  };

  await step('runs the server that it carries, and shows the date and its source', async () => {
    await code.status('Friday 15 March 2024, from its metadata');
    await code.status('No reader');
    assert.deepEqual(fs.readdirSync(place.logs), []);
  });

  await step('says what to do when the server is missing', async () => {
    setSettings(place, { 'thence.path': '/no/such/thence' });
    await page.locator('.notification-toast', { hasText: 'Correct the setting' }).waitFor();
    await code.command('Notifications: Clear All Notifications');
    setSettings(place, { 'thence.path': place.program });
    await code.status('15 March 2024');
  });

  await step('shows a hint and a hover', async () => {
    await code.pointAt('1974.');
    await until('the hint', async () => /since\sthen\W*1974/.test(await code.text.innerText()));
    assert.match(await code.hover('since then', 'anaphoric'), /^1974, from “in 1974”/);
  });

  await step('goes to the definition', async () => {
    await code.click('since then');
    await page.keyboard.press('F12');
    await code.status('Ln 5, Col 18');
  });

  await step('reloads thence.toml, which its own defaults do not override', async () => {
    fs.writeFileSync(path.join(place.workspace, 'thence.toml'), 'hints.thens = false');
    await until('the hint to go', async () => /since\sthen\./.test(await code.text.innerText()));
  });

  await step('shows a finding once, and fixes it', async () => {
    await code.hover('older then', 'then-than');
    assert.equal(await squiggles.count(), 1);
    await code.click('older then');
    await code.act(/\Wthan\W$/);
    await squiggles.waitFor({ state: 'detached' });
    await code.pointAt('much older than the mill');
  });

  await step('rewrites the whole document, after a preview', async () => {
    await code.click('since then');
    await code.act('Replace 1 relative time with its date in the whole document');
    const preview = page.locator('.bulk-edit-panel');
    await preview.locator('.edit-checkbox').first().check();
    await preview.getByRole('button', { name: 'Apply' }).click();
    await code.pointAt('empty since 1974.');
  });

  // VS Code learns late that a page has the focus, and would then take it back from the text.
  const clickEvent = async (hasText) => {
    await code.timeline.locator('.row', { hasText }).click();
    await page.locator('.editor-group-container.active .tab', { hasText: 'Timeline' }).waitFor();
  };

  await step('shows a timeline that follows clicks, the cursor and edits', async () => {
    await code.command('thence: Show Timeline');
    await clickEvent('It opened in 1850');
    await page.keyboard.press('Enter');
    await code.status(/Ln 7, Col \d+ \(6 selected\)/);
    await code.click('mill shut');
    await code.timeline.locator('#sentence mark', { hasText: 'shut' }).waitFor();
    await page.keyboard.press('Control+End');
    await page.keyboard.insertText('\nThe dam burst in 1701.');
    await code.timeline.locator('#event-0', { hasText: 'The dam burst in 1701' }).waitFor();
  });

  const dateBox = page.getByPlaceholder('2024-03-15');
  const enterDate = async (date) => {
    await dateBox.fill(date);
    await page.keyboard.press('Enter');
  };

  await step('keeps a mistyped date in its box, and takes one from the timeline', async () => {
    await clickEvent('The dam burst');
    await code.command('thence: Set Document Date');
    await enterDate('2 Mya 2020');
    await page.locator('.quick-input-message', { hasText: '2 Mya 2020' }).waitFor();
    assert.equal(await dateBox.inputValue(), '2 Mya 2020');
    assert.equal(await page.locator('.notification-toast', { hasText: 'Mya' }).count(), 0);
    await enterDate('2 May 2020');
    await code.click('mill shut');
    await code.status('2 May 2020, from its thence-date comment');
  });

  await step('clears the date', async () => {
    await code.command('thence: Set Document Date');
    await enterDate('');
    await code.status('15 March 2024, from its metadata');
  });

  await step('sets the date, and keeps it over a restart', async () => {
    await code.command('thence: Set Document Date');
    await enterDate('1 May 2020');
    await code.status('Friday 1 May 2020, from its thence-date comment');
    await code.command('thence: Restart Server');
    await until('a second session', () => fs.readdirSync(place.logs).length === 4);
    await code.status('1 May 2020');
    await code.command('thence: Show Log');
    await page.locator('.panel .view-line', { hasText: 'Starting' }).first().waitFor();
  });

  await step('serves an untitled buffer, to which the timeline turns', async () => {
    await page.keyboard.press('Control+Alt+n');
    await code.status(', assumed');
    await page.keyboard.insertText('The ferry sank in 1912.');
    await code.status('Undated');
    await code.timeline.locator('#event-0', { hasText: 'The ferry sank in 1912' }).waitFor();
  });

  await step('serves an empty Quarto file, and sets its date', async () => {
    fs.writeFileSync(path.join(place.workspace, 'report.qmd'), '');
    await page.locator('.explorer-item', { hasText: 'report.qmd' }).click();
    await code.status('Quarto');
    await code.status(', assumed');
    await code.command('thence: Set Document Date');
    await enterDate('3 May 2020');
    await code.status('3 May 2020, from its thence-date comment');
  });

  await step('was sent only valid messages', () => assertSessionsValid(place));
});

test('an edit that makes an age wrong shows a warning with the places behind it', async (t) => {
  const life = 'Ada Quill was born on 3 May 1850.\n\nShe died on 9 June 1921, aged 71';
  const code = new Code();
  t.after(() => code.close());
  await code.open(scratch(life));
  const { page } = code;
  const squiggles = page.locator('.squiggly-warning');
  await code.status('Undated');
  assert.match(await code.hover('She', 'born'), /^Ada Quill, born on .*1850[^]*71 years old here/);
  assert.equal(await squiggles.count(), 0);

  await code.click('aged 71');
  await page.keyboard.press('End');
  await page.keyboard.press('Backspace');
  await page.keyboard.insertText('7.');
  await squiggles.waitFor();
  const warning = await code.hover('aged', 'age-mismatch');
  assert.match(warning, /\b71\b.*not 77/);
  assert.match(warning, /story\.md\(3, 13\)/);
  await page.locator('.monaco-hover:visible a', { hasText: 'story.md(1, 23)' }).click();
  await code.status('Ln 1, Col 23');
});

test('a folder becomes one work, whose chapters are checked against each other', async (t) => {
  const place = scratch('In 1880, at the age of 45, Ada Quill sailed for Lisbon.');
  fs.writeFileSync(path.join(place.workspace, '1.md'), 'Ada Quill was born in 1850.');
  const code = new Code();
  t.after(() => code.close());
  await code.open(place);
  const squiggles = code.page.locator('.squiggly-warning');
  await code.status('Undated');
  assert.equal(await squiggles.count(), 0);

  await code.command('thence: Treat This Folder as One Work');
  await squiggles.waitFor();
  await code.page.locator('.statusbar-item .codicon-library').waitFor();
  assert.match(await code.hover('45', 'age-mismatch'), /1\.md\(1, 23\)/);

  fs.rmSync(path.join(place.workspace, '1.md'));
  await squiggles.waitFor({ state: 'detached' });
});

test("a click in a work's timeline opens another of its files, at the event", async (t) => {
  const place = scratch('In 1880 Ada Quill sailed for Lisbon.');
  fs.writeFileSync(path.join(place.workspace, 'é 1.md'), '# Youth\n\nThe café 😀 burned in 1862.');
  fs.writeFileSync(path.join(place.workspace, 'thence.toml'), '[[works]]\nfiles = ["*.md"]');
  const code = new Code();
  t.after(() => code.close());
  await code.open(place);
  await code.page.locator('.statusbar-item .codicon-library').click();
  await code.timeline.locator('.row', { hasText: 'burned' }).click();
  await code.pointAt('burned in 1862');
  await code.page.locator('.editor-group-container.active .tab', { hasText: 'Timeline' }).waitFor();
  await code.page.keyboard.press('Enter');
  await code.status(/Ln 3, Col \d+ \(6 selected\)/);
  await code.timeline.locator('.row', { hasText: 'sailed' }).click();
  await code.pointAt('sailed for Lisbon');
});
