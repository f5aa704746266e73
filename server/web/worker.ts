// The language server as a web worker. It takes LSP's messages as objects. Its files are copies in
// memory, which the page supplies, and it uses no network.
import createModule, { type Host, type Module } from 'thence-module';

import { receive } from './input';
import { FILE_SAVED, type FileCopy, type WorkerInput } from './worker_messages';

const encoder = new TextEncoder();
const decoder = new TextDecoder();

class WorkerHost implements Host {
  module!: Module;
  // Unlike setTimeout, a message is not delayed by 4 ms, or by a second in a hidden tab.
  private readonly turns = new MessageChannel();

  serve(): void {
    this.turns.port1.onmessage = ({ data }: MessageEvent<number>) =>
      this.module._thence_timer(data);
  }

  send(body: Uint8Array): void {
    postMessage(JSON.parse(decoder.decode(body)));
  }

  setTimer(id: number, milliseconds: number): void {
    if (milliseconds === 0) this.turns.port2.postMessage(id);
    else setTimeout(() => this.module._thence_timer(id), milliseconds);
  }

  close(): void {
    close();
  }
}

function store({ FS }: Module, { path, bytes, modified = Date.now() }: FileCopy): void {
  if (!bytes) return FS.unlink(path);
  FS.mkdirTree(path.slice(0, path.lastIndexOf('/')));
  FS.writeFile(path, bytes);
  FS.utime(path, modified, modified);
}

async function start(wasmBinary: ArrayBuffer | Uint8Array): Promise<Module> {
  const host = new WorkerHost();
  // The module would look for itself beside this script, whose address may have no folder.
  const module = (host.module = await createModule({
    host,
    wasmBinary,
    locateFile: (name) => name,
  }));
  // The server saves a file by renaming a full copy over it.
  const rename = module.FS.rename;
  module.FS.rename = (from, path) => {
    rename(from, path);
    const params: FileCopy = { path, bytes: module.FS.readFile(path) };
    postMessage({ jsonrpc: '2.0', method: FILE_SAVED, params });
  };
  module.callMain(['lsp']);
  return module;
}

function deliver(module: Module, message: object): void {
  const body = encoder.encode(JSON.stringify(message));
  receive(module, encoder.encode(`Content-Length: ${body.length}\r\n\r\n`));
  receive(module, body);
}

function update(module: Module, files: FileCopy[]): void {
  for (const file of files) store(module, file);
  // With no file named, the server looks at them all again, and at the dates of the open ones too.
  deliver(module, {
    jsonrpc: '2.0',
    method: 'workspace/didChangeWatchedFiles',
    params: { changes: [] },
  });
}

let started: Promise<Module>;

onmessage = ({ data }: MessageEvent<WorkerInput | { jsonrpc: string }>) => {
  if ('wasm' in data) started = start(data.wasm);
  started
    .then((module) => {
      if ('files' in data) update(module, data.files);
      if ('jsonrpc' in data) deliver(module, data);
    })
    // A rejection would not reach the worker's `error` event.
    .catch(reportError);
};
