#include "markup/wiki_dates.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <tuple>

#include "markup/html.h"
#include "markup/scan.h"

namespace thence {
namespace {

// "|df=y", or "|1950", which has no name.
struct Parameter {
  std::uint32_t bar = 0;
  std::string name;
  Range value;
};

// MediaWiki reads "_" as a space, and these templates also go by names with "-" or with neither.
std::string plain_name(std::string_view written) {
  std::string name = lower_case(trim(written));
  std::erase_if(name, [](char c) { return is_among(c, " _-"); });
  return name;
}

std::string name_of(std::string_view source, Range whole) {
  const std::size_t start = whole.start + 2;
  const std::size_t end = skip_while(source, start, [](char c) { return !is_among(c, "|{}<"); });
  return plain_name(source.substr(start, end - start));
}

std::vector<Parameter> parameters_of(std::string_view source, Range whole) {
  source = source.substr(0, whole.end - 2);
  std::vector<Parameter> parameters;
  int depth = 0;
  for (std::size_t at = whole.start + 2; at < source.size(); ++at) {
    const char c = source[at];
    if (has_at(source, at, "<!--")) {
      at = past(source, at, "-->") - 1;
    } else if (is_among(c, "{[]}")) {
      depth = std::max(0, depth + (is_among(c, "{[") ? 1 : -1));
    } else if (depth == 0 && c == '|') {
      if (!parameters.empty()) parameters.back().value.end = static_cast<std::uint32_t>(at);
      parameters.push_back({static_cast<std::uint32_t>(at), {}, range_of(at + 1, source.size())});
    } else if (depth == 0 && c == '=' && !parameters.empty() && parameters.back().name.empty()) {
      Parameter& last = parameters.back();
      last.name = plain_name(slice(source, range_of(last.value.start, at)));
      last.value.start = static_cast<std::uint32_t>(at + 1);
    }
  }
  for (Parameter& each : parameters) each.value = trim(source, each.value);
  return parameters;
}

// A field that is not given is 0.
struct NumericDate {
  int year = 0;
  int month = 0;
  int day = 0;
};

int number_in(std::string_view text) {
  int number = 0;
  if (text.size() <= 4 && std::ranges::all_of(text, is_ascii_digit))
    std::from_chars(text.data(), text.data() + text.size(), number);
  return number;
}

std::string written_out(NumericDate date, bool month_first) {
  constexpr std::array kMonths{"January",   "February", "March",    "April",
                               "May",       "June",     "July",     "August",
                               "September", "October",  "November", "December"};
  std::string year = std::to_string(date.year);
  if (date.month < 1 || date.month > 12) return year;
  const std::string month = kMonths[date.month - 1];
  if (date.day == 0) return month + " " + year;
  const std::string day = std::to_string(date.day);
  return month_first ? month + " " + day + ", " + year : day + " " + month + " " + year;
}

std::optional<int> age_between(NumericDate birth, NumericDate death) {
  if (birth.day == 0 || death.day == 0 || birth.year == 0 || birth.year >= death.year)
    return std::nullopt;
  const bool before_birthday = std::tie(death.month, death.day) < std::tie(birth.month, birth.day);
  return death.year - birth.year - (before_birthday ? 1 : 0);
}

// Whether the template stands alone in brackets. Only its name then says that it is a birth or a
// death, so "born" or "died" must be added.
bool needs_verb(std::string_view source, Range whole) {
  const char before = char_at(source, whole.start - 1 - (char_at(source, whole.start - 1) == ' '));
  return is_among(before, "(;") &&
         is_among(char_at(source, skip_any(source, whole.end, " ")), ");");
}

bool read_dated(ProseBuilder& prose, Range whole, bool in_record) {
  const std::string_view source = prose.source();
  if (whole.size() > kInlineReach) return false;
  const std::string name = name_of(source, whole);
  const bool is_circa = in_word_list(" circa c. ca ca. ", name);
  const bool is_birth =
      in_word_list(" birthdate birthdateandage bda dob birthyear birthyearandage ", name);
  const bool is_death =
      in_word_list(" deathdate deathdateandage dda deathyear deathyearandage ", name);
  if (!is_circa && !is_birth && !is_death) return false;

  std::vector<Range> values;
  bool day_first = false;
  for (const Parameter& each : parameters_of(source, whole)) {
    if (each.name.empty()) values.push_back(each.value);
    day_first =
        day_first || (each.name == "df" && is_among(char_at(source, each.value.start), "yY"));
  }
  const auto number = [&](std::size_t n) {
    return n < values.size() ? number_in(slice(source, values[n])) : 0;
  };
  const auto is_words = [&](std::size_t n) {
    const std::string_view text = n < values.size() ? slice(source, values[n]) : "";
    return std::ranges::any_of(text, is_ascii_digit) &&
           text.find_first_of("{[<&\r\n") == std::string_view::npos;
  };
  // Words are copied from the source, so that a fix can change them where they stand.
  const auto copy_after = [&](std::size_t start, std::string_view lead, Range words) {
    prose.replace(range_of(start, words.start), lead);
    if (!lead.empty()) prose.space();
    prose.text(words);
  };

  if (is_circa && values.empty()) {
    prose.replace(whole, "c.");
    return true;
  }
  if (!is_words(0)) return false;
  if (is_circa) {
    copy_after(whole.start, "c.", values[0]);
    if (!is_words(1)) return true;
    prose.space();
    copy_after(values[0].end, "– c.", values[1]);
    return true;
  }
  const std::string verb = in_record || !needs_verb(source, whole) ? ""
                           : is_birth                              ? "born"
                                                                   : "died";
  // `{{death year and age|2010|1950|6}}` has the year of birth second.
  NumericDate date{number(0), number(1), number(2)};
  if (name == "deathyearandage") date = {number(0), number(2)};
  if (date.year == 0 || date.month == 0) {  // `{{birth-date|1 May 1950}}`, `{{birth year|1950}}`.
    copy_after(whole.start, verb, values[0]);
    return true;
  }
  std::string reading = verb + (verb.empty() ? "" : " ") + written_out(date, !day_first);
  const auto age = age_between({number(3), number(4), number(5)}, date);
  if (age && is_death && in_record) reading += " (aged " + std::to_string(*age) + ")";
  prose.replace(whole, reading);
  return true;
}

// Reads a field's value, up to the first note, line break or template that is not a date.
void read_field_value(ProseBuilder& prose, Range value) {
  const std::string_view source = prose.source().substr(0, value.end);
  for (std::size_t at = value.start; at < source.size() && !is_among(source[at], "<\r\n");) {
    std::size_t end = skip_while(source, at, [](char c) { return !is_among(c, "{}[]'&<\r\n"); });
    if (end > at) {
      prose.text(range_of(at, end));
    } else if (has_at_ignoring_case(source, at, "{{nowrap|")) {
      end = past(source, at, "|");
    } else if (source[at] == '{') {
      end = past_brackets(source, at).value_or(at);
      if (end < at + 4 || !read_dated(prose, range_of(at, end), true)) return;
    } else {
      end = source[at] == '&' ? read_entity(prose, at).value_or(at + 1) : at + 1;
    }
    at = end;
  }
}

Range past_comments(std::string_view source, Range value) {
  source = source.substr(0, value.end);
  while (has_at(source, value.start, "<!--"))
    value = trim(source, range_of(past(source, value.start, "-->"), value.end));
  return value;
}

void read_comments(ProseBuilder& prose, Range whole) {
  const std::string_view source = prose.source().substr(0, whole.end);
  for (std::size_t at = whole.start; (at = source.find("<!--", at)) != std::string_view::npos;) {
    const std::size_t end = source.find("-->", at + 4);
    if (end == std::string_view::npos) return;
    prose.comment(range_of(at, end + 3), slice(source, range_of(at + 4, end)));
    at = end;
  }
}

}  // namespace

bool read_date_template(ProseBuilder& prose, Range whole) {
  return read_dated(prose, whole, false);
}

bool read_life_fields(ProseBuilder& prose, Range whole) {
  const std::string_view source = prose.source();
  if (!name_of(source, whole).starts_with("infobox")) return false;
  bool has_any = false;
  for (const Parameter& field : parameters_of(source, whole)) {
    const bool is_birth = field.name == "birthdate";
    if (!is_birth && field.name != "deathdate") continue;
    const Range value = past_comments(source, field.value);
    const std::string_view text = slice(source, value);
    if (std::ranges::none_of(text.substr(0, text.find('<')), is_ascii_digit)) continue;
    has_any = true;
    prose.start_block(BlockKind::kTableCell);
    prose.replace(trim(source, Range{field.bar, field.value.start}), is_birth ? "Born:" : "Died:");
    prose.space();
    read_field_value(prose, value);
    prose.start_block();
  }
  // Read the infobox's comments, so that `thence-ignore` works on these fields.
  if (has_any) read_comments(prose, whole);
  return has_any;
}

}  // namespace thence
