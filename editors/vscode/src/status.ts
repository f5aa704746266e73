// The status items. They show the date of the document in the editor, where it came from, the
// work that it is part of, and whether the reader is at work on it.
import * as vscode from 'vscode';

import type { Server, Status } from './server';

const CHOOSE_MODE: vscode.Command = {
  title: 'Choose what the reader decides',
  command: 'workbench.action.openSettings',
  arguments: ['thence.reader'],
};

export class DateStatus implements vscode.Disposable {
  private readonly item = vscode.window.createStatusBarItem('date', vscode.StatusBarAlignment.Right);
  private readonly reader = vscode.window.createStatusBarItem(
    'reader',
    vscode.StatusBarAlignment.Right,
  );
  private readonly work = vscode.window.createStatusBarItem('work', vscode.StatusBarAlignment.Right);
  private readonly statuses = new Map<string, Status>();
  private readonly listeners: vscode.Disposable[];

  constructor(server: Server) {
    this.item.name = 'Document Date';
    this.item.command = 'thence.setDocumentDate';
    this.work.name = 'Work';
    this.work.command = 'thence.showTimeline';
    this.reader.name = 'Reader';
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
    vscode.Disposable.from(this.item, this.reader, this.work, ...this.listeners).dispose();
  }

  private update(): void {
    const uri = vscode.window.activeTextEditor?.document.uri;
    const status = uri && this.statuses.get(uri.toString());
    void vscode.commands.executeCommand('setContext', 'thence.servesEditor', status !== undefined);
    this.showReader(status?.reader);
    this.showWork(status?.work);
    if (status === undefined) return this.item.hide();
    const { date } = status;
    this.item.text = `$(calendar) ${date ? `${date.text}, ${date.origin}` : 'Undated'}`;
    this.item.tooltip = date
      ? 'The document’s date, from which relative times are counted. Click to change it.'
      : 'With no date, "yesterday" and "last year" cannot be placed. Click to set one.';
    if (date?.source === 'assumed') {
      this.item.tooltip =
        'The document gives no date, so its file’s day is assumed. Click to write a date down.';
    }
    this.item.show();
  }

  private showWork(work: Status['work']): void {
    if (!work) return this.work.hide();
    // VS Code would draw "$(...)" in the name as an icon.
    this.work.text = `$(library) ${work.name.replaceAll('$(', '\\$(')}`;
    this.work.tooltip = `A work of ${work.files} files, which share their people and chronology. Click for its timeline.`;
    this.work.show();
  }

  private showReader(reader: Status['reader']): void {
    if (!reader) return this.reader.hide();
    this.reader.text = `$(book) ${reader.installed ? `Reader: ${reader.mode}` : 'No reader'}`;
    this.reader.tooltip = reader.installed
      ? 'The large model that reads whole passages. Click to choose how much it reads.'
      : '"Then" is understood better with the reader, a large model. Click to install it.';
    this.reader.command = reader.installed ? CHOOSE_MODE : 'thence.installReader';
    this.reader.show();
  }
}
