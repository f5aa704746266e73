// What the editor tests share: a scratch home with a story in it, and ways to run and to wait.
import { execFile, execFileSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import os from 'node:os';
import path from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const PROGRAM = process.env.THENCE ?? path.join(ROOT, 'build/release/thence');
export const WEB = path.join(ROOT, 'build/web');
export const TOOLS =
  process.env.THENCE_TOOLS ?? path.join(process.env.XDG_CACHE_HOME ?? path.join(os.homedir(), '.cache'), 'thence');
export const PATIENCE = 60_000;

// The emoji shows up any editor that counts columns in another unit than the server.
export const STORY = `---
date: 2024-03-15
---

The mill shut in 1974. It has stood empty since then.

The café 😀 is much older then the mill. It opened in 1850.
`;

export function run(program, args, options) {
  const running = promisify(execFile)(program, args, { maxBuffer: 1 << 28, ...options });
  running.child.stdin.end();
  return running;
}

export function which(program) {
  return execFileSync('sh', ['-c', 'command -v "$0"', program], { encoding: 'utf8' }).trim();
}

/** Repeats an attempt until it returns something true, and returns that. */
export async function until(what, attempt) {
  for (const end = Date.now() + PATIENCE; Date.now() < end; await setTimeout(150)) {
    const result = await attempt();
    if (result) return result;
  }
  throw new Error(`gave up waiting for ${what}`);
}

/**
 * A home that lasts as long as the process, with a workspace that holds story.md. The `thence` on
 * its PATH keeps a copy of each session in `logs`.
 */
export function scratch(story = STORY) {
  const home = fs.mkdtempSync(path.join(os.tmpdir(), 'thence-'));
  process.on('exit', () => fs.rmSync(home, { recursive: true, force: true, maxRetries: 5 }));
  const [bin, logs, workspace] = ['bin', 'logs', 'mill'].map((name) => path.join(home, name));
  for (const folder of [bin, logs, workspace]) fs.mkdirSync(folder);
  const program = path.join(bin, 'thence');
  const recorder = `#!/bin/bash
[ "$1" = lsp ] || exec '${PROGRAM}' "$@"
exec '${PROGRAM}' lsp < <(tee '${logs}'/$$.in) > >(tee '${logs}'/$$.out)
`;
  fs.writeFileSync(program, recorder, { mode: 0o755 });
  const file = path.join(workspace, 'story.md');
  fs.writeFileSync(file, story);
  const env = { ...process.env, HOME: home, LANG: 'C.UTF-8', PATH: `${bin}:${process.env.PATH}` };
  for (const kind of ['CACHE', 'CONFIG', 'DATA', 'STATE']) env[`XDG_${kind}_HOME`] = home;
  return { home, logs, workspace, file, program, env };
}

/** A web server on the loopback address, which lists what it is asked for. */
export async function serve(answer) {
  const requests = [];
  const server = http.createServer((request, response) => {
    requests.push(request.url);
    answer(request, response);
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return { url: `http://127.0.0.1:${server.address().port}`, requests };
}

/** Serves a folder's files by their names, under any path. */
export function serveFolder(folder) {
  const types = { '.html': 'text/html', '.css': 'text/css', '.js': 'text/javascript' };
  return serve((request, response) => {
    const file = path.join(folder, path.basename(request.url));
    if (!fs.existsSync(file)) return response.writeHead(404).end();
    response.setHeader('Content-Type', types[path.extname(file)] ?? 'application/octet-stream');
    fs.createReadStream(file).pipe(response);
  });
}

/** Chromium, which can reach this machine's loopback address and nothing else. */
export async function launchBrowser() {
  const { chromium } = await import('playwright-core');
  return chromium.launch({
    executablePath: which('chromium'),
    args: ['--disable-gpu', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
  });
}
