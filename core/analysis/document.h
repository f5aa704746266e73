// Analyses a document, version after version. Facts about a sentence are cached by its text, so
// an edit costs only the sentences that it changed and one pass over the document. The result
// always equals that of a fresh open. One thread at a time may use a Document.
#pragma once

#include <cstddef>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <string>

#include "analysis/analysis.h"

namespace thence {

struct AnalysisOptions {
  Format format = Format::kText;
  Method method = Method::kDefault;
  std::string file_name;                    // It may hold a date.
  std::optional<CalendarTime> date;         // Outranks the document's own.
  std::optional<CalendarTime> config_date;  // Holds where nothing else gives one.
  bool links = true;                        // Whether to order the events.
};

// How much one call may do.
struct Effort {
  unsigned threads = 1;
  // Once this many bytes of new prose are parsed, the analysis covers what precedes the rest.
  std::size_t budget = std::numeric_limits<std::size_t>::max();
  // Asked now and then, from any of the threads.
  std::function<bool()> cancelled;
};

class SentenceCache;

class Document {
 public:
  Document();
  Document(Document&&) noexcept;
  Document& operator=(Document&&) noexcept;
  ~Document();

  // Null if cancelled. What was parsed until then stays cached.
  std::shared_ptr<const Analysis> analyze(std::string source, const AnalysisOptions&,
                                          const Effort& = {});

  // The first half of that, which ends with the sentences and times. The rankers learn from it.
  std::shared_ptr<Analysis> read(std::string source, const AnalysisOptions&, const Effort& = {});

 private:
  std::unique_ptr<SentenceCache> cache_;
};

// For a text that is read once.
std::shared_ptr<const Analysis> analyze(std::string source, const AnalysisOptions& = {});

}  // namespace thence
