// Changes a text as the grammar of times would write it. Changed bytes alone seldom nest one
// expression in another, or put in it a number from the edge of a calendar. A program includes this
// once.
#pragma once

#include <algorithm>
#include <random>
#include <string>
#include <vector>

#include "base/words.h"
#include "markup/scan.h"
#include "sound_prose.h"
#include "timex/rule.h"
#include "timex/time_expression.h"

namespace thence {

class TimeMutator {
 public:
  explicit TimeMutator(unsigned seed) : random_(seed) {}

  std::size_t below(std::size_t count) { return random_() % count; }

  void mutate(std::string& text) {
    const std::vector<Span> times = times_in(text);
    const auto anywhere = static_cast<std::uint32_t>(below(text.size() + 1));
    const Span span = times.empty() ? Span{anywhere, anywhere} : times[below(times.size())];
    const std::string old(slice(text, span));
    const std::size_t digits = text.find_first_of("0123456789", span.start + below(old.size() + 1));
    if (digits != std::string::npos && below(3) == 0) {
      text.replace(digits, skip_while(text, digits, is_ascii_digit) - digits, one_of(kNumbers));
    } else if (below(6) == 0) {
      text.insert(span.end, one_of(kJoints) + example());
    } else {
      text.replace(span.start, span.size(), below(3) == 0 ? example() : around(old));
    }
  }

 private:
  static constexpr std::string_view kNumbers =
      "0|00|1|2|5|12|13|24|28|29|30|31|32|53|60|99|100|366|0.5|1582|1712|1752|1900|2000|2024|2038|"
      "2400|9999|11999|999999999|AD 1|1 BC|44 BC|9999 AD|21,000 BC|29999 BC";
  static constexpr std::string_view kJoints = "-|/|.|,|, | to | and | (|to| - |. |, in | ";

  static std::vector<Span> times_in(std::string_view text) {
    Parse parse{tokenize(text)};
    parse.words.resize(parse.size(), {.time_probability = 1});
    std::vector<Span> spans;
    for (const TimeExpression& time : find_times(parse)) spans.push_back(time.span);
    return spans;
  }

  std::string one_of(std::string_view list, char separator = '|') {
    for (auto n = below(std::ranges::count(list, separator) + 1); n > 0; --n)
      take_until(list, separator);
    return std::string(take_until(list, separator));
  }

  template <typename Test>
  const grammar::Rule& rule_that(Test test) {
    std::vector<const grammar::Rule*> rules;
    for (const std::span<const grammar::Rule> subject : grammar::all_rules()) {
      for (const grammar::Rule& rule : subject) {
        if (test(rule)) rules.push_back(&rule);
      }
    }
    return *rules[below(rules.size())];
  }

  std::string example() {
    const std::string one = one_of(rule_that([](const auto&) { return true; }).examples, ';');
    return std::string(trim(one.substr(0, one.find(" = "))));
  }

  // A phrase that may have `inner` where its rule takes a date, a time or a length.
  std::string around(const std::string& inner) {
    const auto makes_a_time = [](const auto& rule) { return rule.makes >= grammar::kDate; };
    return phrase(rule_that(makes_a_time), inner, 4);
  }

  std::string phrase(const grammar::Rule& rule, const std::string& inner, int depth) {
    std::string words;
    for (std::string_view pattern = rule.pattern; !pattern.empty();) {
      std::string_view element = take_until(pattern, ' ');
      if (element.ends_with('?') && below(2) == 0) continue;
      if (!element.starts_with('~') && !words.empty() && below(20) != 0) words += ' ';
      element.remove_suffix(element.ends_with('?') ? 1 : 0);
      element.remove_prefix(element.starts_with('~') ? 1 : 0);
      words += words_for(one_of(element), inner, depth);
    }
    return words;
  }

  std::string words_for(std::string symbol, const std::string& inner, int depth) {
    if (symbol == "#") return one_of(kNumbers);
    if (symbol == "@") return "working";
    if (!symbol.starts_with('<')) {
      if (!symbol.empty() && below(3) == 0) symbol[0] = ascii_upper(symbol[0]);
      return symbol;
    }
    if (is_one_of(symbol, {"<date>", "<time>", "<duration>", "<year>"}) && below(3) != 0)
      return inner;
    if (depth == 0) return one_of(kNumbers);
    const std::string_view category = std::string_view(symbol).substr(1, symbol.size() - 2);
    const auto makes_it = [&](const auto& rule) {
      return grammar::kCategoryNames[rule.makes] == category;
    };
    return phrase(rule_that(makes_it), inner, depth - 1);
  }

  std::mt19937 random_;
};

}  // namespace thence

// NOLINTBEGIN(misc-definitions-in-headers,readability-identifier-naming): these are libFuzzer's.
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* bytes, std::size_t size, std::size_t most);

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* bytes, std::size_t size,
                                               std::size_t most, unsigned seed) {
  thence::TimeMutator mutator(seed);
  std::string text(bytes, bytes + size);
  if (!thence::is_utf8(text) || mutator.below(4) == 0) return LLVMFuzzerMutate(bytes, size, most);
  mutator.mutate(text);
  return text.copy(reinterpret_cast<char*>(bytes), most);
}
// NOLINTEND(misc-definitions-in-headers,readability-identifier-naming)
