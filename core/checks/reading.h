// A document as the checks read it: its analysis, and what they all need to know besides.
#pragma once

#include <optional>

#include "analysis/analysis.h"
#include "then/passage.h"

namespace thence {

class Reading {
 public:
  Reading(const Analysis& analysis, const std::optional<CalendarTime>& now)
      : analysis_(analysis),
        passage_(analysis.sentences, analysis.times, analysis.date),
        now_(now ? now : analysis.date.value) {}

  const Analysis& analysis() const { return analysis_; }
  const Passage& passage() const { return passage_; }
  // The present, where the user or the document gives it.
  const std::optional<CalendarTime>& now() const { return now_; }

  const Parse& parse(SentenceId id) const { return analysis_.parse(id); }
  Range range(Place place) const { return analysis_.sentences[place.sentence].range(place.token); }

 private:
  const Analysis& analysis_;
  Passage passage_;
  std::optional<CalendarTime> now_;
};

}  // namespace thence
