// Finds the reader's file and opens it, once for the whole process. It is where THENCE_READER says,
// or else beside the program, or else among the user's data. An empty THENCE_READER means none.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "base/result.h"
#include "platform/mapped_file.h"
#include "reader/question.h"

namespace thence {

struct InstalledReader {
  std::filesystem::path path;  // Empty if there is none.
  MappedFile file;
  std::unique_ptr<const Reader> reader;  // Null unless it can be used.
  std::optional<Error> problem;          // Why the file at `path` cannot be used.

  // Its path, or why there is none.
  std::string status() const;
  // The error for a user who has chosen this mode. Under `auto`, a missing reader is not an error.
  std::optional<Error> problem_in(ReaderMode) const;
};

const InstalledReader& installed_reader();
// Repeats the search, for a process that has just installed the reader.
void find_reader_again();

// Where `thence install-reader` puts it.
Result<std::filesystem::path> place_for_reader();

}  // namespace thence
