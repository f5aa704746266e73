#include "learn/rule_list.h"

#include <algorithm>
#include <stdexcept>

#include "base/words.h"

namespace thence {
namespace {

std::size_t take_number(std::string_view& line) {
  return std::stoul(std::string(take_until(line, '\t')));
}

}  // namespace

RuleList::RuleList(std::string_view text) {
  while (!text.empty()) {
    std::string_view line = take_until(text, '\n');
    Rule& rule = rules_.emplace_back();
    rule.label = take_number(line);
    while (!line.empty()) {
      const std::size_t feature = take_number(line);
      rule.conditions.emplace_back(feature, take_until(line, '\t'));
    }
  }
  if (rules_.empty() || !rules_.back().conditions.empty()) {
    throw std::logic_error("a rule list must end in a default");
  }
}

std::size_t RuleList::classify(std::span<const std::string> features) const {
  const auto holds = [&](const auto& test) { return features[test.first] == test.second; };
  return std::ranges::find_if(
             rules_, [&](const Rule& rule) { return std::ranges::all_of(rule.conditions, holds); })
      ->label;
}

}  // namespace thence
