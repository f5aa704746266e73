// The module that Emscripten makes of the program. editors/web/bundle tells the bundler where it is.
declare module 'thence-module' {
  /** What the program asks of JavaScript. */
  export interface Host {
    /** The language server has started, and waits for input. */
    serve(): void;
    /** One message for the client, without its header. */
    send(body: Uint8Array): void;
    /** `_thence_timer` is to be called with this id. */
    setTimer(id: number, milliseconds: number): void;
    /** `_thence_client_gone` is to be called if this process ends. */
    watchProcess?(id: number): void;
    /** The language server has ended. */
    close(exitStatus: number): void;
    /** A file that is left out of the module for its size. */
    readBeside?(name: string): Uint8Array | undefined;
  }

  export interface Stream {
    nfd: number;
    path: string;
    seekable: boolean;
    tty?: { ops: { ioctl_tiocgwinsz(): [rows: number, columns: number] } };
  }

  export interface FileSystem {
    streams: (Stream | null)[];
    isChrdev: (mode: number) => boolean;
    cwd: () => string;
    open: (path: string, flags: number, mode: number) => Stream;
    rename: (from: string, to: string) => void;
    mkdirTree(path: string): void;
    readFile(path: string): Uint8Array;
    writeFile(path: string, bytes: Uint8Array): void;
    utime(path: string, accessed: number, modified: number): void;
    unlink(path: string): void;
  }

  export interface Module {
    FS: FileSystem;
    ENV: Record<string, string | undefined>;
    HEAPU8: Uint8Array;
    callMain(args: string[]): number;
    _malloc(size: number): number;
    _free(start: number): void;
    /** More of the client's bytes, however they are split. */
    _thence_receive(start: number, size: number): void;
    _thence_client_gone(): void;
    _thence_timer(id: number): void;
  }

  export interface Options {
    host: Host;
    wasmBinary: ArrayBuffer | Uint8Array;
    /** Node's `fs`. Without it, files are kept in memory. */
    fs?: object;
    locateFile?: (name: string) => string;
    preRun?: ((module: Module) => void)[];
  }

  export default function createModule(options: Options): Promise<Module>;
}
