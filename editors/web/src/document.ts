// Sends requests about the editor's text to the server, and converts their positions.
import { LSPPlugin } from '@codemirror/lsp-client';
import { EditorView } from '@codemirror/view';
import type { Range } from 'vscode-languageserver-protocol';

export function pluginOf(view: EditorView): LSPPlugin {
  return LSPPlugin.get(view)!;
}

/** Undefined if the text changes before the answer comes, since its positions would be wrong. */
export async function ask<Answer>(
  view: EditorView,
  method: string,
  params: object = {},
): Promise<Answer | undefined> {
  const { client, uri } = pluginOf(view);
  const { doc } = view.state;
  client.sync();
  try {
    const answer = await client.request<object, Answer>(method, {
      textDocument: { uri },
      ...params,
    });
    return view.state.doc === doc ? answer : undefined;
  } catch (error) {
    if (view.state.doc === doc) throw error;
    return undefined;
  }
}

export function offsetsOf(view: EditorView, { start, end }: Range): { from: number; to: number } {
  const plugin = pluginOf(view);
  return { from: plugin.fromPosition(start), to: plugin.fromPosition(end) };
}

export function reveal(view: EditorView, { from, to }: { from: number; to: number }): void {
  const effects = EditorView.scrollIntoView(from, { yMargin: 60 });
  view.dispatch({ selection: { anchor: from, head: to }, effects });
}
