#include "protocol/uri.h"

#include <algorithm>
#include <charconv>

namespace thence::lsp {
namespace {

bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

bool starts_with_drive(std::string_view path) {
  return path.size() >= 2 && is_letter(path[0]) && path[1] == ':';
}

std::string decoded(std::string_view text) {
  std::string bytes;
  for (std::size_t at = 0; at < text.size(); ++at) {
    unsigned char byte = 0;
    const bool escaped =
        text[at] == '%' && at + 2 < text.size() &&
        std::from_chars(&text[at + 1], &text[at + 2] + 1, byte, 16).ptr == &text[at + 2] + 1 &&
        byte != 0;
    bytes += escaped ? static_cast<char>(byte) : text[at];
    if (escaped) at += 2;
  }
  return bytes;
}

std::string encoded(std::string_view bytes) {
  constexpr std::string_view kPlain = "0123456789/-._~";
  constexpr std::string_view kHex = "0123456789ABCDEF";
  std::string text;
  for (const char c : bytes) {
    const auto byte = static_cast<unsigned char>(c);
    if (is_letter(c) || kPlain.find(c) != std::string_view::npos) {
      text += c;
    } else {
      text += {'%', kHex[byte >> 4], kHex[byte & 15]};
    }
  }
  return text;
}

// Takes all that follows "file:", decoded.
std::string windows_path(std::string path) {
  std::ranges::replace(path, '\\', '/');
  if (path.starts_with("//localhost/")) path.erase(0, path.find('/', 2));
  const std::size_t start = std::min(path.size(), path.find_first_not_of('/'));
  if (starts_with_drive(path.substr(start))) {
    path.erase(0, start);
    if (path[0] >= 'a') path[0] = static_cast<char>(path[0] - 'a' + 'A');
  } else if (start > 2) {
    path.erase(0, start == 3 ? 2 : start - 2);  // An empty host, and then a root or a share.
  }
  return path;
}

}  // namespace

std::string path_of(std::string_view uri, Paths paths) {
  const bool is_windows_file = paths == Paths::kWindows && is_local_file(uri, paths);
  uri = uri.substr(0, uri.find_first_of("?#"));
  uri.remove_prefix(uri.find(':') + 1);
  if (is_windows_file) return windows_path(decoded(uri));
  if (uri.starts_with("//")) uri.remove_prefix(std::min(uri.size(), uri.find('/', 2)));
  return decoded(uri);
}

std::string uri_of(std::string_view path, Paths paths) {
  if (paths == Paths::kWindows && starts_with_drive(path))
    return "file:///" + std::string(path.substr(0, 2)) + encoded(path.substr(2));
  if (paths == Paths::kWindows && path.starts_with("//")) return "file:" + encoded(path);
  return (path.starts_with('/') ? "file://" : "") + encoded(path);
}

bool is_local_file(std::string_view uri, Paths paths) {
  if (paths == Paths::kWindows) return uri.starts_with("file:/");
  return uri.starts_with("file:///") || uri.starts_with("file://localhost/") ||
         (uri.starts_with("file:/") && !uri.starts_with("file://"));
}

}  // namespace thence::lsp
