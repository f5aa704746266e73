#include "platform/mapped_file.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include "platform/file.h"
#include "platform/posix/descriptor.h"

namespace thence {

Result<MappedFile> MappedFile::open(const std::filesystem::path& path) {
  // Opening a pipe would otherwise wait for its writer.
  const Descriptor descriptor(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  struct stat status = {};
  if (*descriptor < 0 || fstat(*descriptor, &status) != 0) return last_error();
  if (!S_ISREG(status.st_mode)) return Error{"it is not a regular file"};
  if (status.st_size == 0) return Error{"it is empty"};
  MappedFile file;
  const std::size_t size = file.size_ = static_cast<std::size_t>(status.st_size);
  void* start = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, *descriptor, 0);
  if (start == MAP_FAILED) return last_error("map it");
  file.start_.reset(static_cast<std::byte*>(start), [size](std::byte* at) { munmap(at, size); });
  return file;
}

}  // namespace thence
