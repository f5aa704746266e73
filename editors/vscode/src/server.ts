// Starts and stops the language server, and sends and receives thence's own messages.
import * as vscode from 'vscode';
import {
  type BaseLanguageClient,
  type LanguageClientOptions,
  State,
  type StaticFeature,
} from 'vscode-languageclient';

import manifest from '../package.json';

export interface Status {
  uri: string;
  date: { value: string; source: string; text: string; origin: string } | null;
  work?: { name: string; files: number } | null;
  /** An older server sends none. */
  reader?: { mode: string; installed: boolean };
}

export interface Timeline {
  id: string;
  /** An older server sends neither of these. */
  resultId?: string;
  files?: { id: string }[];
}

/** How the server is run: as a process on the desktop, or as a worker in a browser. */
export interface Launcher {
  createClient(
    options: LanguageClientOptions,
    log: vscode.OutputChannel,
  ): Promise<BaseLanguageClient>;
  /** Lets a server that cannot see the workspace see this file's folder. */
  shareFolderOf?(uri: vscode.Uri): Promise<void>;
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
function chosenSettings(scope: vscode.Uri | null): Record<string, unknown> {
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

  private client: BaseLanguageClient | undefined;
  private restarting = Promise.resolve();

  constructor(private readonly launcher: Launcher) {}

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

  /** The editor's URI for one of the server's. */
  uriOf(id: string): vscode.Uri {
    return this.client?.protocol2CodeConverter.asUri(id) ?? vscode.Uri.parse(id);
  }

  /** Only its changes, if the server still has the previous result. */
  timeline(uri: vscode.Uri, previousResultId: string): Promise<Timeline> {
    return this.ask('thence/timeline', { textDocument: { uri: this.idOf(uri) }, previousResultId });
  }

  async timelineAs(uri: vscode.Uri, format: string, events?: string[]): Promise<string> {
    const params = { textDocument: { uri: this.idOf(uri) }, format, events };
    const text = (await this.ask<Record<string, string>>('thence/timeline', params))[format];
    if (text === undefined) throw new Error(`This version of the server cannot write ${format}.`);
    return text;
  }

  // Sent as a request. If VS Code's command were used, the client would show its own notice on
  // failure.
  setDate(uri: vscode.Uri, date: string): Promise<null> {
    const command = { command: 'thence.setDate', arguments: [this.idOf(uri), date] };
    return this.ask('workspace/executeCommand', command);
  }

  async treatFolderAsWork(uri: vscode.Uri): Promise<null> {
    await this.launcher.shareFolderOf?.(uri);
    const command = { command: 'thence.treatFolderAsWork', arguments: [this.idOf(uri)] };
    return this.ask('workspace/executeCommand', command);
  }

  dispose(): void {
    for (const part of [this.log, this.statusEmitter, this.stopEmitter]) part.dispose();
  }

  private idOf(uri: vscode.Uri): string | undefined {
    return this.client?.code2ProtocolConverter.asUri(uri);
  }

  private async ask<Answer>(method: string, params: object): Promise<Answer> {
    if (!this.client) throw new Error('The thence server is not running.');
    return this.client.sendRequest<Answer>(method, params);
  }

  private async start(): Promise<void> {
    const folders = vscode.workspace.workspaceFolders ?? [];
    const schemes = [...new Set(['file', 'untitled', ...folders.map(({ uri }) => uri.scheme)])];
    const options: LanguageClientOptions = {
      documentSelector: LANGUAGES.flatMap((language) =>
        schemes.map((scheme) => ({ language, scheme })),
      ),
      outputChannel: this.log,
      middleware: {
        workspace: {
          configuration: ({ items }) =>
            items.map(({ scopeUri }) => chosenSettings(scopeUri ? this.uriOf(scopeUri) : null)),
        },
      },
    };
    const client = await this.launcher.createClient(options, this.log);
    client.registerFeature(statusFeature);
    client.onNotification('thence/status', (status: Status) =>
      this.statusEmitter.fire({ ...status, uri: this.uriOf(status.uri).toString() }),
    );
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
