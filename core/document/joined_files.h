// Keeps the prose of a work up to date with its files. Each file is read separately, in its own
// format, so unclosed markup ends with its file, and each file has its own date.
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
  // Notes what holds the file's text now. Returns whether that text may have changed.
  bool set_owner(std::size_t file, const std::shared_ptr<const void>&);
  // `text` is the file's text before the edit.
  void note_edit(std::size_t file, std::string_view text, Splice);

  // Updates the analysis's `prose` and the ranges of its `files` to match its source. Returns the
  // blocks that were replaced, if any file was read.
  std::optional<ProseChange> read(Analysis&);
  // Makes the next `read` read every file.
  void forget_prose() { is_read_ = false; }
  // Sets the files' dates, after `read`. Returns whether one has changed, other than by being moved
  // by `bytes`.
  bool find_dates(Analysis&, Splice bytes) const;

 private:
  struct File {
    SourceFile source;  // Without its text.
    std::uint32_t size = 0;
    std::optional<SourceChange> change;
    // Their offsets are relative to the file, and not to the joined source.
    Prose prose;
    DocumentDate date;
    std::vector<Directive> comments;  // None of them carries over into the next file.
  };

  ProseChange read_all(Analysis&);
  std::optional<ProseChange> read_changes(Analysis&);

  std::vector<File> files_;
  bool is_read_ = false;
};

}  // namespace thence
