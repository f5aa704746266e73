import assert from 'node:assert/strict';
import { test } from 'node:test';

import { assertSessionsValid } from './schema.mjs';
import { ROOT, run, scratch } from './support.mjs';

test('the settings to paste give Emacs a hover and a fix', async () => {
  const place = scratch();
  const files = ['editors/emacs/thence.el', 'tests/editors/emacs.el'];
  const loads = files.flatMap((file) => ['-l', ROOT + file]);
  const { stdout } = await run('emacs', ['--batch', '-f', 'package-initialize', ...loads], {
    cwd: place.workspace,
    env: place.env,
  });
  assert.match(stdout, /1974\W*, from “in 1974”/);
  assert.match(stdout, /😀 is much older than the mill/);
  await assertSessionsValid(place);
});

test('they leave a mode to its own server where that is installed, and say so', async () => {
  const place = scratch();
  const files = ['editors/emacs/thence.el', 'tests/editors/emacs-others.el'];
  const loads = files.flatMap((file) => ['-l', ROOT + file]);
  const { stdout, stderr } = await run('emacs', ['--batch', '-f', 'package-initialize', ...loads], {
    cwd: place.workspace,
    env: place.env,
  });
  assert.deepEqual(JSON.parse(stdout), {
    installed: 'sh',
    missing: 'thence',
    'one alternative installed': 'sh',
    'no alternative installed': 'thence',
    replaced: 'thence',
    'not prose': 'no-such-server',
  });
  assert.equal(stderr.match(/thence leaves rst-mode to its other server/g).length, 2);
});
