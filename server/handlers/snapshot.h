// One version of an open document, before and after it is analysed.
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

struct Draft {
  std::string uri;
  std::int64_t version = 0;  // The client's.
  // Ours. It also grows when the settings change, and no two drafts share one.
  std::uint64_t revision = 0;
  std::uint64_t opening = 0;  // The revision at which the document was opened.
  // Edits change it in place, so only the loop's thread may read it.
  std::shared_ptr<const lsp::Text> text;
  std::uint32_t origin = 0;  // Where the source starts in the text: past a byte-order mark.
  Format format = Format::kText;
  Settings settings;
  bool excluded = false;  // The settings say to leave it alone, so it gets no findings or hints.
  bool in_step = true;    // False once an edit is lost, after which ours could damage the text.
  bool in_work = false;
  AnalysisOptions options;
  std::optional<CalendarTime> date_to_assume;  // If it has none, and is no story.
  // Set in the draft of a whole work, which has no `text`.
  std::shared_ptr<const WorkText> work;
};

// The worker mends the analysis in place, so a snapshot must be dropped when the next draft of its
// document is submitted.
struct Snapshot {
  enum class Stage : std::uint8_t {
    kReading,  // Only the source and the prose may be read, and the wait will be long.
    kExcerpt,  // It covers a part of the text, which starts at the draft's origin.
    kDone,
  };

  Draft draft;
  Stage stage = Stage::kDone;
  std::shared_ptr<const Analysis> analysis;  // Null if it failed.
  std::string failure;
  unsigned percent_read = 0;
  std::vector<Diagnostic> diagnostics;
  std::uint64_t findings_id = 0;     // It differs whenever the diagnostics may.
  std::optional<CalendarTime> date;  // For its excerpts. Never one that is assumed.
  // Where the date is assumed: the analysis without it.
  std::shared_ptr<const Analysis> undated;

  // For a file of a work. Its text is at `start` of the analysis. A range outside that text lies in
  // another file, at its place in the work plus `work_start`.
  std::shared_ptr<const WorkText> work;
  std::uint32_t start = 0;
  std::uint32_t work_start = 0;
  // Where the analysis is the whole work's: the file's own snapshot.
  std::shared_ptr<const Snapshot> alone;
};

// The options for a draft in the editor.
AnalysisOptions editor_options(const Settings&, Format, const std::string& path);

// One that outlives edits, and that any thread may read.
Snapshot copy_of(const Snapshot&);

// Analyses one range of a source that is still being read, with a page before it. That is quick,
// and nearly always gives what the whole will.
Snapshot excerpt_of(const Snapshot&, Range);

}  // namespace thence
