// The page's entry: joins the editor and its panes to the language server.
import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { hoverTooltips, jumpToDefinitionKeymap, LSPClient } from '@codemirror/lsp-client';
import { EditorState } from '@codemirror/state';
import {
  drawSelection,
  EditorView,
  keymap,
  placeholder,
  tooltips,
  type ViewUpdate,
} from '@codemirror/view';
import type {
  Hover,
  MarkupContent,
  PublishDiagnosticsParams,
} from 'vscode-languageserver-protocol';

import { ask, pluginOf } from './document';
import { Findings } from './findings';
import { hints, refreshHints } from './hints';
import { startServer } from './server';
import { keep, recall, type Sample, SAMPLES } from './texts';
import { Timeline } from './timeline';

// The timeout of a request. A book may take this long on a phone.
const PATIENCE_MS = 300_000;
// After a paste of more characters than this, the list says "Reading…" until the findings come.
const LONG_PASTE = 5000;
const CAPABILITIES = {
  textDocument: {
    publishDiagnostics: { versionSupport: true, relatedInformation: true },
    codeAction: { codeActionLiteralSupport: { codeActionKind: { valueSet: ['quickfix'] } } },
  },
  experimental: { thenceStatus: true },
};

const byId = (id: string): HTMLElement => document.getElementById(id)!;
const chooser = byId('sample') as HTMLSelectElement;
const chosen = (): Sample => SAMPLES[chooser.selectedIndex];

const view = new EditorView({ parent: byId('editor') });
const findings = new Findings(view, byId('findings'), byId('findings-tab'));
const timeline = new Timeline(view, byId('timeline'));
const client = new LSPClient({
  timeout: PATIENCE_MS,
  extensions: [{ clientCapabilities: CAPABILITIES }],
  notificationHandlers: {
    'textDocument/publishDiagnostics': onFindings,
    'thence/status': onStatus,
  },
});

let failed = false;
const isRunning = (): boolean => client.connected && !failed;

function onFindings(
  _: LSPClient,
  { uri, version, diagnostics }: PublishDiagnosticsParams,
): boolean {
  const file = client.workspace.getFile(uri);
  if (!file || file.version !== version || file.doc !== view.state.doc) return true;
  void findings.show(diagnostics);
  void refreshHints(view);
  void timeline.update();
  return true;
}

function onStatus(
  _: LSPClient,
  { date }: { date: { text: string; origin: string } | null },
): boolean {
  byId('status').textContent = date ? `Dated ${date.text}, ${date.origin}` : 'Undated';
  return true;
}

function showTab(name: string): void {
  for (const each of ['findings', 'timeline']) {
    byId(each).hidden = each !== name;
    byId(`${each}-tab`).setAttribute('aria-selected', String(each === name));
  }
  if (isRunning()) void timeline.update();
}

function onFailure({ message }: Error): void {
  failed = true;
  byId('status').textContent = 'Stopped';
  findings.say(`thence cannot run. ${message}`, 'failure');
  showTab('findings');
}

/** Shows the hover for the cursor's position below the text, since a phone cannot hover. */
async function explain(): Promise<void> {
  const plugin = pluginOf(view);
  const position = plugin.toPosition(view.state.selection.main.from);
  const hover = await ask<Hover | null>(view, 'textDocument/hover', { position });
  if (hover === undefined) return;
  // The server escapes the document's words.
  byId('explanation').innerHTML = hover ? plugin.docToHTML(hover.contents as MarkupContent) : '';
}

function keepText(): void {
  const text = view.state.doc.toString();
  byId('reset').hidden = chosen().text === '' || text === chosen().text;
  window.onbeforeunload = keep(chosen().file, text) ? null : (leaving) => leaving.preventDefault();
}

function onUpdate({ changes, docChanged, selectionSet, viewportChanged }: ViewUpdate): void {
  if (docChanged) keepText();
  if (!isRunning()) return;
  if (changes.newLength - changes.length > LONG_PASTE) findings.say('Reading…');
  if (docChanged || selectionSet) void explain();
  if (viewportChanged && !docChanged) void refreshHints(view);
  if (selectionSet && view.hasFocus) timeline.followCursor();
}

function open(): void {
  const { file, text } = chosen();
  const extensions = [
    client.plugin(`untitled:${file}`, 'markdown'),
    hoverTooltips(),
    tooltips({ tooltipSpace: () => byId('writing').getBoundingClientRect() }),
    hints,
    history(),
    drawSelection(),
    placeholder('Type or paste here. Markdown is understood.'),
    keymap.of([...defaultKeymap, ...historyKeymap, ...jumpToDefinitionKeymap]),
    EditorView.lineWrapping,
    EditorView.darkTheme.of(matchMedia('(prefers-color-scheme: dark)').matches),
    EditorView.contentAttributes.of({ 'aria-label': 'Text to check' }),
    EditorView.updateListener.of(onUpdate),
  ];
  view.setState(EditorState.create({ doc: recall(file) ?? text, extensions }));
  keep('chosen', file);
  keepText();
  timeline.clear();
  byId('explanation').replaceChildren();
  if (isRunning()) findings.say('Reading…');
}

chooser.append(
  ...SAMPLES.map(({ title, file }) => new Option(title, file, false, file === recall('chosen'))),
);
chooser.onchange = open;
byId('reset').onclick = () =>
  view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: chosen().text } });
for (const name of ['findings', 'timeline']) byId(`${name}-tab`).onclick = () => showTab(name);
open();
findings.say('Loading thence, which is about 10 MB…');
startServer(onFailure).then((transport) => {
  client.connect(transport);
  // Whatever was typed meanwhile.
  client.sync();
}, onFailure);
