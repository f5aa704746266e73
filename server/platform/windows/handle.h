// An owner for a Windows handle, and the error messages of Windows calls.
#pragma once

#include <windows.h>

#include <filesystem>
#include <string_view>
#include <utility>

#include "base/result.h"

namespace thence {

class Handle {
 public:
  explicit Handle(HANDLE handle) : handle_(handle == INVALID_HANDLE_VALUE ? nullptr : handle) {}
  // Opens a file without stopping other programs from reading, writing or renaming it.
  Handle(const std::filesystem::path& path, DWORD access, DWORD disposition = OPEN_EXISTING)
      : Handle(CreateFileW(path.c_str(), access,
                           FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                           disposition, FILE_ATTRIBUTE_NORMAL, nullptr)) {}
  Handle(const Handle&) = delete;
  Handle& operator=(const Handle&) = delete;
  ~Handle() { close(); }

  explicit operator bool() const { return handle_ != nullptr; }
  HANDLE operator*() const { return handle_; }
  HANDLE release() { return std::exchange(handle_, nullptr); }
  void close() {
    if (handle_ != nullptr) CloseHandle(release());
  }

 private:
  HANDLE handle_;
};

// The message for `GetLastError`, worded as `last_error` words it.
Error last_windows_error(std::string_view doing = {});

}  // namespace thence
