#include "calendar/tz_database.h"

#include <absl/time/civil_time.h>
#include <absl/time/time.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <functional>
#include <map>
#include <vector>

#include "base/words.h"
#include "calendar/zone.h"

namespace thence {
namespace {

// The lines of one of the database's tables, without its comments.
std::vector<std::string> rows_of(const char* table) {
  const char* folder = std::getenv("TZDIR");
  std::ifstream file(std::string(folder && *folder ? folder : "/usr/share/zoneinfo") + '/' + table);
  std::vector<std::string> rows;
  for (std::string row; std::getline(file, row);) {
    if (!row.empty() && !row.starts_with('#')) rows.push_back(std::move(row));
  }
  return rows;
}

// The names in "Coahuila, Nuevo Leon (US border)" or "Trinidad & Tobago". What stands in brackets
// only qualifies them.
std::vector<std::string> names_in(std::string_view text) {
  std::vector<std::string> names(1);
  bool bracketed = false;
  for (const char c : text) {
    if (is_among(c, "(),;&")) {
      bracketed = c == '(' || (bracketed && c != ')');
      names.emplace_back();
    } else if (!bracketed && (c != ' ' || !names.back().empty())) {
      names.back() += is_among(c, "_-") ? ' ' : ascii_lower(c);
    }
  }
  for (std::string& name : names) {
    for (const std::string_view tail : {" ", " time", " area"}) {
      if (name.ends_with(tail)) name.resize(name.size() - tail.size());
    }
  }
  // Postal codes such as "ON" and "IN" are words too.
  std::erase_if(names, [](const std::string& name) { return name.size() < 4; });
  return names;
}

// A comment may open with the name of its time, or be nothing else: "Mountain - ID", "Pacific".
std::vector<std::string> places_in_comment(std::string_view comment) {
  if (const std::size_t dash = comment.find(" - "); dash != std::string_view::npos)
    comment.remove_prefix(dash + 3);
  std::vector<std::string> names = names_in(comment);
  std::erase_if(names, [](const std::string& name) {
    return name.ends_with(" areas") || std::ranges::count(known_zones(), name, &Zone::spelt) > 0;
  });
  return names;
}

struct Tables {
  Tables() {
    std::map<std::string, std::string, std::less<>> countries;
    for (const std::string& row : rows_of("iso3166.tab")) {
      std::string_view rest = row;
      const std::string code(take_until(rest, '\t'));
      countries[code] = rest;
    }
    // Unlike zone1970.tab, this gives each country regions of its own.
    const std::vector<std::string> rows = rows_of("zone.tab");
    regions.reserve(rows.size());
    for (const std::string& row : rows) {
      std::string_view rest = row;
      const auto country = countries.find(take_until(rest, '\t'));
      take_until(rest, '\t');
      const std::string_view name = take_until(rest, '\t');
      // Research stations borrow their clocks, and are named after people.
      if (country == countries.end() || country->first == "AQ") continue;
      const Region& region = regions.emplace_back(Region{std::string(name), country->second});
      index(region, names_in(region.country));
      index(region, places_in_comment(rest));
      // "America/Indiana/Knox" names a state and a town.
      std::string_view path = name;
      take_until(path, '/');
      while (!path.empty()) index(region, names_in(take_until(path, '/')));
    }
  }

  void index(const Region& region, const std::vector<std::string>& names) {
    for (const std::string& name : names) {
      std::vector<const Region*>& known = by_name[name];
      if (known.empty() || known.back() != &region) known.push_back(&region);
    }
  }

  std::vector<Region> regions;
  std::map<std::string, std::vector<const Region*>, std::less<>> by_name;
};

const Tables& tables() {
  static const Tables read;
  return read;
}

}  // namespace

std::optional<LocalTimeType> local_time_type(std::string_view region, const CalendarTime& time) {
  const auto interval = time.grain <= Grain::kDay && time.day ? interval_of(time) : std::nullopt;
  absl::TimeZone zone;
  if (!interval || !absl::LoadTimeZone(std::string(region), &zone)) return std::nullopt;
  const auto instant = zone.At(absl::CivilSecond(1970) + (interval->start + interval->end) / 2);
  if (instant.kind != absl::TimeZone::TimeInfo::UNIQUE) return std::nullopt;
  // The library keeps a zone, and so its abbreviations, until the program ends.
  const auto shown = zone.At(instant.pre);
  return LocalTimeType{shown.offset / 60, shown.zone_abbr};
}

std::span<const Region> all_regions() { return tables().regions; }

std::span<const Region* const> regions_named(std::string_view name) {
  const auto found = tables().by_name.find(name);
  if (found == tables().by_name.end()) return {};
  return found->second;
}

}  // namespace thence
