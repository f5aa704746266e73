#include "platform/file.h"

#include <fmt/core.h>

#include <cerrno>
#include <system_error>
#include <utility>

#include "base/words.h"

namespace thence {
namespace fs = std::filesystem;

Error last_error(std::string_view doing) {
  std::string cause = std::generic_category().message(errno);
  cause[0] = ascii_lower(cause[0]);
  return {doing.empty() ? cause : fmt::format("cannot {}: {}", doing, cause)};
}

InputFile::InputFile(InputFile&& other) noexcept
    : descriptor_(std::exchange(other.descriptor_, kStandardInput)) {}

InputFile& InputFile::operator=(InputFile&& other) noexcept {
  std::swap(descriptor_, other.descriptor_);
  return *this;
}

Result<std::string> InputFile::read_all(std::size_t limit) {
  std::string bytes;
  while (bytes.size() <= limit) {
    const Result<bool> more = read_some(bytes);
    if (!more) return more.error();
    if (!*more) return bytes;
  }
  return Error{fmt::format("larger than the limit of {} MiB", limit >> 20)};
}

Result<std::string> read_file(const fs::path& path, std::size_t limit) {
  Result<InputFile> file = InputFile::open(path);
  return file ? file->read_all(limit) : file.error();
}

}  // namespace thence
