// The timeline panel. The server supplies the page, which is that of `thence timeline`; this keeps
// it in step with the editor, and the editor with it.
import * as vscode from 'vscode';
import type { Range } from 'vscode-languageclient/node';

import type { Server } from './server';
import type { DateStatus } from './status';

type PageMessage = { type: 'ready' } | { type: 'reveal'; range: Range; focus: boolean };

export class TimelinePanel implements vscode.Disposable {
  private panel: vscode.WebviewPanel | undefined;
  private editor: vscode.TextEditor | undefined; // Whose document the panel shows.
  private updating = false;
  private stale = false;
  private readonly listeners: vscode.Disposable[];

  constructor(
    private readonly server: Server,
    private readonly status: DateStatus,
  ) {
    this.listeners = [
      server.onStatus(({ uri }) => {
        const switched = this.adopt(vscode.window.activeTextEditor);
        if (switched || uri === this.editor?.document.uri.toString()) void this.update();
      }),
      vscode.window.onDidChangeActiveTextEditor((editor) => {
        if (this.adopt(editor)) void this.update();
      }),
      vscode.window.onDidChangeTextEditorSelection(({ textEditor }) => {
        if (textEditor === this.editor) this.followCursor();
      }),
    ];
  }

  async show(): Promise<void> {
    if (this.panel) return this.panel.reveal();
    const editor = vscode.window.activeTextEditor;
    const page = editor && (await this.server.timelinePage(editor.document.uri).catch(() => null));
    if (!page) {
      void vscode.window.showInformationMessage('Open a document of prose to see its timeline.');
      return;
    }
    this.editor = editor;
    this.panel ??= this.createPanel();
    this.panel.webview.html = page.html;
  }

  /** The document that the panel shows, while the panel has the focus. */
  documentInFocus(): vscode.TextDocument | undefined {
    return this.panel?.active ? this.editor?.document : undefined;
  }

  dispose(): void {
    this.panel?.dispose();
    vscode.Disposable.from(...this.listeners).dispose();
  }

  private createPanel(): vscode.WebviewPanel {
    const panel = vscode.window.createWebviewPanel(
      'thence.timeline',
      'Timeline',
      { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true },
      { enableScripts: true, localResourceRoots: [] },
    );
    panel.onDidDispose(() => (this.panel = undefined));
    panel.webview.onDidReceiveMessage((message: PageMessage) =>
      // A panel that was hidden loads its first page again, which may be out of date.
      message.type === 'ready' ? this.update() : this.reveal(message.range, message.focus),
    );
    return panel;
  }

  /** Turns to another editor, if it holds prose. */
  private adopt(editor: vscode.TextEditor | undefined): boolean {
    if (!editor || editor === this.editor || !this.status.serves(editor.document.uri)) return false;
    const sameDocument = editor.document === this.editor?.document;
    this.editor = editor;
    return !sameDocument;
  }

  // One request at a time, so that typing in a book does not queue a timeline for each key.
  private async update(): Promise<void> {
    this.stale = true;
    if (this.updating) return;
    this.updating = true;
    while (this.stale && this.panel?.visible && this.editor) {
      this.stale = false;
      try {
        const timeline = await this.server.timeline(this.editor.document.uri);
        await this.panel?.webview.postMessage({ type: 'timeline', timeline });
        this.followCursor();
      } catch (error) {
        this.server.log.appendLine(`The timeline was not updated: ${String(error)}`);
      }
    }
    this.updating = false;
  }

  private followCursor(): void {
    if (!this.editor || !this.panel?.visible) return;
    const { line, character } = this.editor.selection.start;
    void this.panel.webview.postMessage({ type: 'cursor', position: { line, character } });
  }

  private async reveal({ start, end }: Range, focus: boolean): Promise<void> {
    if (!this.editor) return;
    await vscode.window.showTextDocument(this.editor.document, {
      viewColumn: this.editor.viewColumn ?? vscode.ViewColumn.One,
      preserveFocus: !focus,
      selection: new vscode.Range(start.line, start.character, end.line, end.character),
    });
  }
}
