#include "support/fixture.h"

#include <stdexcept>

namespace thence {

Fixture::Fixture(std::string_view marked) {
  std::vector<std::size_t> open;
  const auto take = [&](std::string_view mark) {
    const bool found = marked.starts_with(mark);
    if (found) marked.remove_prefix(mark.size());
    return found;
  };
  while (!marked.empty()) {
    const auto at = static_cast<std::uint32_t>(text.size());
    if (take("«")) {
      open.push_back(ranges.size());
      ranges.push_back({at, at});
    } else if (take("»")) {
      if (open.empty()) throw std::invalid_argument("a fixture closes a range that is not open");
      ranges[open.back()].end = at;
      open.pop_back();
    } else if (take("‸")) {
      cursor = at;
    } else {
      text += marked.front();
      marked.remove_prefix(1);
    }
  }
}

std::shared_ptr<const Analysis> analyzed(std::string_view text, std::string_view date,
                                         Method method) {
  AnalysisOptions options{.method = method};
  if (!date.empty()) options.date = *parse_date(date);
  return analyze(std::string(text), options);
}

}  // namespace thence
