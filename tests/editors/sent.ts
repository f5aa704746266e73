// What the server may send, by method: a response's result, or the parameters of anything else.
import type * as lsp from 'vscode-languageserver-protocol';

type Basis = 'stated' | 'derived' | 'guessed';
type ReaderMode = 'off' | 'auto' | 'full';

interface Place {
  file: string;
  uri?: string;
  start: number;
  end: number;
  line: number;
  column: number;
  range: lsp.Range;
}

interface Step extends Place {
  text: string;
  message: string;
}

type Milestone = { when: string; seconds: number; guessed: boolean } | null;

interface Timeline {
  schema: 1;
  id: string;
  version: number;
  resultId?: string;
  date: { value: string | null; source: string };
  reader: ReaderMode;
  files: { id: string; name: string }[];
  people: {
    id: string;
    name: string;
    aliases: string[];
    born: Milestone;
    died: Milestone;
    main: boolean;
  }[];
  conflicts: (Step & { code: string; severity: string; events: string[]; chain: Step[] })[];
  events: (Place & {
    id: string;
    told: number;
    text: string;
    label: string;
    before: string;
    after: string;
    when: string;
    reference: string;
    anchor: 'at' | 'before' | 'after' | 'none';
    basis: Basis;
    guessed: boolean;
    placed: {
      value: string | null;
      earliest: string | null;
      latest: string | null;
      day: number | null;
      basis: Basis;
    } | null;
    seconds: number | null;
    conflicts: string[];
    timed: Basis | null;
    listed: boolean;
    repeats: string | null;
    people: string[];
    ages: { person: string; least: number; most: number }[];
  })[];
}

type Run = [number, number];
type IdShifts = { from: number; by: number }[];

interface TimelineUpdate extends Omit<Timeline, 'events' | 'people'> {
  changes: {
    previousResultId: string;
    ids: { e: IdShifts; r: IdShifts; n: IdShifts };
    moves: Record<'from' | 'told' | 'start' | 'line' | 'column' | 'character', number>[];
    events: (Run | Timeline['events'][number])[];
    people: (Run | Timeline['people'][number])[];
  };
}

export interface Sent {
  error?: { code: number; message: string };
  initialize?: lsp.InitializeResult;
  shutdown?: null;
  '$/progress'?: {
    token: lsp.ProgressToken;
    value: lsp.WorkDoneProgressBegin | lsp.WorkDoneProgressReport | lsp.WorkDoneProgressEnd;
  };
  'client/registerCapability'?: lsp.RegistrationParams;
  'codeAction/resolve'?: lsp.CodeAction;
  'textDocument/codeAction'?: (lsp.CodeAction | lsp.Command)[];
  'textDocument/definition'?: lsp.Location[] | lsp.LocationLink[] | null;
  'textDocument/diagnostic'?: lsp.DocumentDiagnosticReport;
  'textDocument/documentHighlight'?: lsp.DocumentHighlight[] | null;
  'textDocument/documentSymbol'?: lsp.DocumentSymbol[] | lsp.SymbolInformation[];
  'textDocument/hover'?: lsp.Hover | null;
  'textDocument/inlayHint'?: lsp.InlayHint[];
  'textDocument/publishDiagnostics'?: lsp.PublishDiagnosticsParams;
  'textDocument/references'?: lsp.Location[] | null;
  'textDocument/semanticTokens/full'?: lsp.SemanticTokens;
  'textDocument/semanticTokens/range'?: lsp.SemanticTokens;
  'thence/settled'?: null;
  'thence/status'?: {
    uri: string;
    version: number;
    date: { value: string; source: string; text: string; origin: string } | null;
    reader: { mode: ReaderMode; installed: boolean };
    work: { name: string; files: number } | null;
  };
  'thence/timeline'?: Timeline | TimelineUpdate | { html: string } | { csv: string } | { markdown: string };
  'window/logMessage'?: lsp.LogMessageParams;
  'window/showMessage'?: lsp.ShowMessageParams;
  'window/workDoneProgress/create'?: lsp.WorkDoneProgressCreateParams;
  'workspace/applyEdit'?: lsp.ApplyWorkspaceEditParams;
  'workspace/configuration'?: lsp.ConfigurationParams;
  'workspace/diagnostic/refresh'?: null;
  'workspace/executeCommand'?: null;
  'workspace/inlayHint/refresh'?: null;
  'workspace/semanticTokens/refresh'?: null;
  'workspace/symbol'?: lsp.SymbolInformation[];
}
