// Keeps the prose of a work in step with its files. Each file is read alone, by its own format's
// reader, so markup that is left open ends with it, and each has its own date.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "document/document.h"

namespace thence {

class JoinedFiles {
 public:
  // Sets `source` to the files' texts, one after another.
  JoinedFiles(std::span<const SourceFile>, std::string& source);

  // Whether these are the same files in the same order, whatever their texts.
  bool has_layout_of(std::span<const SourceFile>) const;
  std::uint32_t size_of(std::size_t file) const { return files_[file].size; }
  // `text` is the file's before the edit.
  void note_edit(std::size_t file, std::string_view text, Splice);

  // Brings the analysis's `prose` and the ranges of its `files` up to its source. Returns the
  // blocks that were replaced, if any file was read.
  std::optional<Splice> read(Analysis&);
  // Then sets the dates, and returns whether one has changed other than by moving with `bytes`.
  bool find_dates(Analysis&, Splice bytes) const;

 private:
  struct File {
    SourceFile source;  // Without its text.
    std::uint32_t size = 0;
    std::optional<SourceChange> change;
    // As if it stood alone.
    Prose prose;
    DocumentDate date;
  };

  Splice read_all(Analysis&);
  std::optional<Splice> read_changes(Analysis&);

  std::vector<File> files_;
  bool is_read_ = false;
};

}  // namespace thence
