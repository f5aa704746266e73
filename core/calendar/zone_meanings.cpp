#include "calendar/zone_meanings.h"

#include <algorithm>
#include <cstdlib>

#include "base/words.h"

namespace thence {
namespace {

// In minutes. If two offsets are this close, a writer's miscalculation is likelier than an
// unofficial use of the abbreviation.
constexpr int kLikelyMiscalculation = 3 * 60;

std::string_view continent_of(std::string_view region) { return take_until(region, '/'); }

// Whether the letter starts the country's first or last word: S or A for "Saudi Arabia". A last
// word such as "Islands" does not count.
bool has_initial(std::string_view country, char initial) {
  const std::string_view last = country.substr(country.rfind(' ') + 1);
  return country.starts_with(initial) ||
         (last.starts_with(initial) && !last.starts_with("Is") && !last.ends_with('s'));
}

// Whether all of the country's regions are on this region's continent. An outlying island has a
// time of its own, which nobody calls the country's standard time.
bool is_on_one_continent(const Region& region) {
  return std::ranges::all_of(all_regions(), [&](const Region& other) {
    return other.country != region.country || continent_of(other.name) == continent_of(region.name);
  });
}

bool is_listed(const Zone& zone, const Region& region, std::string_view listed) {
  const std::string_view written = zone.abbreviation;
  // "MT" is MST or MDT.
  if (!zone.offset)
    return listed.size() == 3 && listed.front() == written.front() &&
           is_one_of(listed.substr(1), {"ST", "DT"});
  // Australians write EST for AEST, leaving out the country's initial.
  const bool names_country = listed.size() == 4 && continent_of(region.name) == region.country &&
                             region.country.starts_with(listed.front()) &&
                             listed.substr(1) == written;
  return listed == written || names_country;
}

}  // namespace

std::optional<int> usual_offset(const Zone& zone, const CalendarTime& time) {
  if (zone.region == "Etc/UTC") return zone.offset;
  const auto kept = local_time_type(zone.region, time);
  if (!kept) return zone.offset;
  return !zone.offset || kept->abbreviation == zone.abbreviation ? kept->offset : zone.offset;
}

Usage usage_of(const Zone& zone, const Region& region, const LocalTimeType& kept) {
  const std::string_view written = zone.abbreviation;
  if (written.empty() || kept.abbreviation.empty()) return Usage::kNone;
  if (is_listed(zone, region, kept.abbreviation)) return Usage::kListed;
  if (written.size() != 3 || !written.ends_with("ST") ||
      !has_initial(region.country, written.front()))
    return Usage::kNone;
  // Initials are plausible only if the country has a time of its own, as Pakistan has PKT. Estonia
  // shares EET with many countries.
  const Zone* listed = zone_named(kept.abbreviation);
  const bool has_own_time = is_among(kept.abbreviation.front(), "+-") ||
                            (listed && listed->spelt == lower_case(region.country) + " standard");
  if (!has_own_time) return Usage::kNone;
  const bool is_far = continent_of(region.name) != continent_of(zone.region) &&
                      std::abs(kept.offset - zone.offset.value_or(0)) > kLikelyMiscalculation &&
                      is_on_one_continent(region);
  return is_far ? Usage::kInitials : Usage::kNeighbouringInitials;
}

std::string_view home_country(const Zone& zone) {
  const auto regions = all_regions();
  const auto found = std::ranges::find(regions, zone.region, &Region::name);
  return found == regions.end() ? std::string_view() : found->country;
}

}  // namespace thence
