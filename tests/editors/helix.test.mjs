import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';

import { assertSessionsValid } from './schema.mjs';
import { ROOT, run, scratch, until } from './support.mjs';

test('the settings to paste give Helix a hover, a definition and a fix', async (t) => {
  const place = scratch();
  fs.cpSync(path.join(ROOT, 'editors/helix'), path.join(place.home, 'helix'), { recursive: true });
  const socket = path.join(place.home, 'tmux');
  const tmux = (...args) => run('tmux', ['-S', socket, ...args], { env: place.env });
  const screen = async () => (await tmux('capture-pane', '-p')).stdout;
  const see = (pattern) => until(pattern, async () => pattern.test(await screen()));
  const press = (...keys) => tmux('send-keys', ...keys);

  await tmux('new-session', '-d', '-x', '110', '-y', '30', 'hx', place.file);
  t.after(() => tmux('kill-server'));
  await see(/● 1/);
  await press(']d', 'Space', 'a');
  await see(/Ignore then-than here/);
  await press('Enter');
  await see(/much older than/);
  await press('/since then', 'Enter', 'Space', 'k');
  await see(/1974, from “in 1974”/);
  await press('gd');
  await see(/ 5:(18|21)$/m);
  await press(':w', 'Enter');
  await see(/written/);
  assert.match(fs.readFileSync(place.file, 'utf8'), /😀 is much older than the mill/);
  await assertSessionsValid(place);
});
