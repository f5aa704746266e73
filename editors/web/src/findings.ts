// Underlines the findings in the text, and lists them with their related locations and fixes.
import { setDiagnostics } from '@codemirror/lint';
import type { Text } from '@codemirror/state';
import type { EditorView } from '@codemirror/view';
import type { CodeAction, Diagnostic, Range } from 'vscode-languageserver-protocol';

import { ask, offsetsOf, pluginOf, reveal } from './document';

const SEVERITIES = ['error', 'warning', 'info', 'hint'] as const;
// Each one that is listed costs a request for its fixes, after every edit.
const MOST_LISTED = 100;

const severityOf = ({ severity = 1 }: Diagnostic): (typeof SEVERITIES)[number] =>
  SEVERITIES[severity - 1];

function element(tag: string, className: string, ...children: (Node | string)[]): HTMLElement {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

export class Findings {
  /** The text that the list is about. */
  private listed: Text | undefined;

  constructor(
    private readonly view: EditorView,
    private readonly list: HTMLElement,
    private readonly tab: HTMLElement,
  ) {}

  /** Says something in place of the list. */
  say(message: string, className = ''): void {
    this.list.replaceChildren(element('p', className, message));
    this.tab.textContent = 'Findings';
  }

  async show(findings: Diagnostic[]): Promise<void> {
    const { view } = this;
    const { doc } = view.state;
    const marks = findings.map((finding) => ({
      ...offsetsOf(view, finding.range),
      severity: severityOf(finding),
      message: finding.message,
      source: String(finding.code),
    }));
    view.dispatch(setDiagnostics(view.state, marks));
    const cards = await Promise.all(
      findings.slice(0, MOST_LISTED).map((finding) => this.card(finding)),
    );
    if (view.state.doc !== doc) return;
    this.listed = doc;
    if (findings.length === 0)
      return this.say(doc.length > 0 ? 'No findings.' : 'Type or paste some English prose.');
    this.list.replaceChildren(...cards.filter((card) => card !== undefined));
    const unlisted = findings.length - cards.length;
    if (unlisted > 0)
      this.list.append(element('p', '', `The text has ${unlisted} more, which are underlined.`));
    this.tab.textContent = `Findings (${findings.length})`;
  }

  /** Undefined if the text has changed meanwhile. */
  private async card(finding: Diagnostic): Promise<HTMLElement | undefined> {
    const { range, message, relatedInformation = [] } = finding;
    const context = { diagnostics: [finding], only: ['quickfix'] };
    const actions = await ask<CodeAction[]>(this.view, 'textDocument/codeAction', {
      range,
      context,
    });
    if (!actions) return undefined;
    const own = actions.filter(({ diagnostics }) =>
      diagnostics?.some((each) => each.message === message),
    );
    const places = relatedInformation.map(({ message, location }) => {
      const { from, to } = offsetsOf(this.view, location.range);
      return this.place(
        'place',
        `“${this.view.state.sliceDoc(from, to)}”: ${message}`,
        location.range,
      );
    });
    return element(
      'article',
      severityOf(finding),
      this.place('place message', message, range),
      ...places,
      element('div', 'fixes', ...own.map((action) => this.fix(action))),
    );
  }

  private button(className: string, label: string, act: () => void): HTMLElement {
    const button = element('button', className, label);
    // Ignore clicks after an edit, because this list's positions are stale.
    button.onclick = () => this.view.state.doc === this.listed && act();
    return button;
  }

  private place(className: string, label: string, range: Range): HTMLElement {
    return this.button(className, label, () => {
      reveal(this.view, offsetsOf(this.view, range));
      this.view.focus();
    });
  }

  private fix({ title, edit }: CodeAction): HTMLElement {
    return this.button('', title, () => {
      const edits = edit?.changes?.[pluginOf(this.view).uri] ?? [];
      const changes = edits.map(({ range, newText }) => ({
        ...offsetsOf(this.view, range),
        insert: newText,
      }));
      this.view.dispatch({ changes, selection: { anchor: changes[0].from }, scrollIntoView: true });
    });
  }
}
