// Finds the thence program.
import * as fs from 'node:fs';
import * as os from 'node:os';
import * as path from 'node:path';
import * as vscode from 'vscode';
import type { Executable } from 'vscode-languageclient/node';

function isProgram(file: string): boolean {
  try {
    fs.accessSync(file, fs.constants.X_OK);
    return fs.statSync(file).isFile();
  } catch {
    return false;
  }
}

// A relative folder of PATH would let the workspace supply the program.
function onPath(name: string): string | undefined {
  return (process.env.PATH ?? '')
    .split(path.delimiter)
    .filter((folder) => path.isAbsolute(folder))
    .map((folder) => path.join(folder, name))
    .find(isProgram);
}

function locate(setting: string): string | undefined {
  if (!setting.includes(path.sep)) return onPath(setting);
  const workspace = vscode.workspace.isTrusted ? vscode.workspace.workspaceFolders?.[0] : undefined;
  const file = path.resolve(
    workspace?.uri.fsPath ?? os.homedir(),
    setting.replace(/^~(?=\/)/, os.homedir()),
  );
  return isProgram(file) ? file : undefined;
}

/** Throws an error for the user to read if there is none. */
export function findProgram(extensionFolder: string): Executable {
  // The manifest restricts this setting, so VS Code ignores an untrusted workspace's value.
  const setting = vscode.workspace.getConfiguration('thence').get<string>('path')?.trim();
  const bundled = path.join(extensionFolder, 'server', 'thence');
  if (!setting && isProgram(bundled)) {
    const env = { ...process.env, LD_LIBRARY_PATH: path.dirname(bundled) };
    return { command: bundled, args: ['lsp'], options: { env } };
  }
  const command = locate(setting || 'thence');
  if (command) return { command, args: ['lsp'] };
  throw new Error(
    setting
      ? `There is no program at "${setting}". Correct the setting thence.path, or clear it.`
      : 'The thence program is not on PATH. Install it, or give its place in the setting thence.path.',
  );
}
