// An ordered list of rules over symbolic features: the first whose conditions all hold decides.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace thence {

class RuleList {
 public:
  // A rule a line: its label, then a feature's number and the value wanted for each condition, all
  // parted by tabs. The last rule has no condition. The text must outlive this.
  explicit RuleList(std::string_view text);

  std::size_t classify(std::span<const std::string> features) const;

 private:
  struct Rule {
    std::size_t label = 0;
    std::vector<std::pair<std::size_t, std::string_view>> conditions;
  };

  std::vector<Rule> rules_;
};

}  // namespace thence
