// The extension's entry where it has Node, and so can run the server as a process.
import * as vscode from 'vscode';
import { LanguageClient } from 'vscode-languageclient/node';

import { registerCommands } from './commands';
import { findProgram } from './program';
import { installReader } from './reader';
import { Server } from './server';

let running: Server | undefined;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const server = new Server({
    async createClient(options, log) {
      const { command, args, env } = await findProgram(context.extensionPath, log);
      log.appendLine(`Starting ${args[0] ?? command}`);
      const executable = { command, args: [...args, 'lsp'], options: { env } };
      return new LanguageClient('thence', 'thence', executable, options);
    },
  });
  running = server;
  registerCommands(context, server);
  context.subscriptions.push(
    vscode.commands.registerCommand('thence.installReader', () => installReader(context, server)),
  );
  await server.restart();
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}
