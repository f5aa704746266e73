// The module knows only POSIX paths. On Windows it sees C:\Books as /c:/Books, which is also the
// path of that folder's URI, so the language server needs no other translation.
import { closeSync, openSync } from 'node:fs';
import { devNull } from 'node:os';
import { win32 } from 'node:path';

import type { FileSystem } from 'thence-module';

export function toModulePath(path: string): string {
  return path
    .replaceAll('\\', '/')
    .replace(/^([a-z]):/i, (_, drive: string) => `/${drive.toLowerCase()}:`);
}

/** The module keeps a path that starts with two slashes, so a network share needs no change. */
export function toHostPath(path: string): string {
  return path.replace(/^\/([a-z]:)(\/|$)/i, '$1/');
}

/** An argument that is a path, or an option with one after "=". Others are left as they are. */
export function toModuleArgument(argument: string): string {
  const [, option = '', value = ''] = /^(--[\w-]+=)?(.*)$/s.exec(argument) ?? [];
  return option + (win32.isAbsolute(value) || value.includes('\\') ? toModulePath(value) : value);
}

/** Node's `fs`, for the module's paths. */
export function withModulePaths<Files extends object>(fs: Files): Files {
  return new Proxy(fs, {
    get(target, name): unknown {
      const member: unknown = Reflect.get(target, name);
      if (typeof member !== 'function') return member;
      return (...args: unknown[]): unknown => {
        const result: unknown = member.apply(
          target,
          args.map((arg) => (typeof arg === 'string' ? toHostPath(arg) : arg)),
        );
        return name === 'readlinkSync' ? toModulePath(result as string) : result;
      };
    },
  });
}

export function adaptToWindows(files: FileSystem): void {
  files.cwd = () => toModulePath(process.cwd());
  // Windows cannot replace a file that is open, as the one that is being saved still is.
  const { rename } = files;
  files.rename = (from, to) => {
    for (const stream of files.streams) {
      if (stream?.path !== to) continue;
      closeSync(stream.nfd);
      stream.nfd = openSync(devNull, 'r');
    }
    rename(from, to);
  };
}
