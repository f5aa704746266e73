// One version of an open document. DocumentState is what the worker is given, and Snapshot is what
// it returns.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "checks/diagnostic.h"
#include "config/settings.h"
#include "protocol/text.h"

namespace thence {

struct WorkText;

struct DocumentState {
  std::string uri;
  std::int64_t version = 0;  // The client's.
  // The server's own counter. It also grows when the settings change, and no two states share a
  // value.
  std::uint64_t revision = 0;
  std::uint64_t opened_revision = 0;  // The revision at which the document was opened.
  // Edits change it in place, so only the loop's thread may read it.
  std::shared_ptr<const lsp::Text> text;
  std::uint32_t origin = 0;  // Where the source starts in the text: past a byte-order mark.
  Format format = Format::kText;
  Settings settings;
  bool excluded = false;  // Excluded by the settings, so it gets no findings or hints.
  bool in_sync = true;    // False after a lost edit, when our edits could damage the text.
  bool in_work = false;
  AnalysisOptions options;
  std::optional<CalendarTime> date_to_assume;  // Used if it is undated and not a story.
  // Set if this is the state of a whole work, which has no `text`.
  std::shared_ptr<const WorkText> work;
};

// The worker updates the analysis in place, so a snapshot must be dropped when the next state of
// its document is submitted.
struct Snapshot {
  enum class Stage : std::uint8_t {
    kReading,  // A long text is being parsed. Only the source and the prose may be read.
    kExcerpt,  // Covers only a part of the text, which starts at `state.origin`.
    kDone,
  };

  DocumentState state;
  Stage stage = Stage::kDone;
  std::shared_ptr<const Analysis> analysis;  // Null if it failed.
  std::string failure;
  unsigned percent_read = 0;
  std::vector<Diagnostic> diagnostics;
  std::uint64_t findings_id = 0;     // Changes whenever the diagnostics may have.
  std::optional<CalendarTime> date;  // The date for excerpts. Never an assumed one.
  // If the date is assumed: the analysis without it.
  std::shared_ptr<const Analysis> undated;

  // Set for a file of a work. The file's text begins at offset `start` of the analysis. A range
  // outside that text lies in another file, and is its offset in the work plus `work_start`.
  std::shared_ptr<const WorkText> work;
  std::uint32_t start = 0;
  std::uint32_t work_start = 0;
  // If `analysis` is the whole work's: the file's own snapshot.
  std::shared_ptr<const Snapshot> alone;
};

// The analysis options for a document in the editor.
AnalysisOptions editor_options(const Settings&, Format, const std::string& path);

// A deep copy, which stays valid after edits and which any thread may read.
Snapshot copy_of(const Snapshot&);

// Analyses one range of a source that is still being parsed, with about a page before it. That is
// quick, and nearly always agrees with the full analysis.
Snapshot excerpt_of(const Snapshot&, Range);

}  // namespace thence
