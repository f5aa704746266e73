#include "chronology/dated_heading.h"

#include "text/token_patterns.h"

namespace thence {

std::optional<TimeId> dated_heading_of(const Passage& passage, SentenceId sentence) {
  const TimeId end = passage.first_time(sentence);
  for (TimeId id = end; id-- > end - std::min(end, kHeadingReach);) {
    const Time& time = passage.times()[id];
    if (!time.written.year || !time.calendar) continue;
    const PlacedSentence& line = passage.sentences()[time.sentence];
    // The date in a title in front matter is the page's subject, and not when it was written.
    if (line.block->kind == BlockKind::kHeading && line.block->nested) continue;
    const TokenRange tokens = time.expression->tokens;
    const bool short_line =
        line.block->text.size() < time.expression->span.size() + 24 && line.parse->clauses.empty();
    const bool label = tokens.start < 2 && is_any(line.parse->folded(tokens.end), ":|-|--|]");
    if (line.block->kind == BlockKind::kHeading || short_line || label) return id;
  }
  return std::nullopt;
}

}  // namespace thence
