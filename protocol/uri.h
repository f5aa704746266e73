// The paths inside the URIs by which an editor names documents and folders.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace thence::lsp {

enum class Paths : std::uint8_t { kPosix, kWindows };
constexpr Paths kNativePaths =
    std::filesystem::path::preferred_separator == '/' ? Paths::kPosix : Paths::kWindows;

// Decoded, and without the scheme, host, query or fragment. Editors spell a Windows path in several
// ways, and it comes out in one: "C:/a/b", or "//host/share/b".
std::string path_of(std::string_view uri, Paths = kNativePaths);

// Of a path with forward slashes. One that is relative stays so.
std::string uri_of(std::string_view path, Paths = kNativePaths);

// Whether it names a file that this machine can open, and not an unsaved buffer or a file
// elsewhere.
bool is_local_file(std::string_view uri, Paths = kNativePaths);

}  // namespace thence::lsp
