// Hands the client's bytes to the server.
import type { Module } from 'thence-module';

export function receive(module: Module, bytes: Uint8Array): void {
  const start = module._malloc(bytes.length);
  if (start === 0) throw new Error('There is not enough memory to go on.');
  module.HEAPU8.set(bytes, start);
  module._thence_receive(start, bytes.length);
  module._free(start);
}
