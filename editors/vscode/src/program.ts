// Finds the thence program: the user's own, or else the extension's native one for this machine, or
// else the extension's WebAssembly one.
import { execFile } from 'node:child_process';
import * as fs from 'node:fs';
import * as os from 'node:os';
import * as path from 'node:path';
import { promisify } from 'node:util';

import * as vscode from 'vscode';

export interface Program {
  command: string;
  /** What comes before the program's own arguments. */
  args: string[];
  env?: NodeJS.ProcessEnv;
}

const SUFFIX = process.platform === 'win32' ? '.exe' : '';

/** Returns its output. If it fails, the error is what it said. */
export async function runProgram(
  { command, args, env }: Program,
  ...own: string[]
): Promise<string> {
  try {
    return (await promisify(execFile)(command, [...args, ...own], { env })).stdout;
  } catch (error) {
    const { stderr, message } = error as Error & { stderr?: string };
    throw new Error(stderr?.trim() || message, { cause: error });
  }
}

function isProgram(file: string): boolean {
  try {
    fs.accessSync(file, fs.constants.X_OK);
    return fs.statSync(file).isFile();
  } catch {
    return false;
  }
}

// A relative folder of PATH would let the workspace supply the program.
function onPath(name: string): string[] {
  return (process.env.PATH ?? '')
    .split(path.delimiter)
    .filter((folder) => path.isAbsolute(folder))
    .map((folder) => path.join(folder, name));
}

function fromWorkspace(setting: string): string {
  const workspace = vscode.workspace.isTrusted ? vscode.workspace.workspaceFolders?.[0] : undefined;
  return path.resolve(
    workspace?.uri.fsPath ?? os.homedir(),
    setting.replace(/^~(?=[\\/])/, os.homedir()),
  );
}

function locate(setting: string): Program | undefined {
  const files = path.basename(setting) === setting ? onPath(setting) : [fromWorkspace(setting)];
  const command = files.flatMap((file) => [file + SUFFIX, file]).find(isProgram);
  return command === undefined ? undefined : { command, args: [] };
}

async function carried(folder: string, log: vscode.OutputChannel): Promise<Program | undefined> {
  const command = path.join(folder, `${process.platform}-${process.arch}`, `thence${SUFFIX}`);
  const native = { command, args: [] };
  try {
    // The machine may have another C library, or forbid programs that are not signed.
    if (fs.existsSync(command) && (await runProgram(native, '--version'))) return native;
  } catch (error) {
    log.appendLine(`${command} does not run here. ${(error as Error).message}`);
  }
  const script = path.join(folder, 'wasm', 'thence-cli.mjs');
  if (!fs.existsSync(script)) return undefined;
  return {
    command: process.execPath,
    args: [script],
    env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' },
  };
}

/** Throws an error for the user to read if there is none. */
export async function findProgram(
  extensionFolder: string,
  log: vscode.OutputChannel,
): Promise<Program> {
  // The manifest restricts this setting, so VS Code ignores an untrusted workspace's value.
  const setting = vscode.workspace.getConfiguration('thence').get<string>('path')?.trim();
  const program = setting
    ? locate(setting)
    : ((await carried(path.join(extensionFolder, 'server'), log)) ?? locate('thence'));
  if (program) return program;
  throw new Error(
    setting
      ? `There is no program at "${setting}". Correct the setting thence.path, or clear it.`
      : 'The thence program is not on PATH. Install it, or give its place in the setting thence.path.',
  );
}
