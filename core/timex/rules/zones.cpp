// Time zones, by abbreviation, by name, by city and by offset.
#include <string>
#include <vector>

#include "timex/rules/build.h"

namespace thence::grammar {
namespace {

Meaning zone(const RuleMatch& m, const Zone* named, std::optional<int> offset) {
  Meaning meaning = fields({.utc_offset = offset});
  meaning.written.zone = m.span();
  meaning.written.named_zone = named;
  return meaning;
}

Meaning abbreviated(const RuleMatch& m) {
  const Zone* named = zone_named(m.word(0));
  // Some abbreviations are also words, and need capitals: "We eat at 6 pm west of the river."
  const bool common_word = is_one_of(m.word(0), {"west", "wet", "eat", "wat", "et", "z"});
  const Span span = m.span(0);
  const bool capitals = is_ascii_upper(m.parse.text[span.end - 1]);
  return ONLY_IF((capitals || !common_word) && (m.word(0) != "z" || m.atom(0).attached),
                 zone(m, named, named->offset));
}

// A city's zone has no abbreviation or fixed offset. The evaluator looks its offset up by the date.
constexpr Zone city(std::string_view spelt, std::string_view region) {
  return {"", spelt, std::nullopt, region, ""};
}

constexpr Zone kCities[] = {
    city("london", "Europe/London"),
    city("uk", "Europe/London"),
    city("dublin", "Europe/Dublin"),
    city("paris", "Europe/Paris"),
    city("berlin", "Europe/Berlin"),
    city("brussels", "Europe/Brussels"),
    city("amsterdam", "Europe/Amsterdam"),
    city("madrid", "Europe/Madrid"),
    city("rome", "Europe/Rome"),
    city("dubai", "Asia/Dubai"),
    city("beijing", "Asia/Shanghai"),
    city("tokyo", "Asia/Tokyo"),
    city("seoul", "Asia/Seoul"),
    city("sydney", "Australia/Sydney"),
    city("melbourne", "Australia/Melbourne"),
    city("auckland", "Pacific/Auckland"),
    city("new york", "America/New_York"),
    city("toronto", "America/Toronto"),
    city("chicago", "America/Chicago"),
    city("denver", "America/Denver"),
    city("los angeles", "America/Los_Angeles"),
    city("san francisco", "America/Los_Angeles"),
};

// Finds the zone whose rule matched. Each rule's pattern is the zone's name followed by " time?".
const Zone& zone_of_pattern(const RuleMatch& m, std::span<const Zone> zones) {
  return *std::ranges::find(zones, m.pattern.substr(0, m.pattern.rfind(' ')), &Zone::spelt);
}

// In a list of clocks "time" is left out: "11 am New York, 4 pm London".
Meaning by_city(const RuleMatch& m) {
  const bool is_listed = is_one_of(m.after().text, {",", ")", "/", ".", ""}) &&
                         (m.before().is_digits() || is_one_of(m.before().text, {"am", "pm"}));
  return ONLY_IF(m.atoms[m.whole.end - 1].text == "time" || is_listed,
                 zone(m, &zone_of_pattern(m, kCities), std::nullopt));
}

Meaning spelt(const RuleMatch& m) {
  const Zone& named = zone_of_pattern(m, known_zones());
  return ONLY_IF(m.atoms[m.whole.end - 1].text == "time" ||
                     (m.atom(0).capitalised && !named.offset && !m.after().capitalised),
                 zone(m, &named, named.offset));
}

// The elements from `sign_at` on are a sign, digits, and perhaps a colon and more digits.
Meaning by_offset(const RuleMatch& m, int sign_at) {
  const bool packed = m.width(sign_at + 1) == 4;
  const int hours = packed ? m.digits(sign_at + 1) / 100 : m.digits(sign_at + 1);
  const int minutes = packed ? m.digits(sign_at + 1) % 100 : m.digits(sign_at + 3);
  if (hours > 14 || minutes >= 60 || minutes % 15 != 0 || m.has(sign_at + 2) != m.has(sign_at + 3))
    return {};
  return zone(m, nullptr, (m.word(sign_at) == "-" ? -1 : 1) * (hours * 60 + minutes));
}

constexpr Rule kRules[] = {
    {kZone, "utc|gmt +|- # ~:? ~#?",
     [](const RuleMatch& m) {
       // "9:00 UTC - 10:00" is a range, but in brackets no time stands before the zone.
       return ONLY_IF(m.word(1) == "+" || m.atom(1).attached || m.before().text == "(",
                      by_offset(m, 1));
     },
     "12:00 UTC+2 = 2024-03-15T12:00+02:00; 12:00 (UTC -3) = 2024-03-15T12:00-03:00"},
    {kZone, "+|- ~# ~:? ~#?",
     [](const RuleMatch& m) {
       // "9:00-10:00" is a range, unless seconds stand before it.
       const bool after_seconds = m.before(2).text == ":" && m.before(4).text == ":";
       return ONLY_IF((m.word(0) == "+" || (after_seconds && m.after().text != ":")) &&
                          (m.width(1) == 4 || m.has(3)),
                      by_offset(m, 0));
     },
     "2024-03-05T14:30:00-05:00 = 2024-03-05T14:30:00-05:00"},
    {kZone, "local time", [](const RuleMatch& m) { return zone(m, nullptr, std::nullopt); },
     "6:15 local time = 2024-03-15T06:15"},
};

// kRules, and the rules generated from the tables of zones and cities. It owns their patterns.
struct ZoneRules {
  ZoneRules() : rules(std::begin(kRules), std::end(kRules)) {
    for (const Zone& known : known_zones()) {
      abbreviations += lower_case(known.abbreviation) + '|';
      names.push_back(std::string(known.spelt) + " time?");
    }
    rules.push_back({kZone, abbreviations, abbreviated, "9 am PST = 2024-03-15T09:00-08:00"});
    for (const std::string& name : names) {
      rules.push_back({kZone, name, spelt, "9 am Eastern Standard Time = 2024-03-15T09:00-05:00"});
    }
    for (const Zone& place : kCities) cities.push_back(std::string(place.spelt) + " time?");
    for (const std::string& name : cities) {
      rules.push_back({kZone, name, by_city,
                       "3 pm New York time on 2 April = 2024-04-02T15:00-04:00; "
                       "2 April, 3 pm Tokyo = 2024-04-02T15:00+09:00"});
    }
  }

  std::string abbreviations;
  std::vector<std::string> names;
  std::vector<std::string> cities;
  std::vector<Rule> rules;
};

}  // namespace

std::span<const Rule> zone_rules() {
  static const ZoneRules made;
  return made.rules;
}

}  // namespace thence::grammar
