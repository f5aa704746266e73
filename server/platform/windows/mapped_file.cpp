#include "platform/mapped_file.h"

#include "platform/windows/handle.h"

namespace thence {

Result<MappedFile> MappedFile::open(const std::filesystem::path& path) {
  std::error_code unknown;
  if (exists(path, unknown) && !is_regular_file(path, unknown))
    return Error{"it is not a regular file"};
  const Handle handle(path, GENERIC_READ);
  LARGE_INTEGER size{};
  if (!handle || GetFileSizeEx(*handle, &size) == 0) return last_windows_error();
  if (size.QuadPart == 0) return Error{"it is empty"};
  const Handle mapping(CreateFileMappingW(*handle, nullptr, PAGE_READONLY, 0, 0, nullptr));
  const void* start = mapping ? MapViewOfFile(*mapping, FILE_MAP_READ, 0, 0, 0) : nullptr;
  if (start == nullptr) return last_windows_error("map it");
  MappedFile file;
  file.size_ = static_cast<std::size_t>(size.QuadPart);
  file.start_.reset(static_cast<const std::byte*>(start), UnmapViewOfFile);
  return file;
}

}  // namespace thence
