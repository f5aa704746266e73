// The events of a timeline's JSON as a table of date, event, people, basis, file and line. The
// document's words are escaped, so that they cannot become a formula or markup.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

namespace thence {

std::string timeline_csv(const nlohmann::json& timeline);

// A step of a conflict's chain: the words, and the part that they play.
std::string step_in_words(const nlohmann::json& step);

// The conflicts follow the table, each with its chain.
std::string timeline_markdown(const nlohmann::json& timeline);

}  // namespace thence
