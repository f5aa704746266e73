// Fetches the language server and runs it in a web worker.
import type { Transport } from '@codemirror/lsp-client';

import type { WorkerInput } from '../../../server/web/worker_messages';

export async function startServer(onFailure: (error: Error) => void): Promise<Transport> {
  if (location.protocol === 'file:') {
    throw new Error(
      'A browser runs it only from a web server. In its folder, try: python3 -m http.server',
    );
  }
  const worker = new Worker('thence-worker.js');
  worker.onerror = ({ message }) =>
    onFailure(new Error(message || 'thence-worker.js was not loaded.'));
  const response = await fetch('thence.wasm');
  if (!response.ok) throw new Error(`thence.wasm was not loaded: status ${response.status}.`);
  const wasm = await response.arrayBuffer();
  worker.postMessage({ wasm } satisfies WorkerInput, [wasm]);
  return {
    send: (message) => worker.postMessage(JSON.parse(message)),
    subscribe: (handler) => (worker.onmessage = ({ data }) => handler(JSON.stringify(data))),
    unsubscribe: () => (worker.onmessage = null),
  };
}
