// What every check is given to read: a document's analysis, with shortcuts to its sentences, its
// times and the words around a time.
#pragma once

#include <optional>
#include <ranges>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "checks/check.h"
#include "checks/date_legend.h"
#include "document/analysis.h"
#include "document/revision.h"
#include "then/passage.h"

namespace thence::checks {

// The window that a check of one sentence may read, to either side: this many sentences or, if the
// sentence has a time, this many times. Checker relies on both limits to invalidate its cache. Such
// a check may read farther only through `states_date_order` and `opening`. A check's `run_on_file`
// may read anything.
inline constexpr SentenceId kCheckWindowSentences = 24;
inline constexpr TimeId kCheckWindowTimes = 65;
// Enough for a title and a dateline, which may name the place of the whole document.
inline constexpr SentenceId kOpeningSentences = 2;

class CheckContext {
 public:
  explicit CheckContext(const Analysis& analysis, DateStyle style = DateStyle::kConsistent)
      : analysis_(analysis), style_(style) {}

  // Updates it after an edit. Returns whether the answer of `states_date_order` has changed.
  bool update(const Revision& revision) { return legend_.update(analysis_.source, revision.bytes); }

  const Analysis& analysis() const { return analysis_; }
  const Passage& passage() const { return analysis_.passage; }
  // The present, where the user or the document gives it.
  const std::optional<CalendarTime>& now() const { return analysis_.now; }

  DateStyle style() const { return style_; }

  bool states_date_order() const { return legend_.is_in(analysis_.source); }

  // The first kOpeningSentences sentences. It records that they were read.
  SentenceRange opening() const;
  // Whether `opening` has been called since the last call of this.
  bool take_opening_read() const { return std::exchange(opening_read_, false); }

  SentenceId size() const { return passage().size(); }
  const PlacedSentence& sentence(SentenceId id) const { return analysis_.sentences[id]; }
  const Parse& parse(SentenceId id) const { return analysis_.parse(id); }
  Range range(Place place) const { return sentence(place.sentence).range(place.token); }
  bool in_one_paragraph(SentenceId a, SentenceId b) const {
    return sentence(a).paragraph == sentence(b).paragraph;
  }

  // The ids of the times of the sentences from `first` to `last`, both included.
  auto times_in(SentenceId first, SentenceId last) const {
    return std::views::iota(passage().first_time(first), passage().first_time(last + 1));
  }
  auto times_in(SentenceId id) const { return times_in(id, id); }

  const Time& time(TimeId id) const { return analysis_.times[id]; }
  const TimeRole& role(TimeId id) const { return passage().role(id); }
  const Parse& parse_of(TimeId id) const { return parse(time(id).sentence); }
  TokenRange tokens(TimeId id) const { return time(id).expression->tokens; }
  // The expression's words, without markup.
  std::string_view prose(TimeId id) const { return analysis_.prose_of(time(id)); }
  // The word before or after the expression, case-folded. Empty at the edge of the sentence.
  std::string_view word_before(TimeId id) const {
    return parse_of(id).folded(tokens(id).start - 1);
  }
  std::string_view word_after(TimeId id) const { return parse_of(id).folded(tokens(id).end); }
  // The tokens between two times of one sentence. Nothing unless `first` ends before `second`.
  std::optional<TokenRange> between(TimeId first, TimeId second) const {
    if (first >= second || second >= analysis_.times.size() ||
        time(first).sentence != time(second).sentence || tokens(first).end > tokens(second).start) {
      return std::nullopt;
    }
    return TokenRange{tokens(first).end, tokens(second).start};
  }

 private:
  const Analysis& analysis_;
  DateStyle style_;
  mutable DateLegend legend_;
  mutable bool opening_read_ = false;
};

// The sentence that is `count` before this one, or the first.
constexpr SentenceId back_from(SentenceId id, SentenceId count) { return id - std::min(id, count); }

}  // namespace thence::checks
