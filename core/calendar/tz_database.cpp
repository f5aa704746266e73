#include "calendar/tz_database.h"

#include <absl/time/internal/cctz/include/cctz/time_zone.h>
#include <absl/time/internal/cctz/include/cctz/zone_info_source.h>

#include <algorithm>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include "base/words.h"
#include "calendar/zone.h"
#include "calendar/zone_files.h"

namespace thence {
namespace {

namespace cctz = absl::time_internal::cctz;
using cctz::ZoneInfoSource;

class ZoneBytes : public ZoneInfoSource {
 public:
  explicit ZoneBytes(std::string bytes) : bytes_(std::move(bytes)) {}

  std::size_t Read(void* into, std::size_t size) override {
    size = bytes_.copy(static_cast<char*>(into), size, at_);
    at_ += size;
    return size;
  }

  int Skip(std::size_t size) override {
    at_ += std::min(size, bytes_.size() - at_);
    return 0;
  }

 private:
  std::string bytes_;
  std::size_t at_ = 0;
};

std::unique_ptr<ZoneInfoSource> open_zone(
    const std::string& name,
    const std::function<std::unique_ptr<ZoneInfoSource>(const std::string&)>& /*from_disk*/) {
  std::optional<std::string> file = zone_file(name);
  return file ? std::make_unique<ZoneBytes>(*std::move(file)) : nullptr;
}

bool load_zone(std::string_view region, cctz::time_zone& zone) {
  static std::once_flag once;
  std::call_once(once,
                 [] { absl::time_internal::cctz_extension::zone_info_source_factory = open_zone; });
  return cctz::load_time_zone(std::string(region), &zone);
}

// The lines of one of the database's tables, without its comments.
std::vector<std::string> rows_of(const char* table) {
  const std::string file = zone_file(table).value_or("");
  std::vector<std::string> rows;
  for (std::string_view rest = file; !rest.empty();) {
    const std::string_view row = take_until(rest, '\n');
    if (!row.empty() && !row.starts_with('#')) rows.emplace_back(row);
  }
  return rows;
}

// Splits a list such as "Coahuila, Nuevo Leon (US border)" or "Trinidad & Tobago" into names. Text
// in brackets is only a qualifier, and is dropped.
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
  // Drop postal codes such as "ON" and "IN", which are also ordinary words.
  std::erase_if(names, [](const std::string& name) { return name.size() < 4; });
  return names;
}

// The place names in a comment of zone.tab. A comment may start with a zone's name, or hold only
// that: "Mountain - ID", "Pacific".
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
      // Skip Antarctica: its stations use other countries' clocks, and are named after people.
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
  cctz::time_zone zone;
  if (!interval || !load_zone(region, zone)) return std::nullopt;
  const auto instant =
      zone.lookup(cctz::civil_second(1970) + (interval->start + interval->end) / 2);
  if (instant.kind != cctz::time_zone::civil_lookup::UNIQUE) return std::nullopt;
  // The view stays valid, since cctz keeps each zone that it loads until the program ends.
  const auto shown = zone.lookup(instant.pre);
  return LocalTimeType{shown.offset / 60, shown.abbr};
}

std::span<const Region> all_regions() { return tables().regions; }

std::span<const Region* const> regions_named(std::string_view name) {
  const auto found = tables().by_name.find(name);
  if (found == tables().by_name.end()) return {};
  return found->second;
}

}  // namespace thence
