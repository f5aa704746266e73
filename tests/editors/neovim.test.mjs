import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';

import { assertSessionsValid } from './schema.mjs';
import { ROOT, run, scratch } from './support.mjs';

// Installs the plugin as a plugin manager does, and runs these commands on the story.
function neovim(place, ...commands) {
  const plugin = path.join(place.home, 'plugin');
  fs.cpSync(path.join(ROOT, 'editors/neovim'), plugin, { recursive: true });
  const options = ['--clean', '--headless', '-n', '--cmd', `set runtimepath+=${plugin}`];
  const steps = [`helptags ${plugin}/doc`, ...commands].flatMap((command) => ['-c', command]);
  return run(process.env.NVIM_PROGRAM, [...options, ...steps, place.file], {
    cwd: place.workspace,
    env: place.env,
  });
}

test('a writer can use each feature', async () => {
  const place = scratch();
  const { stdout } = await neovim(place, `luafile ${ROOT}/tests/editors/neovim.lua`);
  const seen = JSON.parse(stdout);
  assert.deepEqual(seen.finding, { code: 'then-than', text: 'then' });
  assert.equal(seen.hint, '1974');
  assert.match(seen.hover, /^\*\*1974\*\*, from “in 1974”/);
  assert.match(seen.timeline, /^1850 .*It opened in 1850$[^]*^1974 .*The mill shut in 1974$/m);
  assert.match(seen.text, /<!-- thence-date: 2020-05-01 -->[^]*😀 is much older than the mill/);
  assert.match(seen.health, /OK thence \d/);
  assert.match(seen.health, /the reader is not installed/);
  assert.doesNotMatch(seen.health, /ERROR|WARNING/);
  assert.match(seen.help, /\*:ThenceTimeline\*/);
  await assertSessionsValid(place);
});

test('exports the timeline, and replaces a file only when told to', async () => {
  const place = scratch();
  const [table, notes] = ['mill.csv', 'notes.md'].map((name) => path.join(place.workspace, name));
  for (const file of [table, notes]) fs.writeFileSync(file, 'mine');
  const { stderr } = await neovim(
    place,
    'lua vim.wait(60000, function() return #vim.diagnostic.get(0) > 0 end)',
    'ThenceExport notes.md',
    'ThenceExport! story.md',
    'ThenceExport mill.xls',
    'ThenceExport! mill.csv',
    "lua vim.wait(60000, function() return vim.fn.getfsize('mill.csv') > 4 end)",
    'quitall!',
  );
  assert.equal(
    fs.readFileSync(table, 'utf8'),
    'date,event,people,basis,file,line\r\n' +
      '1850,It opened in 1850,,stated,story.md,7\r\n' +
      '1974,The mill shut in 1974,,stated,story.md,5\r\n',
  );
  assert.equal(fs.readFileSync(notes, 'utf8'), 'mine');
  assert.match(stderr, /it exists[^]*the document itself[^]*must end in \.csv/);
});

test('the health check says what to do about a missing program', async () => {
  const { stdout } = await neovim(
    scratch(),
    "lua vim.lsp.config('thence', { cmd = { 'no-such-thence', 'lsp' } })",
    'silent checkhealth thence',
    "lua vim.wait(60000, function() return vim.fn.search('ADVICE') > 0 end)",
    "lua io.stdout:write(table.concat(vim.fn.getline(1, '$'), ' '))",
    'quitall!',
  );
  assert.match(stdout, /no program "no-such-thence".*Put thence on PATH/);
});

test('it attaches to each kind of file, whichever type Neovim gives that', async () => {
  const place = scratch();
  const slip = 'The wheel is older then the house.\n';
  const names = 'plain.tex a.rmd a.qmd a.xhtml a.mdx a.adoc a.org a.rst a.typ a.eml'.split(' ');
  for (const name of names) fs.writeFileSync(path.join(place.workspace, name), slip);
  const report =
    'lua vim.wait(20000, function() return #vim.diagnostic.get(0) > 0 end) ' +
    "io.stdout:write(vim.fn.expand('%:t'), ' ', #vim.diagnostic.get(0), ',')";
  const script = path.join(place.home, 'each.vim');
  fs.writeFileSync(script, names.map((name) => `edit ${name}\n${report}\n`).join(''));
  const { stdout } = await neovim(place, `source ${script}`, 'quitall!');
  assert.equal(stdout, names.map((name) => `${name} 1,`).join(''));
});
