// The command Treat This Folder as One Work.
import * as vscode from 'vscode';

import type { Server } from './server';
import type { DateStatus } from './status';

/** The server writes thence.toml, and says what it has done. */
export async function treatFolderAsWork(server: Server, status: DateStatus): Promise<void> {
  const uri = vscode.window.activeTextEditor?.document.uri;
  if (!uri || !status.serves(uri)) {
    void vscode.window.showInformationMessage('Open one of the work’s files first.');
    return;
  }
  try {
    await server.treatFolderAsWork(uri);
  } catch (error) {
    void vscode.window.showWarningMessage(error instanceof Error ? error.message : String(error));
  }
}
