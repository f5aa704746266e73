#include "checks/records/label_words.h"

#include <algorithm>
#include <utility>

#include "calendar/english_names.h"
#include "markup/scan.h"
#include "text/token_patterns.h"

namespace thence::checks {
namespace {

using Kind = FieldRole::Kind;

constexpr std::size_t kLongestFieldName = 48;
constexpr std::size_t kShortestStem = 3;
constexpr std::size_t kStemSize = 5;

Kind kind_of_word(std::string_view word) {
  if (is_one_of(word, {"start", "starts", "started", "starting", "begin", "begins", "began", "from",
                       "open", "opens", "opened", "depart", "departs", "departure", "dtstart",
                       "release", "released"}))
    return Kind::kStart;
  if (is_one_of(word, {"end",     "ends",  "ended",   "ending", "finish", "finishes", "finished",
                       "to",      "until", "close",   "closes", "closed", "arrive",   "arrives",
                       "arrival", "dtend", "expires", "expiry", "eol",    "resolved", "latest"}))
    return Kind::kEnd;
  if (is_one_of(word, {"length", "duration", "minutes", "mins", "min", "nights"}))
    return Kind::kLength;
  return Kind::kNone;
}

bool names_a_time(std::string_view word) {
  return is_one_of(word, {"date", "dates", "when", "time", "times", "day", "datetime"});
}

bool is_function_word(std::string_view word) {
  return in_word_list(
      " a an and are as at be been by can for from has have in is it its must of on or our should "
      "that the their this to us was we were will with you your all ",
      word);
}

// The offset in minutes of "UTC+2" or "UTC-03:30". `at` is just after "UTC".
std::optional<int> offset_at(std::string_view text, std::size_t at) {
  at = skip_any(text, at, " ");
  const char sign = char_at(text, at);
  if (!is_among(sign, "+-") || !is_ascii_digit(char_at(text, at + 1))) return std::nullopt;
  const auto two_digits = [&] {
    int value = 0;
    for (int n = 0; n < 2 && is_ascii_digit(char_at(text, at)); ++n)
      value = value * 10 + text[at++] - '0';
    return value;
  };
  ++at;
  const int hours = two_digits();
  at = skip_any(text, at, ":");
  return (sign == '-' ? -1 : 1) * (hours * 60 + two_digits());
}

}  // namespace

std::vector<std::string> words_in_label(std::string_view text) {
  constexpr std::size_t kBytesPerWord = 4;
  std::vector<std::string> words;
  words.reserve(text.size() / kBytesPerWord);
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (!is_alphanumeric(text[at])) continue;
    if (ascii_lower(text[at]) == 'v' && is_ascii_digit(char_at(text, at + 1))) ++at;
    std::size_t end = at + 1;
    const auto goes_on = [&] {
      const char c = char_at(text, end);
      if (c == '.') return is_ascii_digit(text[end - 1]) && is_ascii_digit(char_at(text, end + 1));
      return is_alphanumeric(c) && !(is_ascii_upper(c) && is_ascii_lower(text[end - 1]));
    };
    while (goes_on()) ++end;
    std::string word = lower_case(text.substr(at, end - at));
    if (is_one_of(word, {"startdate", "enddate", "starttime", "endtime"})) {
      words.push_back(word.substr(0, word.size() - 4));
      word.erase(0, word.size() - 4);
    }
    words.push_back(std::move(word));
    at = end - 1;
  }
  return words;
}

bool label_has(std::string_view label, std::string_view element) {
  return std::ranges::any_of(words_in_label(label),
                             [&](const std::string& word) { return is_any(word, element); });
}

FieldRole role_of_label(std::string_view label) {
  FieldRole role;
  if (label.size() > kLongestFieldName) return role;
  const std::vector<std::string> words = words_in_label(label);
  bool is_timed = false;
  for (const std::string& word : words) {
    const Kind kind = kind_of_word(word);
    // In "Moved to" and "Letter from" the preposition does not mark an end or a start.
    const bool is_preposition = is_one_of(word, {"from", "to"}) && words.size() > 1 &&
                                !std::ranges::any_of(words, names_a_time);
    if (kind != Kind::kNone && !is_preposition) {
      role.kind = std::max(role.kind, kind);  // "Latest release" is an end.
    } else if (names_a_time(word)) {
      is_timed = true;
    } else if (!is_function_word(word) && !zone_named(word)) {
      role.of += word + ' ';
    }
  }
  if (role.kind == Kind::kNone && is_timed && is_one_of(role.of, {"", "meeting ", "event "}))
    role.kind = Kind::kWhen;
  if (role.kind == Kind::kNone && is_one_of(role.of, {"days ", "hours "}))
    role.kind = Kind::kLength;
  return role;
}

Stems stems_of(std::string_view text) {
  Stems stems;
  bool after_week = false;
  for (std::string& word : words_in_label(text)) {
    const bool numbers_week = std::exchange(after_week, word == "week");
    if (is_ascii_digit(word[0])) {
      if (!numbers_week) stems.push_back(std::move(word));
      continue;
    }
    // "Start" and "begin" are skipped too, since a row's date is its start whether it says so or
    // not.
    if (after_week || word.size() < 2 || is_function_word(word) || names_a_time(word) ||
        is_any(word, "start*|begin*|eod|cob") || month_named(word) || weekday_named(word))
      continue;
    if (word.size() > 3 && word.ends_with('s')) word.pop_back();
    for (const std::string_view ending : {"ing", "ed", "e"}) {
      if (word.size() < ending.size() + kShortestStem || !word.ends_with(ending)) continue;
      word.resize(word.size() - ending.size());
      break;
    }
    if (word.ends_with('y')) word.back() = 'i';
    stems.push_back(word.substr(0, kStemSize));
  }
  std::ranges::sort(stems);
  stems.erase(std::ranges::unique(stems).begin(), stems.end());
  return stems;
}

std::size_t count_shared(const Stems& a, const Stems& b) {
  return static_cast<std::size_t>(std::ranges::count_if(
      a, [&](const std::string& stem) { return std::ranges::binary_search(b, stem); }));
}

bool has_other_number(const Stems& own, const Stems& other) {
  return std::ranges::any_of(own, [&](const std::string& stem) {
    return std::ranges::any_of(stem, is_ascii_digit) && !std::ranges::binary_search(other, stem);
  });
}

std::optional<LabelZone> zone_in_label(std::string_view text) {
  std::optional<LabelZone> found;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::size_t end = skip_while(text, at, is_ascii_letter);
    const std::string_view word = text.substr(at, end - at);
    at = end;
    const Zone* zone =
        word.size() > 1 && is_ascii_upper(word.front()) && is_ascii_upper(word.back())
            ? zone_named(word)
            : nullptr;
    if (!zone) continue;
    const auto offset = zone->region == "Etc/UTC" ? offset_at(text, end) : std::nullopt;
    // In "CET (UTC+1)" the offset only explains the zone, and is not a second one.
    if (found && offset) continue;
    if (found) return std::nullopt;
    found = offset ? LabelZone{nullptr, offset} : LabelZone{zone, zone->offset};
  }
  return found;
}

}  // namespace thence::checks
