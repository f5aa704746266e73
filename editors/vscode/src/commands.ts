// Registers the extension's commands, and connects them to the server, the status items and the
// timeline.
import * as vscode from 'vscode';

import { askForDate } from './date';
import type { Server } from './server';
import { DateStatus } from './status';
import { TimelinePanel } from './timeline';
import { treatFolderAsWork } from './work';

export function registerCommands(context: vscode.ExtensionContext, server: Server): void {
  const status = new DateStatus(server);
  const timeline = new TimelinePanel(server, status);
  context.subscriptions.push(
    server,
    status,
    timeline,
    vscode.commands.registerCommand('thence.showTimeline', () => timeline.show()),
    vscode.commands.registerCommand('thence.setDocumentDate', () => {
      const document = timeline.documentInFocus() ?? vscode.window.activeTextEditor?.document;
      askForDate(server, status, document?.uri);
    }),
    vscode.commands.registerCommand('thence.restart', () => server.restart()),
    vscode.commands.registerCommand('thence.showLog', () => server.log.show()),
    vscode.commands.registerCommand('thence.treatFolderAsOneWork', () =>
      treatFolderAsWork(server, status),
    ),
    vscode.workspace.onDidChangeConfiguration((change) => {
      // The client is sending this change to the old server, and logs an error if that is gone.
      if (change.affectsConfiguration('thence.path')) setTimeout(() => void server.restart());
    }),
  );
}
