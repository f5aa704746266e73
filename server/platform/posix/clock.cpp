#include "platform/clock.h"

#include <sys/stat.h>

#include <chrono>
#include <ctime>

namespace thence {
namespace {

std::int64_t local_day(std::time_t moment) {
  std::tm local{};
  localtime_r(&moment, &local);
  const std::chrono::seconds wall_clock{moment + local.tm_gmtoff};
  return std::chrono::floor<std::chrono::days>(wall_clock).count();
}

}  // namespace

std::int64_t day_today() { return local_day(std::time(nullptr)); }

std::optional<std::int64_t> day_modified(const std::filesystem::path& path) {
  struct stat status = {};
  if (stat(path.c_str(), &status) != 0) return std::nullopt;
  return local_day(status.st_mtime);
}

std::optional<FileStamp> stamp_of(const std::filesystem::path& path) {
  std::error_code failure;
  const std::uintmax_t size = std::filesystem::file_size(path, failure);
  if (failure) return std::nullopt;
  return FileStamp{std::filesystem::last_write_time(path, failure), size};
}

}  // namespace thence
