// The command line for Node, `thence lsp` among its commands. It gives the module the process's
// arguments, files and standard streams.
import fs from 'node:fs';
import tty from 'node:tty';

import createModule, { type Host, type Module } from 'thence-module';

import { receive } from './input';
import { adaptToWindows, toModuleArgument, toModulePath, withModulePaths } from './windows';

const IS_WINDOWS = process.platform === 'win32';
const PATH_VARIABLES = ['THENCE_READER', 'XDG_DATA_HOME', 'HOME'];
// The first two match platform/asio_connection.h.
const MOST_UNWRITTEN_BYTES = 32 << 20;
const PATIENCE_WITH_READER_MS = 2000;
const PROCESS_POLL_MS = 1000;

const beside = (name: string): URL => new URL(name, import.meta.url);

function isAlive(id: number): boolean {
  try {
    return process.kill(id, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

class NodeHost implements Host {
  module!: Module;
  serves = false;
  private closed = false;

  serve(): void {
    this.serves = true;
    const gone = (): void => this.module._thence_client_gone();
    process.stdin.on('data', (bytes: Buffer) => receive(this.module, bytes));
    process.stdin.on('end', gone).on('error', gone);
    process.stdout.on('drain', () => process.stdin.resume()).on('error', gone);
  }

  send(body: Uint8Array): void {
    if (this.closed) return;
    const header = Buffer.from(`Content-Length: ${body.length}\r\n\r\n`);
    process.stdout.write(Buffer.concat([header, body]));
    if (process.stdout.writableLength > MOST_UNWRITTEN_BYTES) process.stdin.pause();
  }

  setTimer(id: number, milliseconds: number): void {
    const fire = (): void => (this.closed ? undefined : this.module._thence_timer(id));
    if (milliseconds === 0) setImmediate(fire);
    else setTimeout(fire, milliseconds);
  }

  watchProcess(id: number): void {
    if (!isAlive(id)) return;
    setInterval(() => isAlive(id) || this.module._thence_client_gone(), PROCESS_POLL_MS);
  }

  close(exitStatus: number): void {
    this.closed = true;
    const exit = (): never => process.exit(exitStatus);
    process.stdout.write('', exit);
    setTimeout(exit, PATIENCE_WITH_READER_MS);
  }

  readBeside(name: string): Uint8Array | undefined {
    const file = beside(name);
    return fs.existsSync(file) ? fs.readFileSync(file) : undefined;
  }
}

function passEnvironment({ ENV }: Module): void {
  Object.assign(ENV, { HOME: undefined }, process.env);
  if (!IS_WINDOWS) return;
  ENV.XDG_DATA_HOME ??= process.env.LOCALAPPDATA;
  for (const name of PATH_VARIABLES) ENV[name] &&= toModulePath(ENV[name]);
}

/** Emscripten takes each standard stream for a terminal, and a pipe for a file that can seek. */
function describeFiles({ FS }: Module): void {
  const size = (): [number, number] => [process.stderr.rows, process.stderr.columns];
  FS.streams.forEach((stream, number) => {
    if (stream) stream.tty = tty.isatty(number) ? { ops: { ioctl_tiocgwinsz: size } } : undefined;
  });
  const open = FS.open;
  FS.open = (path, flags, mode) => {
    const stream = open(path, flags, mode);
    const status = fs.fstatSync(stream.nfd);
    stream.seekable = status.isFile() || status.isDirectory();
    return stream;
  };
  // Character devices are the only special files that Emscripten's folder listing knows, so every
  // special file is reported as one.
  const { S_IFMT, S_IFREG, S_IFDIR, S_IFLNK } = fs.constants;
  FS.isChrdev = (mode) => ![S_IFREG, S_IFDIR, S_IFLNK].includes(mode & S_IFMT);
}

const host = new NodeHost();
host.module = await createModule({
  host,
  wasmBinary: fs.readFileSync(beside('thence.wasm')),
  fs: IS_WINDOWS ? withModulePaths(fs) : fs,
  preRun: [passEnvironment],
});
describeFiles(host.module);
if (IS_WINDOWS) adaptToWindows(host.module.FS);
const args = process.argv.slice(2);
const exitStatus = host.module.callMain(IS_WINDOWS ? args.map(toModuleArgument) : args);
if (!host.serves) process.exit(exitStatus);
