// The command Set Document Date.
import * as vscode from 'vscode';

import type { Server } from './server';
import type { DateStatus } from './status';

/** The box stays open until the server takes the date, so that a mistyped one can be corrected. */
export function askForDate(server: Server, status: DateStatus, uri: vscode.Uri | undefined): void {
  if (!uri || !status.serves(uri)) {
    void vscode.window.showInformationMessage('Open a document of prose to set its date.');
    return;
  }
  const box = vscode.window.createInputBox();
  box.title = 'Set Document Date';
  box.prompt =
    '"Yesterday" and "last year" are counted from this date. It is kept in a comment. ' +
    'Leave the box empty to remove that.';
  box.placeholder = '2024-03-15, or today';
  box.value = status.dateOf(uri) ?? '';
  box.onDidChangeValue(() => (box.validationMessage = undefined));
  box.onDidHide(() => box.dispose());
  box.onDidAccept(async () => {
    // A second Enter would write a second comment.
    if (box.busy) return;
    box.busy = true;
    try {
      await server.setDate(uri, box.value);
      box.hide();
    } catch (error) {
      box.validationMessage = error instanceof Error ? error.message : String(error);
      box.busy = false;
    }
  });
  box.show();
}
