// Works out which offsets the zone beside a clock time may mean, given its day and the places that
// the text names.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "calendar/tz_database.h"
#include "checks/check_context.h"

namespace thence::checks {

// The day of a clock time, as far as the text gives it.
struct ClockDay {
  std::optional<CalendarTime> day;  // It has at least a month.
  // Sample days on both sides of every day that may be meant, so that what holds on all of them is
  // certain. The last is in the likeliest year.
  std::vector<CalendarTime> samples;
};

ClockDay day_of_clock(const CheckContext&, TimeId);

// Whether it is a clock time in some zone, or in the "local time" of a known place.
bool is_zoned(const CheckContext&, TimeId);

class ZoneLabel {
 public:
  // How widely to look for the zone's meanings. Each scope includes those before it, and only the
  // last reads the whole tz database.
  enum class Scope : std::uint8_t { kUsual, kNamedPlaces, kAnywhere };

  // The context and the day must outlive it.
  ZoneLabel(const CheckContext&, TimeId, const ClockDay&);

  // Null for a bare offset, and for local time.
  const Zone* zone() const { return zone_; }
  // The place that "local time" is taken to refer to. Empty for any other label.
  std::string_view local_place() const;

  // The offsets that it may mean on one of the samples, likeliest first.
  std::vector<int> offsets(const CalendarTime& sample, Scope) const;

  // The zone that is really in use that day: EDT for an "EST" in July. Null if the label is in
  // season, or if the text names a place that is on EST then.
  const Zone* in_season() const { return in_season_; }
  // Whether the text names a place in the zone that the label usually means.
  bool is_confirmed_by_place() const;
  // Whether any region uses this abbreviation, with its usual offset, on that day.
  bool is_used_anywhere() const;
  // Whether so many places use it all year that it is probably right even with no place named.
  bool is_often_used_all_year() const;

 private:
  const std::vector<const Region*>& named_regions() const;
  const Zone* find_in_season() const;

  const CheckContext& context_;
  TimeId id_;
  const ClockDay& day_;
  const Zone* zone_;
  bool is_abbreviated_;
  mutable std::optional<std::vector<const Region*>> named_regions_;
  const Zone* in_season_;
};

}  // namespace thence::checks
