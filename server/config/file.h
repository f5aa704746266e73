// Files and the terminal. What the command line and the settings ask of the operating system
// beyond standard C++ is here, in POSIX calls. An error gives the cause, and its caller the name.
#pragma once

#include <cstddef>
#include <cstdio>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "base/result.h"

namespace thence {

// A file or standard input, read in pieces as they arrive.
class InputFile {
 public:
  InputFile() = default;  // Standard input.
  InputFile(InputFile&&) noexcept;
  InputFile& operator=(InputFile&&) noexcept;
  ~InputFile();
  static Result<InputFile> open(const std::filesystem::path&);

  // Appends what is there, waiting only if nothing is. False at the end.
  Result<bool> read_some(std::string&);
  Result<std::string> read_all(std::size_t limit);

 private:
  int descriptor_ = 0;
};

Result<std::string> read_file(const std::filesystem::path&, std::size_t limit);

// Replaces the file in one step, so that a crash or a full disk leaves it whole. It keeps its
// owner, permissions and extended attributes, and a symbolic link stays one. Refuses if the file
// no longer holds `expected`. One step cannot keep hard links or another user's ownership, so such
// a file is overwritten while a copy of it stands beside it.
Result<> replace_file(const std::filesystem::path&, std::string_view expected,
                      std::string_view bytes);

// Whether one part of a path fits a pattern with "*", "?" and "[…]".
bool name_matches(const std::string& pattern, const std::string& name);

bool is_terminal(std::FILE*);
std::optional<std::size_t> terminal_width(std::FILE*);

// The processors that this process may run on.
unsigned usable_cores();

}  // namespace thence
