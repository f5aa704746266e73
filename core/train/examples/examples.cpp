#include "examples.h"

namespace thence {

Json json_of(Range range) { return Json::array({range.start, range.end}); }

Json json_of(const Matrix& matrix) {
  Json rows = Json::array();
  for (std::size_t r = 0; r < matrix.rows(); ++r) rows.push_back(matrix[r]);
  return rows;
}

Json json_of(const Choice& choice) {
  Json options = Json::array();
  for (const Features& option : choice.options) options.push_back(option.hashes());
  return {{"common", choice.common.hashes()},
          {"common_vector", json_of(choice.common_vector)},
          {"options", options},
          {"option_vectors", json_of(choice.option_vectors)}};
}

std::shared_ptr<const Analysis> read(const Json& row) {
  AnalysisOptions options{.format = *format_named(row.at("format").get<std::string>()),
                          .detail = Detail::kEvents};
  if (row.at("date").is_string()) options.date = *parse_date(row["date"].get<std::string>());
  return analyze(row.at("text"), options);
}

}  // namespace thence
