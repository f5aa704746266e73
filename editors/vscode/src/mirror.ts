// In a browser the server sees only copies of the workspace's files. A workspace may be a large
// repository far away, so this copies no more than the server needs: each open document, the
// thence.toml above it and, if that has works or a baseline, the prose beneath it.
import * as vscode from 'vscode';

import type { FileCopy } from '../../../server/web/worker_messages';

const SETTINGS = 'thence.toml';
// The formats of docs/formats.md, and baselines.
const READABLE =
  /\.(te?xt|md|markdown|mdown|mkd|[qr]md|mdx|x?html?|tex|latex|ltx|re?st|adoc|asciidoc|org|typ|wiki(text)?|mediawiki|eml|docx|json)$/i;
const NAMES_OTHER_FILES = /^[^#\n]*\b(works|baseline)\b/m;

const parentOf = (uri: vscode.Uri): vscode.Uri => vscode.Uri.joinPath(uri, '..');
const isBeneath = (path: string, folder: string): boolean =>
  `${path}/`.startsWith(folder.replace(/\/?$/, '/'));

async function read(uri: vscode.Uri): Promise<FileCopy> {
  try {
    const [bytes, { mtime }] = await Promise.all([
      vscode.workspace.fs.readFile(uri),
      vscode.workspace.fs.stat(uri),
    ]);
    return { path: uri.path, bytes, modified: mtime };
  } catch {
    return { path: uri.path };
  }
}

async function filesBeneath(folder: vscode.Uri, deep: boolean): Promise<vscode.Uri[]> {
  const entries = await vscode.workspace.fs.readDirectory(folder);
  const found = entries.map(async ([name, type]) => {
    const uri = vscode.Uri.joinPath(folder, name);
    if (type & vscode.FileType.File) return READABLE.test(name) ? [uri] : [];
    const isOwn = !name.startsWith('.') && name !== 'node_modules';
    return deep && isOwn && type === vscode.FileType.Directory ? filesBeneath(uri, true) : [];
  });
  return (await Promise.all(found)).flat();
}

export class FileMirror implements vscode.Disposable {
  /** The server takes only `file:` URIs for files, so each is given as one, with the same path. */
  readonly converters = {
    code2Protocol: (uri: vscode.Uri): string => {
      if (uri.scheme === 'untitled') return uri.toString();
      this.origins.set(uri.path, uri);
      return vscode.Uri.from({ scheme: 'file', path: uri.path }).toString();
    },
    protocol2Code: (id: string): vscode.Uri => {
      const uri = vscode.Uri.parse(id);
      return uri.scheme === 'file' ? this.originOf(uri.path) : uri;
    },
  };

  private readonly origins = new Map<string, vscode.Uri>();
  private readonly copied = new Set<string>();
  private readonly wholeFolders = new Set<string>();
  private readonly listeners: vscode.Disposable[];

  constructor(private readonly send: (files: FileCopy[]) => void) {
    const watcher = vscode.workspace.createFileSystemWatcher('**/*');
    const changed = (uri: vscode.Uri): void => void this.changed(uri);
    this.listeners = [
      watcher,
      watcher.onDidCreate(changed),
      watcher.onDidChange(changed),
      watcher.onDidDelete(changed),
      vscode.workspace.onDidOpenTextDocument(({ uri }) => void this.follow(uri)),
    ];
  }

  dispose(): void {
    vscode.Disposable.from(...this.listeners).dispose();
  }

  /** Copies what the server needs for an open document. */
  async follow(uri: vscode.Uri): Promise<void> {
    const root = vscode.workspace.getWorkspaceFolder(uri)?.uri;
    if (root?.scheme !== uri.scheme || !READABLE.test(uri.path)) return;
    const files = [uri];
    for (let folder = uri; folder.path.length > root.path.length;) {
      folder = parentOf(folder);
      files.push(vscode.Uri.joinPath(folder, SETTINGS));
    }
    await this.copy(files);
  }

  async copyFolderOf(uri: vscode.Uri): Promise<void> {
    await this.follow(uri);
    await this.copy(await filesBeneath(parentOf(uri), false));
  }

  /** Puts a file that the server has written into the workspace. */
  async save({ path, bytes }: FileCopy): Promise<void> {
    const uri = this.originOf(path);
    try {
      if (bytes) await vscode.workspace.fs.writeFile(uri, bytes);
    } catch (error) {
      void vscode.window.showErrorMessage(`${path} was not saved. ${(error as Error).message}`);
    }
    await this.copy([uri]);
  }

  private originOf(path: string): vscode.Uri {
    const folder = vscode.workspace.workspaceFolders?.find(({ uri }) => isBeneath(path, uri.path));
    return this.origins.get(path) ?? folder?.uri.with({ path }) ?? vscode.Uri.file(path);
  }

  // A folder that is made, renamed or deleted is reported without its files.
  private async changed(uri: vscode.Uri): Promise<void> {
    const files = [...this.copied]
      .filter((path) => isBeneath(path, uri.path))
      .map((path) => uri.with({ path }));
    if (uri.path.endsWith(`/${SETTINGS}`)) files.push(uri);
    else if ([...this.wholeFolders].some((folder) => isBeneath(uri.path, folder))) {
      const isOwn = !/\/(\.|node_modules\b)/.test(
        `/${vscode.workspace.asRelativePath(uri, false)}`,
      );
      if (isOwn)
        files.push(
          ...(READABLE.test(uri.path) ? [uri] : await filesBeneath(uri, true).catch(() => [])),
        );
    }
    await this.copy(files);
  }

  private async copy(uris: vscode.Uri[]): Promise<void> {
    const files = await Promise.all(uris.map(read));
    for (const { path, bytes } of [...files]) {
      if (
        !path.endsWith(`/${SETTINGS}`) ||
        !NAMES_OTHER_FILES.test(new TextDecoder().decode(bytes))
      )
        continue;
      const folder = parentOf(this.originOf(path));
      if (this.wholeFolders.has(folder.path)) continue;
      this.wholeFolders.add(folder.path);
      files.push(...(await Promise.all((await filesBeneath(folder, true)).map(read))));
    }
    const changes = files.filter(({ path, bytes }) =>
      bytes ? this.copied.add(path) : this.copied.delete(path),
    );
    if (changes.length > 0) this.send(changes);
  }
}
