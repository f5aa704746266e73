// The command Export Timeline.
import * as vscode from 'vscode';

import type { Server } from './server';

const FORMATS = [
  { label: 'CSV', description: 'a table for a spreadsheet', format: 'csv', extension: 'csv' },
  { label: 'Markdown', description: 'a table for a document', format: 'markdown', extension: 'md' },
  { label: 'HTML', description: 'the page, which works offline', format: 'html', extension: 'html' },
];

/** Beside the document, or for an unsaved one in the workspace. */
function suggestedPlace(uri: vscode.Uri, extension: string): vscode.Uri | undefined {
  const stem = uri.path.slice(uri.path.lastIndexOf('/') + 1).replace(/(?<=.)\.[^.]*$/, '');
  const name = `${stem}-timeline.${extension}`;
  if (uri.scheme !== 'untitled') return vscode.Uri.joinPath(uri, '..', name);
  const folder = vscode.workspace.workspaceFolders?.[0]?.uri;
  return folder && vscode.Uri.joinPath(folder, name);
}

/** `events` are the ids of those to write. Without them, it writes those that have a time. */
export async function exportTimeline(
  server: Server,
  uri: vscode.Uri | undefined,
  events: string[] | undefined,
): Promise<void> {
  if (!uri) {
    void vscode.window.showInformationMessage('Open a document of prose to export its timeline.');
    return;
  }
  const title = events ? 'Export the Events Shown' : 'Export Timeline';
  const choice = await vscode.window.showQuickPick(FORMATS, { title });
  if (!choice) return;
  try {
    const text = await server.timelineAs(uri, choice.format, events);
    const target = await vscode.window.showSaveDialog({
      title,
      defaultUri: suggestedPlace(uri, choice.extension),
      filters: { [choice.label]: [choice.extension] },
    });
    if (!target) return;
    if (target.toString() === uri.toString()) throw new Error('That file is the document itself.');
    await vscode.workspace.fs.writeFile(target, new TextEncoder().encode(text));
    void vscode.window.showInformationMessage(`Wrote ${vscode.workspace.asRelativePath(target)}.`);
  } catch (error) {
    const cause = error instanceof Error ? error.message : String(error);
    void vscode.window.showErrorMessage(`The timeline was not exported. ${cause}`);
  }
}
