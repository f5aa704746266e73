// Analyses a document, version after version. An edit costs the paragraphs that it changed, and the
// sentences near enough to depend on them. The result always equals that of a fresh open. One
// thread at a time may use a Document.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "document/analysis.h"
#include "document/pass.h"
#include "document/revision.h"
#include "document/sentence_cache.h"
#include "markup/reread.h"

namespace thence {

struct AnalysisOptions {
  Format format = Format::kText;
  Method method = Method::kDefault;
  std::string file_name;                     // It may hold a date.
  std::optional<CalendarTime> date;          // Outranks the document's own.
  std::optional<CalendarTime> config_date;   // Holds where nothing else gives one.
  std::optional<CalendarTime> assumed_date;  // A guess, where not even that does.
  std::optional<CalendarTime>
      now;  // For a document that gives no date itself. By default its date.
  std::vector<KnownPerson> people;
  Detail detail = Detail::kAll;
  const Reader* reader = nullptr;  // It must outlive the analysis.
  ReaderMode reader_mode = ReaderMode::kAuto;

  friend bool operator==(const AnalysisOptions&, const AnalysisOptions&) = default;
};

// One file of a work.
struct SourceFile {
  std::string id;
  std::string_view text;
  AnalysisOptions options;  // Only its format, its name and its dates count.
  // An earlier file, whose date holds where this one gives none.
  std::optional<std::size_t> included_by;
};

class JoinedFiles;

class Document {
 public:
  Document(std::string source, AnalysisOptions);
  Document(Document&&) noexcept;
  Document& operator=(Document&&) noexcept;
  ~Document();

  // These cost next to nothing: the work waits for `update`.
  void edit(Range, std::string_view replacement);
  void replace(std::string_view source);
  // Makes it a work, whose source is these files joined. Such a document takes no `edit`: it finds
  // what has changed since the last call.
  void set_files(std::span<const SourceFile>);
  void set_options(AnalysisOptions);
  // Keeps only the source, as is needed after `update` has thrown.
  void start_afresh();
  // Has the next `update` take in all the reader's answers at once.
  void take_all_answers();

  // Brings the analysis up to date, and says how it has changed since that last succeeded. Nothing
  // if it is cancelled or the budget runs out, but the next call goes on from there. It never
  // waits for the reader: its questions are listed in `passage.answers`, and a call with no edit
  // before it takes in some of those that have been answered.
  std::optional<Revision> update(const Effort& = {});

  // Its source is always current, its prose and date after any `update`, and the rest after one
  // that succeeded. An `update` with no edit or option before it leaves those three alone.
  std::shared_ptr<const Analysis> analysis() const { return analysis_; }
  // How many bytes of prose the last `update` left to parse.
  std::size_t unread() const { return unread_; }

 private:
  void choose_reader();
  void read(const Effort&);
  std::optional<Splice> read_prose_and_date(bool& redated);
  void place_sentences(Splice blocks);
  bool parse_sentences(const Effort&);

  AnalysisOptions options_;
  std::shared_ptr<Analysis> analysis_;
  std::unique_ptr<JoinedFiles> joined_;  // Null for a lone file.
  bool has_prose_ = false;
  bool is_read_ = false;                // The prose and date are those of the source and options.
  std::optional<SourceChange> change_;  // Since the prose was read.
  std::optional<Revision> revision_;    // Since the pass last ran.
  std::size_t unread_ = 0;
  const Reader* reader_ = nullptr;  // Whose answers are kept.
  SentenceCache cache_;
  Pass pass_;
};

// For a text that is read once. It waits for the reader. Null if it is cancelled.
std::shared_ptr<const Analysis> analyze(std::string source, const AnalysisOptions& = {},
                                        const Effort& = {});
std::shared_ptr<const Analysis> analyze_work(std::span<const SourceFile>,
                                             const AnalysisOptions& = {}, const Effort& = {});

}  // namespace thence
