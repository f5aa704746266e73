// The timeline panel. The server supplies the page, the same as that of `thence timeline`. This
// class keeps the page and the editor in sync.
import * as vscode from 'vscode';
import type { Range } from 'vscode-languageclient';

import { exportTimeline } from './export';
import type { Server } from './server';
import type { DateStatus } from './status';

type Reveal = { type: 'reveal'; file: string; range: Range; focus: boolean };
type PageMessage = { type: 'ready' } | { type: 'shown'; events?: string[] } | Reveal;

const VIEW_TYPE = 'thence.timeline';
const WAITING = '<!DOCTYPE html><p>Open a document of prose to see its timeline.</p>';

export class TimelinePanel implements vscode.Disposable {
  private panel: vscode.WebviewPanel | undefined;
  private hasPage = false;
  private document: vscode.TextDocument | undefined; // Whose timeline the panel shows.
  /** The ids that the timeline gives the files of a work, by their URIs as VS Code writes them. */
  private files = new Map<string, string>();
  /** The events that the page's filters leave, if any are set. */
  private shown: string[] | undefined;
  /** Of the last timeline that was sent to the page. */
  private resultId = '';
  private needsWhole = true;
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
        const isOwn = uri === this.document?.uri.toString() || this.files.has(uri);
        if (switched || isOwn) void this.update();
      }),
      vscode.window.onDidChangeActiveTextEditor((editor) => {
        if (this.adopt(editor)) void this.update();
      }),
      vscode.window.onDidChangeTextEditorSelection(({ textEditor }) => {
        if (textEditor.document === this.document) this.followCursor(textEditor);
      }),
      vscode.window.registerWebviewPanelSerializer(VIEW_TYPE, {
        deserializeWebviewPanel: (panel, state?: { uri?: string }) => this.restore(panel, state?.uri),
      }),
      vscode.commands.registerCommand('thence.exportTimeline', () => this.export()),
    ];
  }

  async show(): Promise<void> {
    if (this.panel) return this.panel.reveal();
    const document = vscode.window.activeTextEditor?.document;
    const page = document && (await this.server.timelineAs(document.uri, 'html').catch(() => null));
    if (!page) {
      void vscode.window.showInformationMessage('Open a document of prose to see its timeline.');
      return;
    }
    this.document = document;
    const beside = { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true };
    const panel =
      this.panel ?? this.attach(vscode.window.createWebviewPanel(VIEW_TYPE, 'Timeline', beside));
    this.load(panel, page);
  }

  /** The document that the panel shows, while the panel has the focus. */
  documentInFocus(): vscode.TextDocument | undefined {
    return this.panel?.active ? this.document : undefined;
  }

  // The panel itself is left open, for VS Code to restore with the window.
  dispose(): void {
    vscode.Disposable.from(...this.listeners).dispose();
  }

  private export(): Promise<void> {
    const inPanel = this.documentInFocus();
    const uri = (inPanel ?? vscode.window.activeTextEditor?.document)?.uri;
    const served = uri && this.status.serves(uri) ? uri : undefined;
    return exportTimeline(this.server, served, inPanel && this.shown);
  }

  private attach(panel: vscode.WebviewPanel): vscode.WebviewPanel {
    this.panel = panel;
    this.hasPage = false;
    panel.webview.options = { enableScripts: true, localResourceRoots: [] };
    panel.onDidDispose(() => (this.panel = undefined));
    panel.onDidChangeViewState(() => this.hasPage || this.update());
    panel.webview.onDidReceiveMessage((message: PageMessage) => {
      // A panel that was hidden loads its first page again, which may be out of date.
      if (message.type === 'ready') {
        this.needsWhole = true;
        void this.update();
      }
      if (message.type === 'shown') this.shown = message.events;
      if (message.type === 'reveal') void this.reveal(message);
    });
    return panel;
  }

  private load(panel: vscode.WebviewPanel, page: string): void {
    panel.webview.html = page;
    this.hasPage = true;
  }

  /** Restores a panel after a reload. Its page loads once the server has analysed the text. */
  private async restore(panel: vscode.WebviewPanel, uri: string | undefined): Promise<void> {
    // VS Code restores a hidden panel only when it is shown, by which time there may be another.
    if (this.panel) return void panel.dispose();
    this.attach(panel).webview.html = WAITING;
    try {
      if (uri) this.document = await vscode.workspace.openTextDocument(vscode.Uri.parse(uri));
    } catch (error) {
      this.server.log.appendLine(`The timeline's document was not opened: ${String(error)}`);
    }
    this.adopt(vscode.window.activeTextEditor);
    void this.update();
  }

  /** Switches to this editor's document, if it is prose. */
  private adopt(editor: vscode.TextEditor | undefined): boolean {
    if (!editor || editor.document === this.document) return false;
    if (!this.status.serves(editor.document.uri)) return false;
    this.document = editor.document;
    return true;
  }

  // One request at a time, so that typing in a book does not queue a timeline for each key.
  private async update(): Promise<void> {
    this.stale = true;
    if (this.updating) return;
    this.updating = true;
    while (this.stale && this.panel?.visible && this.document) {
      this.stale = false;
      if (!this.status.serves(this.document.uri)) break;
      try {
        await this.send(this.panel, this.document.uri);
      } catch (error) {
        this.server.log.appendLine(`The timeline was not updated: ${String(error)}`);
      }
    }
    this.updating = false;
  }

  private async send(panel: vscode.WebviewPanel, uri: vscode.Uri): Promise<void> {
    if (!this.hasPage) return this.load(panel, await this.server.timelineAs(uri, 'html'));
    if (this.needsWhole) this.resultId = '';
    this.needsWhole = false;
    const timeline = await this.server.timeline(uri, this.resultId);
    this.resultId = timeline.resultId ?? '';
    // A lone document's file is known only by its name.
    const ids = (timeline.files ?? []).map(({ id }) => id).filter((id) => id !== timeline.id);
    this.files = new Map(ids.map((id) => [this.server.uriOf(id).toString(), id]));
    await panel.webview.postMessage({ type: 'timeline', timeline, uri: uri.toString() });
    this.followCursor(this.editor());
  }

  private editor(): vscode.TextEditor | undefined {
    return vscode.window.visibleTextEditors.find(({ document }) => document === this.document);
  }

  private followCursor(editor: vscode.TextEditor | undefined): void {
    if (!editor || !this.panel?.visible) return;
    const { line, character } = editor.selection.start;
    const file = this.files.get(editor.document.uri.toString());
    void this.panel.webview.postMessage({ type: 'cursor', file, position: { line, character } });
  }

  private async reveal({ file, range: { start, end }, focus }: Reveal): Promise<void> {
    const isOfWork = [...this.files.values()].includes(file);
    const uri = isOfWork ? this.server.uriOf(file) : this.document?.uri;
    if (!uri) return;
    await vscode.window.showTextDocument(uri, {
      viewColumn: this.editor()?.viewColumn ?? vscode.ViewColumn.One,
      preserveFocus: !focus,
      selection: new vscode.Range(start.line, start.character, end.line, end.character),
    });
  }
}
