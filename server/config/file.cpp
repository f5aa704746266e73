#include "config/file.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <fnmatch.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __linux__
#include <sched.h>
#include <sys/xattr.h>
#endif

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <system_error>
#include <thread>
#include <utility>

#include "base/words.h"

namespace thence {
namespace {

namespace fs = std::filesystem;

Error last_error(std::string_view doing = {}) {
  std::string cause = std::generic_category().message(errno);
  cause[0] = ascii_lower(cause[0]);
  return {doing.empty() ? cause : fmt::format("cannot {}: {}", doing, cause)};
}

// Access lists are kept among these. One that the user may not set is left out.
void copy_extended_attributes([[maybe_unused]] const fs::path& from, [[maybe_unused]] int to) {
#ifdef __linux__
  constexpr std::size_t kKernelLimit = 1 << 16;
  std::string names(kKernelLimit, '\0');
  std::string value(kKernelLimit, '\0');
  const ssize_t size = listxattr(from.c_str(), names.data(), names.size());
  for (const char* key = names.data(); key < names.data() + size; key += std::strlen(key) + 1) {
    const ssize_t length = getxattr(from.c_str(), key, value.data(), value.size());
    if (length >= 0) fsetxattr(to, key, value.data(), static_cast<std::size_t>(length), 0);
  }
#endif
}

// Makes the open file hold just these bytes, on the disk, and closes it.
Result<> fill_and_close(int descriptor, std::string_view bytes) {
  bool good = true;
  for (std::string_view rest = bytes; good && !rest.empty();) {
    const ssize_t written = write(descriptor, rest.data(), rest.size());
    good = written >= 0 || errno == EINTR;
    rest.remove_prefix(static_cast<std::size_t>(std::max<ssize_t>(written, 0)));
  }
  good = good && ftruncate(descriptor, static_cast<off_t>(bytes.size())) == 0 &&
         fsync(descriptor) == 0;
  Result<> result = good ? Result<>() : last_error("write");
  if (close(descriptor) != 0 && result) result = last_error("write");
  return result;
}

Result<> overwrite(const fs::path& path, std::string_view bytes) {
  const int descriptor = open(path.c_str(), O_WRONLY | O_CLOEXEC);
  return descriptor < 0 ? last_error("write") : fill_and_close(descriptor, bytes);
}

}  // namespace

InputFile::InputFile(InputFile&& other) noexcept
    : descriptor_(std::exchange(other.descriptor_, STDIN_FILENO)) {}

InputFile& InputFile::operator=(InputFile&& other) noexcept {
  std::swap(descriptor_, other.descriptor_);
  return *this;
}

InputFile::~InputFile() {
  if (descriptor_ != STDIN_FILENO) close(descriptor_);
}

Result<InputFile> InputFile::open(const fs::path& path) {
  const int descriptor = ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return last_error();
  InputFile file;
  file.descriptor_ = descriptor;
  return file;
}

Result<bool> InputFile::read_some(std::string& bytes) {
  std::array<char, 1 << 16> buffer;
  ssize_t count = 0;
  while ((count = read(descriptor_, buffer.data(), buffer.size())) < 0) {
    if (errno != EINTR) return last_error();
  }
  bytes.append(buffer.data(), static_cast<std::size_t>(count));
  return count > 0;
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

Result<> replace_file(const fs::path& path, std::string_view expected, std::string_view bytes) {
  std::error_code failure;
  const fs::path target = fs::canonical(path, failure);
  struct stat status = {};
  if (failure || stat(target.c_str(), &status) != 0) return last_error();
  if (!S_ISREG(status.st_mode)) return Error{"it is not a regular file"};
  if ((status.st_mode & 0222) == 0 || access(target.c_str(), W_OK) != 0) {
    return Error{"it is read-only"};
  }

  std::string spare = (target.parent_path() / ".thence-XXXXXX").string();
  const int descriptor = mkstemp(spare.data());
  if (descriptor < 0) return last_error("write in its folder");
  const bool renames = status.st_nlink == 1 &&
                       fchown(descriptor, status.st_uid, status.st_gid) == 0 &&
                       fchmod(descriptor, status.st_mode & 07777) == 0;
  if (renames) copy_extended_attributes(target, descriptor);
  Result<> result = fill_and_close(descriptor, renames ? bytes : expected);
  if (result) {
    const Result<std::string> now = read_file(target, expected.size());
    if (!now || *now != expected) result = Error{"it changed while it was being checked"};
  }
  if (result && renames) {
    if (rename(spare.c_str(), target.c_str()) == 0) return {};
    result = last_error("replace it");
  } else if (result) {
    result = overwrite(target, bytes);
    if (!result && !overwrite(target, expected)) {
      return Error{fmt::format("{}; its text is saved in {}", result.error().message, spare)};
    }
  }
  unlink(spare.c_str());
  return result;
}

bool name_matches(const std::string& pattern, const std::string& name) {
  return fnmatch(pattern.c_str(), name.c_str(), 0) == 0;
}

bool is_terminal(std::FILE* stream) { return isatty(fileno(stream)) == 1; }

std::optional<std::size_t> terminal_width(std::FILE* stream) {
  winsize size{};
  if (ioctl(fileno(stream), TIOCGWINSZ, &size) != 0 || size.ws_col == 0) return std::nullopt;
  return size.ws_col;
}

unsigned usable_cores() {
#ifdef __linux__
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
  return std::max(1U, std::thread::hardware_concurrency());
}

}  // namespace thence
