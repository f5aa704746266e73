// The reader's adapter and mail's East Asian charsets would be a third of the download, and no
// browser uses them. So in WebAssembly they are files beside the module.
#include <unicode/udata.h>

#include <stdexcept>

#include "models/models.h"
#include "web/host.h"

namespace thence {
namespace {

// Empty if there is none. Its memory is never freed.
std::span<const std::byte> side_file(const char* name) {
  std::size_t size = 0;
  const std::byte* start = host_read_beside(name, &size);
  return {start, size};
}

// ICU looks here before it looks in its own data.
[[gnu::constructor]] void add_charsets() {
  UErrorCode status = U_ZERO_ERROR;
  if (const auto data = side_file("charsets.dat"); !data.empty())
    udata_setCommonData(data.data(), &status);
}

}  // namespace

const Weights& adapter_weights() {
  static const Weights weights([] {
    const auto bytes = side_file("adapter.weights");
    if (bytes.empty()) throw std::runtime_error("adapter.weights is not beside thence.wasm");
    return bytes;
  }());
  return weights;
}

}  // namespace thence
