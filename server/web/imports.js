// The host functions that the C++ calls, as a library for Emscripten's linker. module.d.ts
// describes each.
/* global addToLibrary, LibraryManager, HEAPU8, HEAPU32, Module, UTF8ToString, _aligned_alloc */
addToLibrary({
  host_serve: () => Module.host.serve(),
  host_send: (body, size) => Module.host.send(HEAPU8.slice(body, body + size)),
  host_set_timer: (id, milliseconds) => Module.host.setTimer(id, milliseconds),
  host_watch_process: (id) => Module.host.watchProcess?.(id),
  host_close: (exitStatus) => Module.host.close(exitStatus),
  host_read_beside__deps: ['aligned_alloc', '$UTF8ToString'],
  host_read_beside: (name, size) => {
    const bytes = Module.host.readBeside?.(UTF8ToString(name));
    const start = bytes ? _aligned_alloc(64, Math.ceil(bytes.length / 64) * 64) : 0;
    if (start === 0) return 0;
    HEAPU8.set(bytes, start);
    HEAPU32[size >> 2] = bytes.length;
    return start;
  },

  // Emscripten's library for Node's files would refuse to start elsewhere. One module serves both:
  // it uses the host's files where it is given them, and otherwise files in memory.
  $NODERAWFS__postset: `if (Module['fs']) {
    fs = Module['fs'];
    ${LibraryManager.library.$NODERAWFS__postset}
  }`,
});
