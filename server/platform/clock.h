// The clock and the times of files. Nothing else reads either, and these are called only where a
// setting, an option or the editor asks for it.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

namespace thence {

// Days since 1970, in the user's time zone.
std::int64_t day_today();
// Nothing if there is no such file.
std::optional<std::int64_t> day_modified(const std::filesystem::path&);

// Changes when a file is written or replaced.
struct FileStamp {
  std::filesystem::file_time_type modified;
  std::uintmax_t size = 0;

  friend bool operator==(const FileStamp&, const FileStamp&) = default;
};

// Nothing unless it is a regular file.
std::optional<FileStamp> stamp_of(const std::filesystem::path&);

}  // namespace thence
