#include "checks/rules/zone_mismatch_offset.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdlib>

#include "calendar/english_names.h"
#include "calendar/zone_meanings.h"
#include "checks/fixes/time_fixes.h"
#include "checks/records/label_words.h"
#include "checks/rules/zone_mismatch_label.h"
#include "markup/scan.h"

namespace thence::checks {
namespace {

const std::array<CalendarTime, 2> kSeasons = {
    {{.year = 2024, .month = 1, .day = 15}, {.year = 2024, .month = 7, .day = 15}}};

struct ZoneName {
  const Zone* zone = nullptr;
  std::string_view words;
};

// The abbreviation or the whole name that the text ends with.
std::optional<ZoneName> zone_ending(std::string_view text) {
  const std::string_view word = text.substr(text.find_last_of(" (/") + 1);
  if (const auto label = zone_in_label(word);
      label && label->zone && word.size() == label->zone->abbreviation.size())
    return ZoneName{label->zone, word};
  std::optional<ZoneName> found;
  for (const Zone& zone : known_zones()) {
    const std::string name = std::string(zone.spelt) + " time";
    if (name.size() > text.size() || (found && name.size() < found->words.size())) continue;
    const std::size_t start = text.size() - name.size();
    // "Australian Eastern Time" and "Central Africa Time" are other zones.
    const std::string_view before = trim(text.substr(0, start));
    const std::string_view last = before.substr(before.find_last_of(" (") + 1);
    const bool is_whole = !is_ascii_upper(char_at(last, 0)) || last == "US" || last.ends_with(':');
    if (has_at_ignoring_case(text, start, name) && is_whole) found = {&zone, text.substr(start)};
  }
  return found;
}

// Whether any region that may use this abbreviation has the offset.
bool is_used_abroad(const Zone& zone, int offset) {
  return std::ranges::any_of(all_regions(), [&](const Region& region) {
    return std::ranges::any_of(kSeasons, [&](const CalendarTime& day) {
      const auto kept = local_time_type(region.name, day);
      return kept && kept->offset == offset && usage_of(zone, region, *kept) >= Usage::kInitials;
    });
  });
}

Span span_of(std::size_t start, std::size_t size) {
  return {static_cast<std::uint32_t>(start), static_cast<std::uint32_t>(start + size)};
}

std::string initials_of(std::string_view name) {
  std::string initials;
  for (const std::string& word : words_in_label(name)) initials += word[0];
  return initials;
}

// Checks an abbreviation against the full name beside it, in either order: "CST (Central European
// Time)".
void check_spelt_names(const CheckContext& context, SentenceId sentence, Findings& findings) {
  constexpr std::size_t kLongestName = 40;
  const std::string_view text = context.parse(sentence).text;
  if (!is_among('(', text)) return;
  for (std::size_t open = text.find(" ("); open != std::string_view::npos;
       open = text.find(" (", open + 1)) {
    const std::string_view rest = text.substr(open + 2, kLongestName);
    const std::string_view inside = rest.substr(0, rest.find(')'));
    const std::string_view before = text.substr(0, open);
    const bool is_spelt_inside = inside.ends_with("ime");
    if (inside.size() == rest.size() || is_spelt_inside == before.ends_with("ime")) continue;
    const auto inner = zone_ending(inside);
    const auto outer = inner && inner->words == inside ? zone_ending(before) : std::nullopt;
    // Beside a clock time, the grammar may have read the two as a zone and its offset, which is
    // checked elsewhere.
    if (!outer || std::ranges::any_of(context.times_in(sentence), [&](TimeId id) {
          const WrittenFields& fields = context.time(id).written;
          return is_zoned(context, id) && fields.bracketed_offset && fields.gloss &&
                 fields.gloss->overlaps(span_of(open + 2, inside.size()));
        }))
      continue;
    const ZoneName& spelt = is_spelt_inside ? *inner : *outer;
    const ZoneName& label = is_spelt_inside ? *outer : *inner;
    const Zone& meant = *spelt.zone;
    const Zone& typed = *label.zone;
    // Some pairs pass: Australia has an "Eastern Time" too, and a time in UTC may be labelled for
    // readers in another zone.
    const bool is_same_place = meant.region == typed.region;
    if (typed.spelt.find(meant.spelt) != std::string_view::npos || typed.region == "Etc/UTC" ||
        meant.region == "Etc/UTC" || (meant.offset && meant.offset == typed.offset) ||
        (is_same_place && (!typed.offset || meant.spelt.find(" standard") == std::string::npos)))
      continue;
    // The name's own initials pass: "Pakistan Standard Time (PST)".
    if (initials_of(spelt.words) == lower_case(label.words)) continue;
    const Range range = context.sentence(sentence).range(
        span_of(static_cast<std::size_t>(label.words.data() - text.data()), label.words.size()));
    Diagnostic& found = findings.add(
        range, fmt::format("{} is {}, not {}.", spelt.words, meant.abbreviation, label.words));
    if (is_same_place) make_question(found);
  }
}

// Checks the only offset in a sentence that mentions Anywhere on Earth and converts no time.
void check_anywhere(const CheckContext& context, SentenceId sentence, Findings& findings) {
  const Parse& parse = context.parse(sentence);
  const std::string_view text = parse.text;
  const std::size_t start = text.find("UTC");
  if (start == std::string_view::npos || text.find("UTC", start + 1) != std::string_view::npos)
    return;
  const std::string folded = lower_case(text);
  if (folded.find("anywhere on earth") == std::string::npos && !label_has(folded, "aoe")) return;
  std::size_t end = skip_any(text, skip_any(text, start + 3, " +-"), ":0123456789");
  if (text[end - 1] == ':') --end;
  const auto written = zone_in_label(text.substr(start, end - start));
  const auto clocks = std::ranges::count_if(context.times_in(sentence), [&](TimeId id) {
    return context.time(id).written.clock.has_value();
  });
  const int right = zone_named("AoE")->offset.value_or(0);
  // An offset in brackets after the name has its own check.
  const bool is_gloss =
      start > 2 && has_at(text, start - 2, " (") && zone_ending(text.substr(0, start - 2));
  if (!written || written->zone || written->offset == right || clocks > 1 || is_gloss) return;
  const int offset = written->offset.value_or(0);
  const Range range = context.sentence(sentence).range(span_of(start, end - start));
  Diagnostic& found =
      findings.add(range, fmt::format("Anywhere on Earth is {}, not {}.", describe_offset(right),
                                      describe_offset(offset)));
  if (offset != -right) make_question(found);
  offer(found, change_to(range, describe_offset(right)));
}

}  // namespace

void check_lone_offsets(const CheckContext& context, SentenceId sentence, Findings& findings) {
  check_spelt_names(context, sentence, findings);
  check_anywhere(context, sentence, findings);
  const std::string_view text = context.parse(sentence).text;
  if (!is_among('(', text)) return;
  for (std::size_t open = text.find(" ("); open != std::string_view::npos;
       open = text.find(" (", open + 1)) {
    if (!has_at(text, open + 2, "UTC") && !has_at(text, open + 2, "GMT")) continue;
    const std::size_t close = skip_any(text, open + 5, " +-:0123456789");
    const Span gloss{static_cast<std::uint32_t>(open + 2), static_cast<std::uint32_t>(close)};
    const auto written =
        char_at(text, close) == ')' ? zone_in_label(slice(text, gloss)) : std::nullopt;
    if (!written || written->zone) continue;
    const int offset = written->offset.value_or(0);
    const auto name = zone_ending(text.substr(0, open));
    const bool is_in_time = std::ranges::any_of(context.times_in(sentence), [&](TimeId id) {
      return context.time(id).expression->span.overlaps(gloss);
    });
    if (!name || is_in_time || name->zone->region == "Etc/UTC") continue;
    const Zone& zone = *name->zone;
    const auto winter = usual_offset(zone, kSeasons[0]);
    const auto summer = usual_offset(zone, kSeasons[1]);
    if (!winter || !summer || winter == offset || summer == offset ||
        (zone.offset && is_used_abroad(zone, offset)))
      continue;
    const Range range = context.sentence(sentence).range(gloss);
    const std::string right =
        describe_offset(*winter) + (winter == summer ? "" : " or " + describe_offset(*summer));
    Diagnostic& found = findings.add(
        range, fmt::format("{} is {}, not {}.", name->words, right, describe_offset(offset)));
    // An offset within an hour is only a question, since the text may be about a year with other
    // rules, or use "EST" for any season.
    const bool is_near = std::abs(*winter - offset) <= 60;
    if (is_near) make_question(found);
    offer(found, change_to(range, describe_offset(*winter)));
    if (winter != summer) offer(found, change_to(range, describe_offset(*summer)));
  }
}

}  // namespace thence::checks
