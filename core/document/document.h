// Analyses a document incrementally. After an edit, only the changed paragraphs and the sentences
// near enough to depend on them are analysed again. The result always equals that of a fresh open.
// One thread at a time may use a Document.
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
  std::optional<CalendarTime> date;          // Overrides the document's own date.
  std::optional<CalendarTime> config_date;   // Used if nothing else gives a date.
  std::optional<CalendarTime> assumed_date;  // A guess, used if there is no `config_date` either.
  // The present, for a document with no date of its own.
  std::optional<CalendarTime> now;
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
  AnalysisOptions options;  // Only the format, the file name and the dates are used.
  // An earlier file, whose date holds where this one gives none.
  std::optional<std::size_t> included_by;
  // What holds `text` and never changes it, or null. A file that comes with the same owner again is
  // not compared.
  std::shared_ptr<const void> owner;
};

class JoinedFiles;

class Document {
 public:
  Document(std::string source, AnalysisOptions);
  Document(Document&&) noexcept;
  Document& operator=(Document&&) noexcept;
  ~Document();

  // These are cheap, since all analysis is deferred to `update`.
  void edit(Range, std::string_view replacement);
  void replace(std::string_view source);
  // Turns the document into a work, whose source is these files joined. Do not call `edit` on a
  // work: call this again, and it finds what has changed.
  void set_files(std::span<const SourceFile>);
  void set_options(AnalysisOptions);
  // Discards everything but the source and the files of a work. Call it after `update` has thrown.
  void start_afresh();
  // Makes the next `update` apply all the reader model's answers at once.
  void take_all_answers();

  // Brings the analysis up to date, and returns how it has changed since the last successful call.
  // Returns nothing if it is cancelled or the budget runs out, and the next call then resumes. It
  // never waits for the reader model: the questions are listed in `passage.answers`, and a call
  // with no edit before it applies some of the answers that have arrived.
  std::optional<Revision> update(const Effort& = {});

  // The analysis's source is always current. Its prose and date are current after any `update`, and
  // the rest after a successful one. An `update` with no edit or change of options before it does
  // not write to the source, the prose or the date.
  std::shared_ptr<const Analysis> analysis() const { return analysis_; }
  // How many bytes of prose the last `update` left to parse.
  std::size_t unread() const { return unread_; }

 private:
  void choose_reader();
  void read(const Effort&);
  std::optional<ProseChange> read_prose_and_date(bool& redated);
  void place_sentences(const ProseChange&);
  bool parse_sentences(const Effort&);

  AnalysisOptions options_;
  std::shared_ptr<Analysis> analysis_;
  std::unique_ptr<JoinedFiles> joined_;  // Null for a lone file.
  bool has_prose_ = false;
  bool is_read_ = false;                // The prose and date match the source and options.
  std::optional<SourceChange> change_;  // The edits since the prose was read.
  std::optional<Revision> revision_;    // The changes since the pass last ran.
  std::size_t unread_ = 0;
  const Reader* reader_ = nullptr;  // The model whose answers are cached.
  SentenceCache cache_;
  Pass pass_;
};

// Analyses a text once, waiting for the reader model if it is on. Null if it is cancelled.
std::shared_ptr<const Analysis> analyze(std::string source, const AnalysisOptions& = {},
                                        const Effort& = {});
std::shared_ptr<const Analysis> analyze_work(std::span<const SourceFile>,
                                             const AnalysisOptions& = {}, const Effort& = {});

}  // namespace thence
