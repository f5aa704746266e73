import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';

import { assertValid } from './schema.mjs';
import { ROOT, run, scratch } from './support.mjs';

test('every message that the server sends in tests/lsp is valid', async () => {
  const record = path.join(scratch().home, 'sent.jsonl');
  await run('python3', ['-B', '-m', 'unittest'], {
    cwd: path.join(ROOT, 'tests/lsp'),
    env: { ...process.env, PYTHONPATH: path.join(ROOT, 'tests/cli'), THENCE_LSP_RECORD: record },
  });
  const lines = fs.readFileSync(record, 'utf8').trim().split('\n');
  await assertValid(lines.map((line) => JSON.parse(line)));
});

test('a wrong message is refused', async () => {
  const at = (line) => ({ start: { line, character: 0 }, end: { line, character: 1 } });
  for (const [method, result] of [
    ['textDocument/hover', { content: 'misspelt' }],
    ['textDocument/hover', { contents: '', range: at(-1) }],
    ['textDocument/documentHighlight', [{ range: at(0), kind: 9 }]],
    ['textDocument/unheardOf', null],
  ]) {
    await assert.rejects(assertValid([{ method, message: { jsonrpc: '2.0', id: 1, result } }]));
  }
});
