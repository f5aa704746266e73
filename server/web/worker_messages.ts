// What a page and the server's web worker send each other, besides LSP's own messages.

/** A copy of a file for the server to see. Without `bytes`, the file is gone. */
export interface FileCopy {
  path: string;
  bytes?: Uint8Array;
  /** In milliseconds since 1970. */
  modified?: number;
}

/** The first message gives the module. Later ones give files that are new or have changed. */
export type WorkerInput = { wasm: ArrayBuffer | Uint8Array } | { files: FileCopy[] };

/** A notification that the server has written a file. Its parameters are a `FileCopy`. */
export const FILE_SAVED = 'thence/fileSaved';
