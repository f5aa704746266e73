// The part of `date-conflict` that compares a row's date with the one in the address that it links
// to: "21 July" and "minutes/2016-07-20.md". An address may hold any date, so the other rows must
// show that on this page the two normally agree.
#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <map>

#include "checks/rules/date_conflict.h"
#include "markup/scan.h"

namespace thence::checks {
namespace {

// How many rows must agree with their addresses, for each that does not.
constexpr std::size_t kAgreeingPerMismatch = 3;

struct Address {
  Range range;
  CalendarTime date;
  // The address is only a date, unlike a post's, where a topic follows it.
  bool is_bare = false;
};

// The addresses that contain a full date, in the source from a row's start to the end of its last
// line.
std::vector<Address> addresses_in(const Records& records, const DocumentRow& row,
                                  const Stamp& day) {
  const std::string_view source = records.analysis->source;
  const Range first = records.block(row.blocks.start).pieces.front().source;
  const Range last = records.block(row.blocks.end - 1).pieces.back().source;
  const std::size_t end = last.end + line_end(source.substr(last.end, kInlineReach), 0);
  constexpr std::string_view kStops = " \t\r\n()<>[]{}\"'|`";
  std::vector<Address> addresses;
  for (std::size_t at = first.start; at < end; ++at) {
    const std::size_t start = at;
    at = skip_while(source.substr(0, end), at, [&](char c) { return !is_among(c, kStops); });
    const std::string_view word = source.substr(start, at - start);
    const bool is_address = word.find_first_of("/.") != std::string_view::npos &&
                            std::ranges::any_of(word, is_ascii_letter);
    const auto date = is_address ? date_in_path(word) : std::nullopt;
    const Range range = range_of(start, at);
    if (date && date->value.day && !range.overlaps(day.range))
      addresses.push_back({range, date->value, !date->precedes_topic});
  }
  return addresses;
}

// Whether the date is the link's whole text, and the address is little more than a date too.
bool is_link_text(const Records& records, const Stamp& day, const Address& address) {
  constexpr std::uint32_t kMarks = 2;
  const std::string_view source = records.analysis->source;
  return address.is_bare && address.range.start >= day.range.end &&
         address.range.start <= day.range.end + kMarks &&
         !is_among(char_at(source, day.range.start - 1), " \n") && source[day.range.end] != ' ';
}

void ask(const Stamp& day, const Address& address, Findings& findings) {
  Diagnostic& found = findings.add(
      day.range, fmt::format("The link gives {}. Is {} meant here?", date_in_words(address.date),
                             date_in_words(date_of(day.value))));
  found.related.push_back({address.range, "The link."});
  make_question(found);
}

}  // namespace

void compare_with_links(const Records& records, Findings& findings) {
  struct Tally {
    std::size_t agreeing = 0;
    std::vector<std::pair<const Stamp*, Address>> differing;
  };
  std::map<std::uint32_t, Tally> by_series;
  for (const DocumentRow& row : records.rows) {
    if (row.kind != DocumentRow::Kind::kHeading && row.kind != DocumentRow::Kind::kItem &&
        row.kind != DocumentRow::Kind::kCells)
      continue;
    if (std::ranges::count_if(records.stamps_of(row), &Stamp::has_day) != 1) continue;
    const Stamp& day = *records.first_day(row);
    const std::vector<Address> addresses = addresses_in(records, row, day);
    const auto agrees = [&](const Address& address) {
      return address.date.month == day.value.month && address.date.day == day.value.day &&
             address.date.year == day.value.year.value_or(*address.date.year);
    };
    if (std::ranges::any_of(addresses, agrees)) {
      ++by_series[row.series].agreeing;
    } else if (!addresses.empty() && is_link_text(records, day, addresses.front())) {
      ask(day, addresses.front(), findings);
    } else if (!addresses.empty()) {
      by_series[row.series].differing.emplace_back(&day, addresses.front());
    }
  }
  for (const auto& [series, tally] : by_series) {
    if (tally.agreeing < kAgreeingPerMismatch * tally.differing.size()) continue;
    for (const auto& [day, address] : tally.differing) ask(*day, address, findings);
  }
}

}  // namespace thence::checks
