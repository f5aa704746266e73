#include "platform/file.h"

#include <fcntl.h>
#include <fnmatch.h>
#include <sys/ioctl.h>
#include <unistd.h>

#ifdef __linux__
#include <sched.h>
#include <sys/resource.h>
#elif defined(__APPLE__)
#include <mach-o/dyld.h>
#endif

#include <algorithm>
#include <array>
#include <cerrno>
#include <climits>
#include <cstdlib>
#include <system_error>
#include <thread>

namespace thence {
namespace fs = std::filesystem;

InputFile::~InputFile() {
  if (descriptor_ != kStandardInput) close(descriptor_);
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

bool name_matches(const std::string& pattern, const std::string& name) {
  return fnmatch(pattern.c_str(), name.c_str(), 0) == 0;
}

bool is_pipe_closed() { return errno == EPIPE; }

bool is_terminal(std::FILE* stream) { return isatty(fileno(stream)) == 1; }

std::optional<std::size_t> terminal_width(std::FILE* stream) {
  winsize size{};
  if (ioctl(fileno(stream), TIOCGWINSZ, &size) != 0 || size.ws_col == 0) return std::nullopt;
  return size.ws_col;
}

void prepare_standard_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    // Opened in the wrong direction, so that using it is still an error.
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
  }
}

unsigned usable_cores() {
#ifdef __linux__
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
  return std::max(1U, std::thread::hardware_concurrency());
}

void lower_thread_priority() {
#ifdef __linux__
  // Elsewhere this would slow the whole process.
  constexpr int kNiceness = 10;
  setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + kNiceness);
#endif
}

fs::path folder_of_program() {
  std::error_code unknown;
#ifdef __APPLE__
  std::array<char, PATH_MAX> path{};
  std::uint32_t size = path.size();
  if (_NSGetExecutablePath(path.data(), &size) != 0) return {};
  return fs::canonical(path.data(), unknown).parent_path();
#else
  return fs::read_symlink("/proc/self/exe", unknown).parent_path();
#endif
}

fs::path user_data_folder() {
  const char* data = std::getenv("XDG_DATA_HOME");
  if (data != nullptr && data[0] == '/') return data;
  const char* home = std::getenv("HOME");
  return home != nullptr && home[0] == '/' ? fs::path(home) / ".local/share" : fs::path();
}

}  // namespace thence
