// What the zone that is written beside a clock time may mean, given its day and the places that
// the text names.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "calendar/tz_database.h"
#include "checks/draft.h"

namespace thence::checks {

// The day of a clock time, as far as the text gives it.
struct ClockDay {
  std::optional<CalendarTime> day;  // It has at least a month.
  // Days on both sides of any that may be meant. What holds on all of them is certain. The last is
  // in the likeliest year.
  std::vector<CalendarTime> samples;
};

ClockDay day_of_clock(const Draft&, TimeId);

// Whether it is a clock time in some zone, or in the "local time" of a known place.
bool is_zoned(const Draft&, TimeId);

class ZoneLabel {
 public:
  // Each takes in those before it. Only the last reads the whole tz database.
  enum class Scope : std::uint8_t { kUsual, kNamedPlaces, kAnywhere };

  // The draft and the day must outlive it.
  ZoneLabel(const Draft&, TimeId, const ClockDay&);

  // Null for a bare offset, and for local time.
  const Zone* zone() const { return zone_; }
  // The place that "local time" is taken to be that of. Empty for any other label.
  std::string_view local_place() const;

  // The offsets that it may mean on one of the samples, likeliest first.
  std::vector<int> offsets(const CalendarTime& sample, Scope) const;

  // EDT for an EST in July, unless the text names a place that keeps EST then. Otherwise null.
  const Zone* in_season() const { return in_season_; }
  // Whether the text names a place of its usual meaning.
  bool is_at_home() const;
  // Whether any clocks have this name and its usual offset on that day.
  bool is_kept_anywhere() const;
  // Whether it is so often kept all year that, with no place named, it is likely to be right.
  bool is_often_kept_all_year() const;

 private:
  const std::vector<const Region*>& named_regions() const;
  const Zone* find_in_season() const;

  const Draft& draft_;
  TimeId id_;
  const ClockDay& day_;
  const Zone* zone_;
  bool is_abbreviated_;
  mutable std::optional<std::vector<const Region*>> named_regions_;
  const Zone* in_season_;
};

}  // namespace thence::checks
