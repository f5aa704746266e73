#include "calendar/zone_meanings.h"

#include <algorithm>
#include <cstdlib>

#include "base/words.h"

namespace thence {
namespace {

// In minutes. A sum that is off by no more than this is likelier than an unheard-of name.
constexpr int kLikelySlip = 3 * 60;

std::string_view continent_of(std::string_view region) { return take_until(region, '/'); }

// "Saudi Arabia" gives S and A, but the "Islands" of a name give nothing.
bool has_initial(std::string_view country, char initial) {
  const std::string_view last = country.substr(country.rfind(' ') + 1);
  return country.starts_with(initial) ||
         (last.starts_with(initial) && !last.starts_with("Is") && !last.ends_with('s'));
}

// Not so an outlying island, which has a time of its own and not the country's.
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
  // At home, Australia's AEST is plain EST.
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
  // Pakistan, with its PKT, has a time of its own. Estonia's EET is that of many countries.
  const Zone* listed = zone_named(kept.abbreviation);
  const bool has_own_time = is_among(kept.abbreviation.front(), "+-") ||
                            (listed && listed->spelt == lower_case(region.country) + " standard");
  if (!has_own_time) return Usage::kNone;
  const bool is_far = continent_of(region.name) != continent_of(zone.region) &&
                      std::abs(kept.offset - zone.offset.value_or(0)) > kLikelySlip &&
                      is_on_one_continent(region);
  return is_far ? Usage::kInitials : Usage::kNeighbouringInitials;
}

std::string_view home_country(const Zone& zone) {
  const auto regions = all_regions();
  const auto found = std::ranges::find(regions, zone.region, &Region::name);
  return found == regions.end() ? std::string_view() : found->country;
}

}  // namespace thence
