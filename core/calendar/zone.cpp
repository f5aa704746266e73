#include "calendar/zone.h"

#include <algorithm>

#include "base/words.h"
#include "calendar/tz_database.h"

namespace thence {
namespace {

constexpr Zone kZones[] = {
    {"UTC", "coordinated universal", 0, "Etc/UTC", ""},
    {"UT", "universal", 0, "Etc/UTC", ""},
    {"GMT", "greenwich mean", 0, "Etc/UTC", ""},
    {"Z", "zulu", 0, "Etc/UTC", ""},
    {"AoE", "anywhere on earth", -720, "Etc/GMT+12", ""},
    {"ET", "eastern", std::nullopt, "America/New_York", ""},
    {"EST", "eastern standard", -300, "America/New_York", "EDT"},
    {"EDT", "eastern daylight", -240, "America/New_York", "EST"},
    {"CT", "central", std::nullopt, "America/Chicago", ""},
    {"CST", "central standard", -360, "America/Chicago", "CDT"},
    {"CDT", "central daylight", -300, "America/Chicago", "CST"},
    {"MT", "mountain", std::nullopt, "America/Denver", ""},
    {"MST", "mountain standard", -420, "America/Denver", "MDT"},
    {"MDT", "mountain daylight", -360, "America/Denver", "MST"},
    {"PT", "pacific", std::nullopt, "America/Los_Angeles", ""},
    {"PST", "pacific standard", -480, "America/Los_Angeles", "PDT"},
    {"PDT", "pacific daylight", -420, "America/Los_Angeles", "PST"},
    {"AKST", "alaska standard", -540, "America/Anchorage", "AKDT"},
    {"AKDT", "alaska daylight", -480, "America/Anchorage", "AKST"},
    {"HST", "hawaii standard", -600, "Pacific/Honolulu", ""},
    {"AST", "atlantic standard", -240, "America/Halifax", "ADT"},
    {"ADT", "atlantic daylight", -180, "America/Halifax", "AST"},
    {"NST", "newfoundland standard", -210, "America/St_Johns", "NDT"},
    {"NDT", "newfoundland daylight", -150, "America/St_Johns", "NST"},
    {"BRT", "brasilia", -180, "America/Sao_Paulo", ""},
    {"BST", "british summer", 60, "Europe/London", "GMT"},
    {"WET", "western european", 0, "Europe/Lisbon", "WEST"},
    {"WEST", "western european summer", 60, "Europe/Lisbon", "WET"},
    {"CET", "central european", 60, "Europe/Berlin", "CEST"},
    {"CEST", "central european summer", 120, "Europe/Berlin", "CET"},
    {"EET", "eastern european", 120, "Europe/Athens", "EEST"},
    {"EEST", "eastern european summer", 180, "Europe/Athens", "EET"},
    {"MSK", "moscow", 180, "Europe/Moscow", ""},
    {"WAT", "west africa", 60, "Africa/Lagos", ""},
    {"SAST", "south african standard", 120, "Africa/Johannesburg", ""},
    {"EAT", "east africa", 180, "Africa/Nairobi", ""},
    {"PKT", "pakistan standard", 300, "Asia/Karachi", ""},
    {"IST", "india standard", 330, "Asia/Kolkata", ""},
    {"WIB", "western indonesian", 420, "Asia/Jakarta", ""},
    {"SGT", "singapore", 480, "Asia/Singapore", ""},
    {"HKT", "hong kong", 480, "Asia/Hong_Kong", ""},
    {"JST", "japan standard", 540, "Asia/Tokyo", ""},
    {"KST", "korea standard", 540, "Asia/Seoul", ""},
    {"AWST", "australian western standard", 480, "Australia/Perth", ""},
    {"ACST", "australian central standard", 570, "Australia/Adelaide", "ACDT"},
    {"ACDT", "australian central daylight", 630, "Australia/Adelaide", "ACST"},
    {"AEST", "australian eastern standard", 600, "Australia/Sydney", "AEDT"},
    {"AEDT", "australian eastern daylight", 660, "Australia/Sydney", "AEST"},
    {"NZST", "new zealand standard", 720, "Pacific/Auckland", "NZDT"},
    {"NZDT", "new zealand daylight", 780, "Pacific/Auckland", "NZST"},
};

}  // namespace

std::span<const Zone> known_zones() { return kZones; }

const Zone* zone_named(std::string_view abbreviation) {
  const auto* found = std::ranges::find_if(kZones, [&](const Zone& zone) {
    return std::ranges::equal(zone.abbreviation, abbreviation, {}, ascii_lower, ascii_lower);
  });
  return found == std::end(kZones) ? nullptr : found;
}

std::optional<int> utc_offset_in(const Zone& zone, const CalendarTime& time) {
  const auto kept = local_time_type(zone.region, time);
  return kept ? std::optional(kept->offset) : std::nullopt;
}

}  // namespace thence
