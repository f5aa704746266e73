// The status items. They show the date of the document in the editor, where it came from, and
// whether the reader is at work on it.
import * as vscode from 'vscode';

import type { Server, Status } from './server';

export class DateStatus implements vscode.Disposable {
  private readonly item = vscode.window.createStatusBarItem('date', vscode.StatusBarAlignment.Right);
  private readonly reader = vscode.window.createStatusBarItem(
    'reader',
    vscode.StatusBarAlignment.Right,
  );
  private readonly statuses = new Map<string, Status>();
  private readonly listeners: vscode.Disposable[];

  constructor(server: Server) {
    this.item.name = 'Document Date';
    this.item.command = 'thence.setDocumentDate';
    this.reader.name = 'Reader';
    this.reader.command = {
      title: 'Choose what the reader decides',
      command: 'workbench.action.openSettings',
      arguments: ['thence.reader'],
    };
    this.listeners = [
      server.onStatus((status) => {
        this.statuses.set(status.uri, status);
        this.update();
      }),
      server.onStop(() => {
        this.statuses.clear();
        this.update();
      }),
      vscode.workspace.onDidCloseTextDocument(({ uri }) => this.statuses.delete(uri.toString())),
      vscode.window.onDidChangeActiveTextEditor(() => this.update()),
    ];
  }

  /** Whether the server has analysed this document. */
  serves(uri: vscode.Uri): boolean {
    return this.statuses.has(uri.toString());
  }

  dateOf(uri: vscode.Uri): string | undefined {
    return this.statuses.get(uri.toString())?.date?.value;
  }

  dispose(): void {
    vscode.Disposable.from(this.item, this.reader, ...this.listeners).dispose();
  }

  private update(): void {
    const uri = vscode.window.activeTextEditor?.document.uri;
    const status = uri && this.statuses.get(uri.toString());
    void vscode.commands.executeCommand('setContext', 'thence.servesEditor', status !== undefined);
    this.showReader(status?.reader);
    if (status === undefined) return this.item.hide();
    const { date } = status;
    this.item.text = `$(calendar) ${date ? `${date.text}, ${date.origin}` : 'Undated'}`;
    this.item.tooltip = date
      ? 'The document’s date, from which relative times are counted. Click to change it.'
      : 'With no date, "yesterday" and "last year" cannot be placed. Click to set one.';
    this.item.show();
  }

  private showReader(reader: Status['reader']): void {
    if (!reader) return this.reader.hide();
    this.reader.text = `$(book) ${reader.installed ? `Reader: ${reader.mode}` : 'No reader'}`;
    this.reader.tooltip = reader.installed
      ? 'The large model that reads whole passages. Click to choose how much it reads.'
      : '"Then" is understood better with the reader. See "thence install-reader --help".';
    this.reader.show();
  }
}
