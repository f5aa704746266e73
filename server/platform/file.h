// Files and the terminal. What the command line and the settings ask of the operating system
// beyond standard C++ is here. An error gives the cause, and its caller the name.
#pragma once

#include <cstddef>
#include <cstdio>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "base/result.h"

namespace thence {

// What `errno` says, after "cannot" and what was being done, if that is given.
Error last_error(std::string_view doing = {});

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
  static constexpr int kStandardInput = 0;
  int descriptor_ = kStandardInput;
};

Result<std::string> read_file(const std::filesystem::path&, std::size_t limit);

// Whether one part of a path fits a pattern with "*", "?" and "[…]".
bool name_matches(const std::string& pattern, const std::string& name);

// Fills the place of any standard stream that is closed. The next file opened would take it, and
// get our messages. On Windows, has them pass bytes unchanged, and the console show UTF-8 in
// colour.
void prepare_standard_streams();

// Whether the last write failed because nobody reads the pipe any longer.
bool reader_has_gone();

bool is_terminal(std::FILE*);
std::optional<std::size_t> terminal_width(std::FILE*);

// The processors that this process may run on.
unsigned usable_cores();
// Has the calling thread give way to all others.
void lower_thread_priority();

// Empty where the system does not say.
std::filesystem::path folder_of_program();
// Where this user's programs keep their data.
std::filesystem::path user_data_folder();

}  // namespace thence
