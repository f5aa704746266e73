// The status item, which shows the date of the document in the editor and where it came from.
import * as vscode from 'vscode';

import type { Server, Status } from './server';

export class DateStatus implements vscode.Disposable {
  private readonly item = vscode.window.createStatusBarItem('date', vscode.StatusBarAlignment.Right);
  private readonly dates = new Map<string, Status['date']>();
  private readonly listeners: vscode.Disposable[];

  constructor(server: Server) {
    this.item.name = 'Document Date';
    this.item.command = 'thence.setDocumentDate';
    this.listeners = [
      server.onStatus(({ uri, date }) => {
        this.dates.set(uri, date);
        this.update();
      }),
      server.onStop(() => {
        this.dates.clear();
        this.update();
      }),
      vscode.workspace.onDidCloseTextDocument(({ uri }) => this.dates.delete(uri.toString())),
      vscode.window.onDidChangeActiveTextEditor(() => this.update()),
    ];
  }

  /** Whether the server has analysed this document. */
  serves(uri: vscode.Uri): boolean {
    return this.dates.has(uri.toString());
  }

  dateOf(uri: vscode.Uri): string | undefined {
    return this.dates.get(uri.toString())?.value;
  }

  dispose(): void {
    vscode.Disposable.from(this.item, ...this.listeners).dispose();
  }

  private update(): void {
    const uri = vscode.window.activeTextEditor?.document.uri;
    const date = uri && this.dates.get(uri.toString());
    void vscode.commands.executeCommand('setContext', 'thence.servesEditor', date !== undefined);
    if (date === undefined) return this.item.hide();
    this.item.text = `$(calendar) ${date ? `${date.text}, ${date.origin}` : 'Undated'}`;
    this.item.tooltip = date
      ? 'The document’s date, from which relative times are counted. Click to change it.'
      : 'With no date, "yesterday" and "last year" cannot be placed. Click to set one.';
    this.item.show();
  }
}
