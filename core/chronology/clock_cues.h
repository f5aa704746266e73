// What each sentence and time expression means to the story's clock. These are read from the
// parses, and only near an edit, so the clock's own walk over the whole text is quick.
#pragma once

#include <cstdint>
#include <vector>

#include "chronology/chronology.h"
#include "chronology/story_role.h"

namespace thence {

// All are false for a sentence that does not open a block.
struct BlockCue {
  bool opens_block : 1 = false;
  bool opens_section : 1 = false;  // It is, or follows, a heading or a scene break.
  bool is_scene_comment : 1 = false;
  bool names_day : 1 = false;  // "Day 12".
};

struct TimeCue {
  StoryRole role;
  TokenId scene_start = 0;  // Where a scene would start, if this time starts one.
  bool is_quoted = false;
  // It is in a paragraph's first sentence, before the verb of a main clause.
  bool opens_paragraph = false;
  bool is_in_perfect = false;
  // Outside quotation marks, "tomorrow" is a character's thought, and does not move the story.
  bool is_thought = false;
  // It is a length that moves the story on, because it passes or is spent: "a week went by", "the
  // drive took an hour".
  bool passes = false;
  bool names_year = false;
  bool counts_days = false;
};

class ClockCues {
 public:
  // `changed` must cover the sentences that were replaced, and those whose times have new values.
  void update(const Chronology::Text&, Splice changed);

  const std::vector<BlockCue>& blocks() const { return blocks_; }  // One for each sentence.
  const std::vector<TimeCue>& times() const { return times_; }
  // Whether the text numbers its days, or counts in days more often than it names a year.
  bool needs_clock() const { return days_named_ > 0 || steps_in_days_ > years_named_; }

 private:
  void count(const BlockCue&, int sign);
  void count(const TimeCue&, int sign);
  template <typename Cue, typename Read>
  void replace(std::vector<Cue>&, Splice, const Read&);

  std::vector<BlockCue> blocks_;
  std::vector<TimeCue> times_;
  int days_named_ = 0;
  int steps_in_days_ = 0;
  int years_named_ = 0;
};

}  // namespace thence
