#include "platform/save.h"

#include <fmt/core.h>

#include <mutex>
#include <random>

#include "platform/file.h"
#include "platform/windows/handle.h"

namespace thence {
namespace {

namespace fs = std::filesystem;

// Replaces the file's content and syncs it to disk. One write is enough, since our files are far
// below 4 GB.
bool write_all(const Handle& file, std::string_view bytes) {
  DWORD written = 0;
  return SetFilePointerEx(*file, {}, nullptr, FILE_BEGIN) &&
         WriteFile(*file, bytes.data(), static_cast<DWORD>(bytes.size()), &written, nullptr) &&
         SetEndOfFile(*file) && FlushFileBuffers(*file);
}

// A new file beside another, which is removed at the end unless it is kept.
class TemporaryFile {
 public:
  explicit TemporaryFile(const fs::path& target)
      : path_(target.parent_path() /
              fmt::format(".thence-{:06x}", std::random_device()() & 0xFFFFFF)) {}
  TemporaryFile(const TemporaryFile&) = delete;
  TemporaryFile& operator=(const TemporaryFile&) = delete;
  ~TemporaryFile() {
    if (is_ours_) DeleteFileW(path_.c_str());
  }

  Result<> write(std::string_view bytes) {
    const Handle file(path_, GENERIC_WRITE, CREATE_NEW);
    if (!file) return last_windows_error("write in its folder");
    is_ours_ = true;
    return write_all(file, bytes) ? Result<>() : last_windows_error("write");
  }

  Error keep(const Error& error) {
    is_ours_ = false;
    return {fmt::format("{}; its text is saved in {}", error.message, path_.string())};
  }

  const wchar_t* name() const { return path_.c_str(); }

 private:
  fs::path path_;
  bool is_ours_ = false;
};

Result<> require_unchanged(const fs::path& target, std::string_view expected) {
  const Result<std::string> now = read_file(target, expected.size());
  if (now && *now == expected) return {};
  return Error{"it changed while it was being checked"};
}

// The new file takes over the access list, attributes and streams of the old.
Result<> replace(const fs::path& target, std::string_view expected, std::string_view bytes) {
  TemporaryFile temporary(target);
  if (Result<> written = temporary.write(bytes); !written) return written;
  if (Result<> unchanged = require_unchanged(target, expected); !unchanged) return unchanged;
  if (ReplaceFileW(target.c_str(), temporary.name(), nullptr, REPLACEFILE_IGNORE_MERGE_ERRORS,
                   nullptr, nullptr))
    return {};
  const Error error = last_windows_error("replace it");
  std::error_code unknown;
  return fs::exists(target, unknown) ? error : temporary.keep(error);
}

Result<> overwrite(const Handle& file, const fs::path& target, std::string_view expected,
                   std::string_view bytes) {
  TemporaryFile backup(target);
  if (Result<> written = backup.write(expected); !written) return written;
  // Two links to one file may be fixed at once.
  static std::mutex mutex;
  const std::scoped_lock lock(mutex);
  if (Result<> unchanged = require_unchanged(target, expected); !unchanged) return unchanged;
  if (write_all(file, bytes)) return {};
  const Error error = last_windows_error("write");
  return write_all(file, expected) ? error : backup.keep(error);
}

}  // namespace

Result<> save_whole(const fs::path& path, std::string_view bytes) {
  std::error_code failure;
  fs::create_directories(fs::absolute(path).parent_path(), failure);
  if (failure) return Error{"cannot make its folder: " + failure.message()};
  TemporaryFile temporary(path);
  if (Result<> written = temporary.write(bytes); !written) return written;
  if (MoveFileExW(temporary.name(), path.c_str(), MOVEFILE_REPLACE_EXISTING)) return {};
  return last_windows_error("write");
}

Result<> save_over(const fs::path& path, std::string_view expected, std::string_view bytes) {
  std::error_code failure;
  const fs::path real = fs::canonical(path, failure);
  const fs::path& target = failure ? path : real;
  const DWORD attributes = GetFileAttributesW(target.c_str());
  if (attributes == INVALID_FILE_ATTRIBUTES) return last_windows_error();
  if (!fs::is_regular_file(target, failure)) return Error{"it is not a regular file"};
  if ((attributes & FILE_ATTRIBUTE_READONLY) != 0) return Error{"it is read-only"};
  Handle file(target, GENERIC_WRITE);
  if (!file) return last_windows_error("write");
  // Most programs that let others write to a file that they have open still forbid a rename.
  if (fs::hard_link_count(target, failure) != 1 || !Handle(target, DELETE))
    return overwrite(file, target, expected, bytes);
  file.close();
  return replace(target, expected, bytes);
}

}  // namespace thence
