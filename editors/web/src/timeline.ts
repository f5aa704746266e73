// The timeline. Its page comes from the server, and is driven by the messages that VS Code sends it.
import type { Text } from '@codemirror/state';
import type { EditorView } from '@codemirror/view';
import type { Range } from 'vscode-languageserver-protocol';

import { offsetsOf, pluginOf, reveal } from './document';

type Answer = { html?: string; resultId?: string };
type PageMessage = { type: 'ready' | 'shown' } | { type: 'reveal'; range: Range; focus: boolean };

const HOST = `<script>
  const acquireVsCodeApi = () => ({ postMessage: (it) => parent.postMessage(it, '*'), getState() {}, setState() {} });
</script>`;

export class Timeline {
  private frame: HTMLIFrameElement | undefined;
  /** The text that the page shows. */
  private drawn: Text | undefined;
  /** Of the last timeline that was sent to the page. */
  private resultId = '';
  private needsWhole = true;
  private updating = false;

  constructor(
    private readonly view: EditorView,
    private readonly panel: HTMLElement,
  ) {
    window.addEventListener('message', ({ source, data }: MessageEvent<PageMessage>) => {
      if (source !== this.frame?.contentWindow) return;
      if (data.type === 'ready') {
        this.needsWhole = true;
        void this.update();
      }
      if (data.type !== 'reveal' || view.state.doc !== this.drawn) return;
      reveal(view, offsetsOf(view, data.range));
      if (data.focus) view.focus();
    });
  }

  /** Forgets the page, with its search and filters, for another text. */
  clear(): void {
    this.frame?.remove();
    this.frame = this.drawn = undefined;
  }

  // One request at a time, so that typing in a book does not queue a timeline for each key.
  async update(): Promise<void> {
    if (this.updating) return;
    this.updating = true;
    try {
      while (!this.panel.hidden && (this.needsWhole || this.view.state.doc !== this.drawn))
        await this.draw();
    } finally {
      this.updating = false;
    }
  }

  followCursor(): void {
    const position = pluginOf(this.view).toPosition(this.view.state.selection.main.from);
    if (!this.panel.hidden)
      this.frame?.contentWindow?.postMessage({ type: 'cursor', position }, '*');
  }

  // An answer is passed on even if the text has changed since, because the next one builds on it.
  private async draw(): Promise<void> {
    const { client, uri } = pluginOf(this.view);
    const { frame } = this;
    const { doc } = this.view.state;
    if (this.needsWhole) this.resultId = '';
    this.needsWhole = false;
    const params = frame ? { previousResultId: this.resultId } : { format: 'html' };
    client.sync();
    const timeline = await client.request<object, Answer>('thence/timeline', {
      textDocument: { uri },
      ...params,
    });
    if (frame !== this.frame) return;
    this.drawn = doc;
    this.resultId = timeline.resultId ?? '';
    if (timeline.html === undefined)
      return frame?.contentWindow?.postMessage({ type: 'timeline', timeline }, '*');
    this.frame = document.createElement('iframe');
    this.frame.title = 'Timeline';
    this.frame.sandbox.add('allow-scripts');
    this.frame.srcdoc = timeline.html.replace('<body>', `<body>${HOST}`);
    this.panel.append(this.frame);
  }
}
