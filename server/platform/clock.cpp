#include "platform/clock.h"

#include <sys/stat.h>

#include <chrono>
#include <ctime>

namespace thence {
namespace {

std::int64_t local_day(std::time_t moment) {
  std::tm local{};
#ifdef _WIN32
  localtime_s(&local, &moment);
#else
  localtime_r(&moment, &local);
#endif
  const auto day = std::chrono::year(local.tm_year + 1900) / (local.tm_mon + 1) / local.tm_mday;
  return std::chrono::sys_days(day).time_since_epoch().count();
}

}  // namespace

std::int64_t day_today() { return local_day(std::time(nullptr)); }

std::optional<std::int64_t> day_modified(const std::filesystem::path& path) {
  struct stat status = {};
  if (stat(path.string().c_str(), &status) != 0) return std::nullopt;
  return local_day(status.st_mtime);
}

std::optional<FileStamp> stamp_of(const std::filesystem::path& path) {
  std::error_code failure;
  const std::uintmax_t size = std::filesystem::file_size(path, failure);
  if (failure) return std::nullopt;
  return FileStamp{std::filesystem::last_write_time(path, failure), size};
}

}  // namespace thence
