#include "platform/save.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/xattr.h>
#elif defined(__APPLE__)
#include <copyfile.h>
#endif

#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <mutex>
#include <string>

#include "platform/file.h"
#include "platform/posix/descriptor.h"

namespace thence {
namespace {

namespace fs = std::filesystem;

// Replaces the file's content and syncs it to disk. On failure it returns false and sets `errno`.
bool write_all(int file, std::string_view bytes) {
  for (std::size_t at = 0; at < bytes.size();) {
    const ssize_t count = pwrite(file, &bytes[at], bytes.size() - at, static_cast<off_t>(at));
    if (count < 0 && errno != EINTR) return false;
    if (count > 0) at += static_cast<std::size_t>(count);
  }
  return ftruncate(file, static_cast<off_t>(bytes.size())) == 0 && fsync(file) == 0;
}

// Extended attributes include access lists. One that the user may not set is skipped.
void copy_extended_attributes([[maybe_unused]] int from, [[maybe_unused]] int to) {
#ifdef __linux__
  constexpr std::size_t kKernelLimit = 1 << 16;
  std::string names(kKernelLimit, '\0');
  std::string value(kKernelLimit, '\0');
  fremovexattr(to, "system.posix_acl_access");  // What a new file inherits from its folder.
  const ssize_t size = flistxattr(from, names.data(), names.size());
  for (const char* key = names.data(); key < names.data() + size; key += std::strlen(key) + 1) {
    const ssize_t length = fgetxattr(from, key, value.data(), value.size());
    if (length >= 0) fsetxattr(to, key, value.data(), static_cast<std::size_t>(length), 0);
  }
#elif defined(__APPLE__)
  fcopyfile(from, to, nullptr, COPYFILE_ACL | COPYFILE_XATTR);
#endif
}

class FileSaver {
 public:
  FileSaver(const fs::path& target, std::string_view expected, std::string_view bytes)
      : target_(target),
        temporary_name_((target.parent_path() / ".thence-XXXXXX").string()),
        expected_(expected),
        bytes_(bytes) {}

  Result<> run() {
    struct stat status = {};
    if (stat(target_.c_str(), &status) != 0) return last_error();
    if (!S_ISREG(status.st_mode)) return Error{"it is not a regular file"};
    // Root could write to it anyway, but the owner has marked it read-only.
    if ((status.st_mode & 0222) == 0) return Error{"it is read-only"};
    const Descriptor file(open(target_.c_str(), O_WRONLY | O_CLOEXEC));
    if (*file < 0) return errno == EACCES ? Error{"it is read-only"} : last_error("write");
    const Descriptor temporary(mkstemp(temporary_name_.data()));
    if (*temporary < 0) return last_error("write in its folder");

    const bool can_replace = status.st_nlink == 1 &&
                             fchown(*temporary, status.st_uid, status.st_gid) == 0 &&
                             fchmod(*temporary, status.st_mode & 07777) == 0;
    Result<> result = can_replace ? replace(*file, *temporary) : overwrite(*file, *temporary);
    if (!result && !keep_temporary_) unlink(temporary_name_.c_str());
    return result;
  }

 private:
  // The last step before the file is touched, so that little time is left for a change.
  Result<> require_unchanged() const {
    const Result<std::string> now = read_file(target_, expected_.size());
    if (now && *now == expected_) return {};
    return Error{"it changed while it was being checked"};
  }

  Result<> replace(int file, int temporary) const {
    copy_extended_attributes(file, temporary);
    if (!write_all(temporary, bytes_)) return last_error("write");
    if (Result<> unchanged = require_unchanged(); !unchanged) return unchanged;
    if (rename(temporary_name_.c_str(), target_.c_str()) != 0) return last_error("replace it");
    return {};
  }

  Result<> overwrite(int file, int temporary) {
    if (!write_all(temporary, expected_)) return last_error("write");
    // Two links to one file may be fixed at once.
    static std::mutex mutex;
    const std::scoped_lock lock(mutex);
    if (Result<> unchanged = require_unchanged(); !unchanged) return unchanged;

    // A limit on the size of files would otherwise end the program halfway.
    std::signal(SIGXFSZ, SIG_IGN);
    if (write_all(file, bytes_)) {
      unlink(temporary_name_.c_str());
      return {};
    }
    const Error error = last_error("write");
    keep_temporary_ = !write_all(file, expected_);
    if (!keep_temporary_) return error;
    return Error{fmt::format("{}; its text is saved in {}", error.message, temporary_name_)};
  }

  fs::path target_;
  std::string temporary_name_;
  std::string_view expected_;
  std::string_view bytes_;
  bool keep_temporary_ = false;  // It holds the only whole copy.
};

}  // namespace

Result<> save_whole(const fs::path& path, std::string_view bytes) {
  std::error_code failure;
  fs::create_directories(fs::absolute(path).parent_path(), failure);
  if (failure) return Error{"cannot make its folder: " + failure.message()};
  std::string temporary_name = path.string() + "-XXXXXX";
  const Descriptor temporary(mkstemp(temporary_name.data()));
  if (*temporary < 0) return last_error("write in its folder");
  if (write_all(*temporary, bytes) && fchmod(*temporary, 0644) == 0 &&
      rename(temporary_name.c_str(), path.c_str()) == 0)
    return {};
  const Error error = last_error("write");
  unlink(temporary_name.c_str());
  return error;
}

Result<> save_over(const fs::path& path, std::string_view expected, std::string_view bytes) {
  std::error_code failure;
  const fs::path target = fs::canonical(path, failure);
  return FileSaver(failure ? path : target, expected, bytes).run();
}

}  // namespace thence
