// Only the reader needs its adapter, which would be a quarter of the download. So in WebAssembly it
// is a file beside the module, and is read when it is first used.
#include <stdexcept>

#include "models/models.h"
#include "web/host.h"

namespace thence {

const Weights& adapter_weights() {
  static const Weights weights([] {
    std::size_t size = 0;
    const std::byte* start = host_read_adapter(&size);
    if (start == nullptr) throw std::runtime_error("adapter.weights is not beside thence.wasm");
    return std::span(start, size);
  }());
  return weights;
}

}  // namespace thence
