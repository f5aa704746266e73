// The extension's entry in a browser, as on vscode.dev. The server is WebAssembly in a web worker.
import * as vscode from 'vscode';
import { LanguageClient } from 'vscode-languageclient/browser';

import { FILE_SAVED, type FileCopy, type WorkerInput } from '../../../server/web/worker_messages';
import { registerCommands } from './commands';
import { FileMirror } from './mirror';
import { Server } from './server';

let running: Server | undefined;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const carried = (name: string): Thenable<Uint8Array> =>
    vscode.workspace.fs.readFile(vscode.Uri.joinPath(context.extensionUri, 'server/wasm', name));
  // A worker can load an extension's file by its URL only if the extension came from a gallery, so
  // the script is loaded from a blob.
  const code = new TextDecoder().decode(await carried('thence-worker.js'));
  const script = URL.createObjectURL(new Blob([code], { type: 'text/javascript' }));
  let worker: Worker | undefined;
  let mirror: FileMirror | undefined;
  const stop = (): void => {
    worker?.terminate();
    mirror?.dispose();
  };
  const server = new Server({
    async createClient(options, log) {
      stop();
      log.appendLine('Starting thence.wasm in a web worker');
      const wasm = await carried('thence.wasm');
      const started = (worker = new Worker(script));
      started.postMessage({ wasm } satisfies WorkerInput);
      const files = (mirror = new FileMirror((files) =>
        started.postMessage({ files } satisfies WorkerInput),
      ));
      await Promise.all(vscode.workspace.textDocuments.map(({ uri }) => files.follow(uri)));
      const client = new LanguageClient(
        'thence',
        'thence',
        { ...options, uriConverters: files.converters },
        started,
      );
      client.onNotification(FILE_SAVED, (file: FileCopy) => void files.save(file));
      return client;
    },
    shareFolderOf: async (uri) => mirror?.copyFolderOf(uri),
  });
  running = server;
  registerCommands(context, server);
  context.subscriptions.push(
    { dispose: stop },
    vscode.commands.registerCommand('thence.installReader', () => {
      void vscode.window.showInformationMessage(
        'The reader cannot be installed in a browser. It needs VS Code on the desktop.',
      );
    }),
  );
  await server.restart();
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}
