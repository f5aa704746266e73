// Checks the server's messages against a schema made from LSP's own type definitions.
import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';

import Ajv from 'ajv';

import { ROOT } from './support.mjs';

const TYPES = path.join(ROOT, 'tests/editors/sent.ts');
const COUNTS = new Set(['line', 'character']);

// Making it takes seconds, so it is kept until the types or the packages change.
async function loadSchema() {
  const hash = createHash('sha256').update(fs.readFileSync(TYPES)).digest('hex');
  const file = path.join(ROOT, 'node_modules/.cache', `lsp-${hash}.json`);
  if (!fs.existsSync(file)) {
    const { createGenerator } = await import('ts-json-schema-generator');
    const schema = createGenerator({ path: TYPES, skipTypeCheck: true }).createSchema('Sent');
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(`${file}.${process.pid}`, JSON.stringify(schema));
    fs.renameSync(`${file}.${process.pid}`, file);
  }
  return JSON.parse(fs.readFileSync(file, 'utf8'));
}

// The schema knows them only as numbers.
function assertCounts(key, value) {
  // A timeline's moves are differences, and so may be negative.
  if (key === 'moves') return undefined;
  if (COUNTS.has(key)) assert.ok(Number.isInteger(value) && value >= 0, `${key} is ${value}`);
  return value;
}

/** Each record is a message and its method, which for a response is that of its request. */
export async function assertValid(records) {
  const valid = new Ajv({ strict: false }).compile(await loadSchema());
  assert.ok(records.length > 0, 'the server sent nothing');
  for (const { method, message } of records) {
    const text = JSON.stringify(message, assertCounts).slice(0, 500);
    assert.equal(message.jsonrpc, '2.0');
    assert.equal(['method', 'result', 'error'].filter((key) => key in message).length, 1, text);
    const content = message.params ?? message.result ?? null;
    const sent = message.error ? { error: message.error } : { [method]: content };
    assert.ok(valid(sent), `${method}: ${JSON.stringify(valid.errors)} in ${text}`);
  }
}

function* messagesIn(file) {
  let rest = fs.readFileSync(file);
  for (let end; (end = rest.indexOf('\r\n\r\n')) >= 0; ) {
    const size = Number(/Content-Length: (\d+)/i.exec(rest.subarray(0, end).toString())[1]);
    if (rest.length < end + 4 + size) return;
    yield JSON.parse(rest.subarray(end + 4, end + 4 + size).toString());
    rest = rest.subarray(end + 4 + size);
  }
}

/** Checks all that the program of `scratch()` has sent. */
export async function assertSessionsValid({ logs }) {
  const sessions = fs.readdirSync(logs).filter((name) => name.endsWith('.out'));
  await assertValid(
    sessions.flatMap((name) => {
      const asked = [...messagesIn(path.join(logs, name.replace('.out', '.in')))];
      const methods = new Map(asked.filter((m) => m.method).map((m) => [m.id, m.method]));
      return [...messagesIn(path.join(logs, name))].map((message) => ({
        method: message.method ?? methods.get(message.id),
        message,
      }));
    }),
  );
}
