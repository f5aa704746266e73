// The calls to the operating system for files, the terminal and threads, beyond standard C++. An
// error gives only the cause, and the caller adds the file's name.
#pragma once

#include <cstddef>
#include <cstdio>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "base/result.h"

namespace thence {

// The message for `errno`. With `doing`, it reads "cannot <doing>: <cause>".
Error last_error(std::string_view doing = {});

// A file or standard input, read in pieces as they arrive.
class InputFile {
 public:
  InputFile() = default;  // Standard input.
  InputFile(InputFile&&) noexcept;
  InputFile& operator=(InputFile&&) noexcept;
  ~InputFile();
  static Result<InputFile> open(const std::filesystem::path&);

  // Appends the available bytes, and blocks only if there are none. False at the end.
  Result<bool> read_some(std::string&);
  Result<std::string> read_all(std::size_t limit);

 private:
  static constexpr int kStandardInput = 0;
  int descriptor_ = kStandardInput;
};

Result<std::string> read_file(const std::filesystem::path&, std::size_t limit);

// Whether one part of a path fits a pattern with "*", "?" and "[…]".
bool name_matches(const std::string& pattern, const std::string& name);

// Opens a dummy for any standard stream that is closed. Otherwise the next file opened would take
// its descriptor, and receive our messages. On Windows, puts the streams in binary mode, and turns
// on UTF-8 and colour in the console.
void prepare_standard_streams();

// Whether the last write failed because nobody reads the pipe any longer.
bool is_pipe_closed();

bool is_terminal(std::FILE*);
std::optional<std::size_t> terminal_width(std::FILE*);

// The processors that this process may run on.
unsigned usable_cores();
void lower_thread_priority();

// Empty where the system does not say.
std::filesystem::path folder_of_program();
// Where this user's programs keep their data.
std::filesystem::path user_data_folder();

}  // namespace thence
