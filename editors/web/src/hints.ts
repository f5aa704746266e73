// Shows the value of a relative time or a "then" after it.
import { StateEffect, StateField } from '@codemirror/state';
import { Decoration, type DecorationSet, EditorView, WidgetType } from '@codemirror/view';
import type { InlayHint } from 'vscode-languageserver-protocol';

import { ask, pluginOf } from './document';

class Hint extends WidgetType {
  constructor(readonly label: string) {
    super();
  }

  eq(other: Hint): boolean {
    return other.label === this.label;
  }

  toDOM(): HTMLElement {
    return Object.assign(document.createElement('span'), {
      className: 'hint',
      textContent: this.label,
    });
  }
}

const setHints = StateEffect.define<DecorationSet>();

export const hints = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (old, { effects, changes }) =>
    effects.find((effect) => effect.is(setHints))?.value ?? old.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

export async function refreshHints(view: EditorView): Promise<void> {
  const plugin = pluginOf(view);
  const range = {
    start: plugin.toPosition(view.viewport.from),
    end: plugin.toPosition(view.viewport.to),
  };
  const found = await ask<InlayHint[] | null>(view, 'textDocument/inlayHint', { range });
  if (!found) return;
  const widgets = found.map(({ label, position }) =>
    Decoration.widget({ widget: new Hint(label as string), side: 1 }).range(
      plugin.fromPosition(position),
    ),
  );
  view.dispatch({ effects: setHints.of(Decoration.set(widgets, true)) });
}
