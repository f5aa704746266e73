// How often a file writes its dates and times of day in each way. The counts of a long file are the
// sum of its chunks', so that `date-style` can hold each chunk to the whole file's usual style.
#pragma once

#include <array>
#include <string>
#include <utility>
#include <vector>

#include "checks/check_context.h"
#include "checks/records/records.h"
#include "timex/date_form.h"

namespace thence::checks {

struct UsualStyle {
  DateForm form{};
  bool has_ordinals = false;
  std::string mark;  // Its "am" or "pm". Empty for the 24-hour clock.

  friend bool operator==(const UsualStyle&, const UsualStyle&) = default;
};

class StyleCounts {
 public:
  // Counts values, and keeps them in the order in which they first appear.
  template <typename Value>
  class Tally {
   public:
    void add(const Value& value, int count = 1) {
      auto found = std::ranges::find(counts_, value, &Count::first);
      if (found == counts_.end()) found = counts_.emplace(found, value, 0);
      found->second += count;
    }
    void add(const Tally& later) {
      for (const auto& [value, count] : later.counts_) add(value, count);
    }
    // A tie goes to the one that comes first.
    Value commonest() const {
      return counts_.empty() ? Value()
                             : std::ranges::max_element(counts_, {}, &Count::second)->first;
    }

   private:
    using Count = std::pair<Value, int>;
    std::vector<Count> counts_;
  };

  struct Tallies {
    Tally<DateForm> forms;
    Tally<bool> ordinals;
    Tally<std::string> marks;

    UsualStyle usual() const {
      return {forms.commonest(), ordinals.commonest(), marks.commonest()};
    }
  };

  // Sentences are counted apart from other rows, since a table or a heading may use a shorter form.
  Tallies in_sentences;
  Tallies in_rows;

  void add(const StyleCounts& later);
  std::array<UsualStyle, 2> usual() const { return {in_sentences.usual(), in_rows.usual()}; }
};

// Counts the stamps that start within this range of the source.
StyleCounts count_styles(const CheckContext&, const Records&, Range);

}  // namespace thence::checks
