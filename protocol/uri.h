// Converts between file paths and the URIs by which an editor names documents and folders.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace thence::lsp {

enum class Paths : std::uint8_t { kPosix, kWindows };
constexpr Paths kNativePaths =
    std::filesystem::path::preferred_separator == '/' ? Paths::kPosix : Paths::kWindows;

// The decoded path, without the scheme, host, query or fragment. Editors spell Windows paths in
// several ways, which are all normalised to "C:/a/b" or "//host/share/b".
std::string path_of(std::string_view uri, Paths = kNativePaths);

// The path must use forward slashes. A relative path gives a relative URI.
std::string uri_of(std::string_view path, Paths = kNativePaths);

// Whether it names a file that this machine can open, and not an unsaved buffer or a file
// elsewhere.
bool is_local_file(std::string_view uri, Paths = kNativePaths);

}  // namespace thence::lsp
