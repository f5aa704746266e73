// The command Install the Reader. It downloads RoBERTa-base, from which the program makes the reader.
import { createHash } from 'node:crypto';
import * as fs from 'node:fs/promises';
import * as path from 'node:path';

import * as vscode from 'vscode';

import { findProgram, type Program, runProgram } from './program';
import type { Server } from './server';

const MODEL = 'FacebookAI/roberta-base/resolve/e2da8e2f811d1448a5b465c236feacd80ffbac7b';
const SHA256 = {
  'vocab.json': '9e7f63c2d15d666b52e21d250d2e513b87c9b713cfa6987a82ed89e5e6e50655',
  'merges.txt': '1ce1664773c50f3e0cc8842619a93edc4624525b728b188a9e0be33b7726adc5',
  'model.safetensors': '5bde1d28afb363d0103324efeb5afc8b2b397fe5e04beabb9b1ef355255ade81',
};
const DOWNLOAD_MB = 500;
const INSTALLED_MB = 129;

type Progress = vscode.Progress<{ message?: string; increment?: number }>;

let installing = false;

async function* download(
  url: string,
  sha256: string,
  signal: AbortSignal,
  progress: Progress,
): AsyncIterable<Uint8Array> {
  const response = await fetch(url, { signal });
  if (!response.ok || !response.body)
    throw new Error(`${url} answered with status ${response.status}.`);
  const hash = createHash('sha256');
  let unreported = 0;
  for await (const bytes of response.body) {
    hash.update(bytes);
    yield bytes;
    unreported += (100 * bytes.length) / (DOWNLOAD_MB * 1e6);
    if (unreported < 1) continue;
    progress.report({ increment: unreported });
    unreported = 0;
  }
  if (hash.digest('hex') !== sha256) throw new Error(`${path.basename(url)} arrived damaged.`);
}

async function install(
  program: Program,
  hub: URL,
  storage: string,
  progress: Progress,
  signal: AbortSignal,
): Promise<void> {
  await fs.mkdir(storage, { recursive: true });
  const folder = await fs.mkdtemp(path.join(storage, 'roberta-base-'));
  try {
    progress.report({ message: `downloading ${DOWNLOAD_MB} MB` });
    for (const [name, sha256] of Object.entries(SHA256)) {
      const url = `${hub.href.replace(/\/$/, '')}/${MODEL}/${name}`;
      await fs.writeFile(path.join(folder, name), download(url, sha256, signal, progress));
    }
    progress.report({ message: 'preparing the model' });
    await runProgram(program, 'install-reader', folder);
  } finally {
    await fs.rm(folder, { recursive: true, force: true });
  }
}

async function askAndInstall(
  context: vscode.ExtensionContext,
  server: Server,
  abort: AbortController,
): Promise<void> {
  const program = await findProgram(context.extensionPath, server.log);
  const place = /^reader: (?!not )(.*)$/m.exec(await runProgram(program, '--version'))?.[1];
  if (place)
    return void vscode.window.showInformationMessage(
      `The reader is installed already, as ${place}.`,
    );

  const hub = new URL(process.env.HF_ENDPOINT || 'https://huggingface.co');
  const detail =
    `The reader is a large model that understands "then" better. This downloads ${DOWNLOAD_MB} MB ` +
    `from ${hub.host}, and keeps ${INSTALLED_MB} MB. Your text stays on this machine.`;
  if (
    !(await vscode.window.showInformationMessage(
      'Install the reader?',
      { modal: true, detail },
      'Download',
    ))
  )
    return;

  const notice = {
    location: vscode.ProgressLocation.Notification,
    title: 'Installing the reader',
    cancellable: true,
  };
  await vscode.window.withProgress(notice, (progress, token) => {
    token.onCancellationRequested(() => abort.abort());
    return install(program, hub, context.globalStorageUri.fsPath, progress, abort.signal);
  });
  await server.restart();
  void vscode.window.showInformationMessage('The reader is installed.');
}

export async function installReader(
  context: vscode.ExtensionContext,
  server: Server,
): Promise<void> {
  if (installing)
    return void vscode.window.showInformationMessage('The reader is being installed.');
  installing = true;
  const abort = new AbortController();
  try {
    await askAndInstall(context, server, abort);
  } catch (error) {
    // For a broken connection, `fetch` says only that it failed.
    const { message, cause } = error as Error;
    const why =
      error instanceof TypeError && cause instanceof Error
        ? `The download failed: ${cause.message}`
        : message;
    if (!abort.signal.aborted)
      void vscode.window.showErrorMessage(`The reader was not installed. ${why}`);
  } finally {
    installing = false;
  }
}
