// Starts and stops the language server, and carries the messages that LSP lacks.
import * as vscode from 'vscode';
import {
  type ConfigurationItem,
  LanguageClient,
  type Range,
  State,
  type StaticFeature,
} from 'vscode-languageclient/node';

import manifest from '../package.json';
import { findProgram } from './program';

export interface Status {
  uri: string;
  date: { value: string; source: string; text: string; origin: string } | null;
  work?: { name: string; files: number } | null;
  /** An older server sends none. */
  reader?: { mode: string; installed: boolean };
}

export interface Timeline {
  id: string;
  events: { range: Range }[];
  /** An older server sends none. */
  files?: { id: string }[];
}

const LANGUAGES = manifest.activationEvents.flatMap((event) => event.split('onLanguage:').slice(1));
const SETTINGS = Object.keys(manifest.contributes.configuration.properties).map((key) =>
  key.replace('thence.', ''),
);

const statusFeature: StaticFeature = {
  fillClientCapabilities: (capabilities) => (capabilities.experimental = { thenceStatus: true }),
  initialize: () => undefined,
  getState: () => ({ kind: 'static' }),
  clear: () => undefined,
};

// Only what the user has set: a default would override thence.toml.
function chosenSettings({ scopeUri }: ConfigurationItem): Record<string, unknown> {
  const scope = scopeUri ? vscode.Uri.parse(scopeUri) : null;
  const settings = vscode.workspace.getConfiguration('thence', scope);
  const chosen: Record<string, unknown> = {};
  for (const key of SETTINGS) {
    const layers = settings.inspect(key);
    const value = layers?.workspaceFolderValue ?? layers?.workspaceValue ?? layers?.globalValue;
    if (value !== undefined && key !== 'trace.server') chosen[key] = settings.get(key);
  }
  return chosen;
}

export class Server implements vscode.Disposable {
  readonly log = vscode.window.createOutputChannel('thence');
  private readonly statusEmitter = new vscode.EventEmitter<Status>();
  private readonly stopEmitter = new vscode.EventEmitter<void>();
  /** Fires each time that a document has been analysed. */
  readonly onStatus = this.statusEmitter.event;
  readonly onStop = this.stopEmitter.event;

  private client: LanguageClient | undefined;
  private restarting = Promise.resolve();

  constructor(private readonly extensionFolder: string) {}

  restart(): Promise<void> {
    this.restarting = this.restarting
      .then(() => this.stop())
      .then(() => this.start())
      .catch((error: unknown) => void this.complain(error));
    return this.restarting;
  }

  async stop(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    if (client?.isRunning()) await client.dispose();
  }

  timeline(uri: vscode.Uri): Promise<Timeline> {
    return this.ask('thence/timeline', { textDocument: { uri: uri.toString() } });
  }

  async timelineAs(uri: vscode.Uri, format: string, events?: string[]): Promise<string> {
    const params = { textDocument: { uri: uri.toString() }, format, events };
    const text = (await this.ask<Record<string, string>>('thence/timeline', params))[format];
    if (text === undefined) throw new Error(`This version of the server cannot write ${format}.`);
    return text;
  }

  // Not through VS Code's command, on whose failure the client shows a notice of its own.
  setDate(uri: vscode.Uri, date: string): Promise<null> {
    const command = { command: 'thence.setDate', arguments: [uri.toString(), date] };
    return this.ask('workspace/executeCommand', command);
  }

  treatFolderAsWork(uri: vscode.Uri): Promise<null> {
    const command = { command: 'thence.treatFolderAsWork', arguments: [uri.toString()] };
    return this.ask('workspace/executeCommand', command);
  }

  dispose(): void {
    for (const part of [this.log, this.statusEmitter, this.stopEmitter]) part.dispose();
  }

  private async ask<Answer>(method: string, params: object): Promise<Answer> {
    if (!this.client) throw new Error('The thence server is not running.');
    return this.client.sendRequest<Answer>(method, params);
  }

  private async start(): Promise<void> {
    const program = findProgram(this.extensionFolder);
    this.log.appendLine(`Starting ${program.command}`);
    const client = new LanguageClient('thence', 'thence', program, {
      documentSelector: LANGUAGES.flatMap((language) => [
        { language, scheme: 'file' },
        { language, scheme: 'untitled' },
      ]),
      outputChannel: this.log,
      middleware: { workspace: { configuration: ({ items }) => items.map(chosenSettings) } },
    });
    client.registerFeature(statusFeature);
    client.onNotification('thence/status', (status: Status) => this.statusEmitter.fire(status));
    client.onDidChangeState(({ newState }) => {
      if (newState === State.Stopped) this.stopEmitter.fire();
    });
    this.client = client;
    await client.start();
  }

  private async complain(error: unknown): Promise<void> {
    const message = error instanceof Error ? error.message : String(error);
    this.log.appendLine(message);
    const choice = await vscode.window.showErrorMessage(message, 'Open Settings', 'Show Log');
    if (choice === 'Show Log') this.log.show();
    if (choice === 'Open Settings') {
      await vscode.commands.executeCommand('workbench.action.openSettings', 'thence.path');
    }
  }
}
