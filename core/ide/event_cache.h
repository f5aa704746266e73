// Keeps what a timeline reads from each event's own sentence, from one version of a document to the
// next. The parses of a book lie scattered in memory, so merely visiting them all again would take
// longer than the rest of an update.
#pragma once

#include <bitset>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "document/analysis.h"
#include "ide/descriptions.h"
#include "ide/row_text.h"

namespace thence::ide {

// A set of one sentence's tokens, or of its mentions.
using SentenceSet = std::bitset<kMaxSentenceTokens>;

struct EventTraits {
  std::optional<OccurrenceId> occurrence;
  bool may_have_time = false;
  bool is_finite = false;
  bool is_past_perfect = false;
  Telling telling;
};

struct CachedLabel {
  // It lives until the second `follow` from now, so that two versions' rows can be compared.
  std::unique_ptr<const RowText> text;
  std::uint32_t hash = 0;  // Of the label.
  SentenceSet mentions;    // Those that the label keeps.
};

class EventCache {
 public:
  // Drops the events that this version no longer has, and keeps the parses of the others alive. The
  // other calls must be given the analysis that was followed last.
  void follow(const Analysis&);

  const EventTraits& traits(const Analysis&, EventId);
  // `time` and `rows` are as for `label_clause`.
  const CachedLabel& label(const Analysis&, EventId, TokenRange time, const SentenceSet& rows);

 private:
  struct Cached {
    std::shared_ptr<const ParsedSentence> parsed;
    TokenId token = 0;
    bool is_clause = false;
    bool opens_in_quotation = false;
    bool is_in_block_quotation = false;
    std::optional<EventTraits> traits;
    TokenRange time;
    SentenceSet rows;
    CachedLabel label;
  };

  std::vector<Cached> events_;
  std::vector<std::unique_ptr<const RowText>> replaced_;
};

}  // namespace thence::ide
