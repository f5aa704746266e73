#include "timex/places.h"

#include <unicode/normalizer2.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include "base/words.h"
#include "calendar/zone_meanings.h"

namespace thence {
namespace {

// The most tokens in a place's name, as in "Port-au-Prince".
constexpr TokenId kLongestName = 5;

// Pairs of endings that turn a country's adjective into its name: "Cuban", "Mexican", "Chinese".
constexpr auto kEndings = std::to_array<std::pair<std::string_view, std::string_view>>(
    {{"n", ""}, {"i", ""}, {"ian", ""}, {"an", "o"}, {"ese", ""}, {"ese", "a"}, {"ne", "nes"}});

// Normalises a name to the tables' spelling: "Cancún" becomes "cancun".
std::string table_spelling(std::string_view name) {
  std::string plain(name);
  if (std::ranges::any_of(name, [](char c) { return (c & 0x80) != 0; })) {
    UErrorCode status = U_ZERO_ERROR;
    const icu::Normalizer2* decomposer = icu::Normalizer2::getNFDInstance(status);
    if (!decomposer) return {};
    plain.clear();
    decomposer->normalize(icu::UnicodeString::fromUTF8(std::string(name)), status)
        .toUTF8String(plain);
    std::erase_if(plain, [](char c) { return (c & 0x80) != 0; });
  }
  std::ranges::replace(plain, '-', ' ');
  return lower_case(plain);
}

std::span<const Region* const> regions_of(std::string_view name) {
  const std::string spelling = table_spelling(name);
  if (const auto regions = regions_named(spelling); !regions.empty()) return regions;
  for (const auto& [adjective, noun] : kEndings) {
    if (!spelling.ends_with(adjective)) continue;
    const std::string country = spelling.substr(0, spelling.size() - adjective.size()).append(noun);
    const auto regions = regions_named(country);
    if (!regions.empty() && lower_case(regions.front()->country) == country) return regions;
  }
  return {};
}

}  // namespace

std::vector<NamedPlace> find_places(const Sentence& sentence) {
  const auto is_capitalised = [&](TokenId id) { return is_ascii_upper(sentence.written(id)[0]); };
  std::vector<NamedPlace> places;
  for (TokenId start = 0; start < sentence.size(); ++start) {
    if (!is_capitalised(start)) continue;
    for (TokenId end = std::min(start + kLongestName, sentence.size()); end > start; --end) {
      if (!is_capitalised(end - 1)) continue;
      const auto regions = regions_of(slice(sentence.text, sentence.span({start, end})));
      if (regions.empty()) continue;
      places.push_back({{start, end}, regions});
      start = end - 1;
      break;
    }
  }
  return places;
}

std::vector<NamedPlace> setting_of(const Parse& parse, TokenRange time) {
  std::vector<NamedPlace> places = find_places(parse);
  std::erase_if(places, [&](const NamedPlace& place) {
    const TokenId head = parse.head_of(place.tokens);
    const Word& word = parse.words[head];
    const bool locates =
        is_one_of(word.relation, {Relation::kObj, Relation::kObl, Relation::kNmod, Relation::kAppos,
                                  Relation::kNsubjPass}) &&
        is_one_of(preposition_of(parse, head),
                  {"", "in", "at", "near", "off", "over", "across", "outside", "of", "throughout"});
    return !locates || place.tokens.overlaps(time) || word.clause != parse.words[time.start].clause;
  });
  return places;
}

std::optional<int> offset_meant(const Parse& parse, TokenRange time, const Zone& zone,
                                const CalendarTime& day) {
  const auto usual = usual_offset(zone, day);
  // Only an abbreviation is ambiguous. A full name, such as "Central Standard Time", is not.
  const bool is_abbreviated =
      slice(parse.text, parse.span(time)).find(zone.abbreviation) != std::string_view::npos;
  if (zone.region == "Etc/UTC" || !day.year || !is_abbreviated) return usual;
  std::optional<int> local;
  for (const NamedPlace& place : setting_of(parse, time)) {
    for (const Region* region : place.regions) {
      const auto kept = local_time_type(region->name, day);
      if (!kept || usage_of(zone, *region, *kept) < Usage::kInitials) continue;
      if (local && local != kept->offset) return usual;
      local = kept->offset;
    }
  }
  return local ? local : usual;
}

}  // namespace thence
