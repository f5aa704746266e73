// The extension's entry: joins the server, the status item and the timeline to VS Code's commands.
import * as vscode from 'vscode';

import { askForDate } from './date';
import { Server } from './server';
import { DateStatus } from './status';
import { TimelinePanel } from './timeline';
import { treatFolderAsWork } from './work';

let server: Server | undefined;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const running = new Server(context.extensionPath);
  server = running;
  const status = new DateStatus(running);
  const timeline = new TimelinePanel(running, status);
  context.subscriptions.push(
    running,
    status,
    timeline,
    vscode.commands.registerCommand('thence.showTimeline', () => timeline.show()),
    vscode.commands.registerCommand('thence.setDocumentDate', () => {
      const document = timeline.documentInFocus() ?? vscode.window.activeTextEditor?.document;
      askForDate(running, status, document?.uri);
    }),
    vscode.commands.registerCommand('thence.restart', () => running.restart()),
    vscode.commands.registerCommand('thence.showLog', () => running.log.show()),
    vscode.commands.registerCommand('thence.treatFolderAsOneWork', () =>
      treatFolderAsWork(running, status),
    ),
    vscode.workspace.onDidChangeConfiguration((change) => {
      // The client is sending this change to the old server, and logs an error if that is gone.
      if (change.affectsConfiguration('thence.path')) setTimeout(() => void running.restart());
    }),
  );
  await running.restart();
}

export async function deactivate(): Promise<void> {
  await server?.stop();
}
