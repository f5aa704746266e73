#include "protocol/uri.h"

#include <algorithm>
#include <charconv>

namespace thence::lsp {

std::string path_of(std::string_view uri) {
  uri = uri.substr(0, uri.find_first_of("?#"));
  uri.remove_prefix(uri.find(':') + 1);
  if (uri.starts_with("//")) uri.remove_prefix(std::min(uri.size(), uri.find('/', 2)));

  std::string path;
  for (std::size_t at = 0; at < uri.size(); ++at) {
    unsigned char byte = 0;
    const bool escaped =
        uri[at] == '%' && at + 2 < uri.size() &&
        std::from_chars(&uri[at + 1], &uri[at + 2] + 1, byte, 16).ptr == &uri[at + 2] + 1 &&
        byte != 0;
    path += escaped ? static_cast<char>(byte) : uri[at];
    if (escaped) at += 2;
  }
  return path;
}

bool is_local_file(std::string_view uri) {
  return uri.starts_with("file:///") || uri.starts_with("file://localhost/") ||
         (uri.starts_with("file:/") && !uri.starts_with("file://"));
}

}  // namespace thence::lsp
