#include "platform/file.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <io.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdlib>
#include <system_error>
#include <thread>

#include "base/words.h"
#include "platform/windows/handle.h"

namespace thence {
namespace {

namespace fs = std::filesystem;

HANDLE handle_of(std::FILE* stream) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the C library returns a handle as a number.
  return reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream)));
}

std::string cause_of(DWORD code) {
  if (code == ERROR_SHARING_VIOLATION || code == ERROR_LOCK_VIOLATION ||
      code == ERROR_USER_MAPPED_FILE)
    return "another program has it open";
  // Where C has a name for the cause, its words are the same on every system.
  std::string cause =
      std::system_category().default_error_condition(static_cast<int>(code)).message();
  cause[0] = ascii_lower(cause[0]);
  return cause;
}

}  // namespace

Error last_windows_error(std::string_view doing) {
  const std::string cause = cause_of(GetLastError());
  return {doing.empty() ? cause : fmt::format("cannot {}: {}", doing, cause)};
}

InputFile::~InputFile() {
  if (descriptor_ != kStandardInput) _close(descriptor_);
}

Result<InputFile> InputFile::open(const fs::path& path) {
  Handle handle(path, GENERIC_READ);
  if (!handle) {
    const Error error = last_windows_error();
    std::error_code unknown;
    return fs::is_directory(path, unknown) ? Error{"is a directory"} : error;
  }
  const int descriptor = _open_osfhandle(reinterpret_cast<std::intptr_t>(*handle), _O_RDONLY);
  if (descriptor < 0) return last_error();
  handle.release();
  InputFile file;
  file.descriptor_ = descriptor;
  return file;
}

Result<bool> InputFile::read_some(std::string& bytes) {
  std::array<char, 1 << 16> buffer;
  const int count = _read(descriptor_, buffer.data(), buffer.size());
  if (count < 0) return last_error();
  bytes.append(buffer.data(), static_cast<std::size_t>(count));
  return count > 0;
}

// The C runtime reports a pipe that is being closed as EINVAL.
bool is_pipe_closed() { return errno == EPIPE || errno == EINVAL; }

bool is_terminal(std::FILE* stream) {
  DWORD mode = 0;
  return GetConsoleMode(handle_of(stream), &mode) != 0;
}

std::optional<std::size_t> terminal_width(std::FILE* stream) {
  CONSOLE_SCREEN_BUFFER_INFO screen{};
  if (GetConsoleScreenBufferInfo(handle_of(stream), &screen) == 0) return std::nullopt;
  return screen.srWindow.Right - screen.srWindow.Left + 1;
}

void prepare_standard_streams() {
  for (std::FILE* stream : {stdin, stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
  for (std::FILE* stream : {stdout, stderr}) {
    if (DWORD mode = 0; GetConsoleMode(handle_of(stream), &mode) != 0)
      SetConsoleMode(handle_of(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
  }
  // The code page is restored at exit, since the console outlives the program. PowerShell also uses
  // it to decode our piped output.
  static const UINT code_page = GetConsoleOutputCP();
  if (SetConsoleOutputCP(CP_UTF8) != 0) std::atexit([] { SetConsoleOutputCP(code_page); });
}

unsigned usable_cores() { return std::max(1U, std::thread::hardware_concurrency()); }

void lower_thread_priority() {
  SetThreadPriority(GetCurrentThread(), THREAD_PRIORITY_BELOW_NORMAL);
}

fs::path folder_of_program() {
  constexpr DWORD kLongestPath = 1 << 15;
  std::wstring path(kLongestPath, L'\0');
  path.resize(GetModuleFileNameW(nullptr, path.data(), kLongestPath));
  return fs::path(path).parent_path();
}

fs::path user_data_folder() {
  const wchar_t* data = _wgetenv(L"LOCALAPPDATA");
  return data != nullptr && fs::path(data).is_absolute() ? data : fs::path();
}

}  // namespace thence
