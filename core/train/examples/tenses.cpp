#include "document/parsed_sentence.h"
#include "examples.h"
#include "facts/tense_features.h"

namespace thence {

Json tense_examples(const Json& row) {
  const auto analysis = read(row);
  Json result = Json::array();
  for (const Time& time : analysis->times) {
    const Meaning& meaning = time.meaning();
    if (!meaning.is_placed()) continue;
    const ParsedSentence& sentence = *analysis->parsed[time.sentence];
    const auto index = static_cast<std::uint32_t>(time.expression - sentence.times.data());
    const auto interval = time.calendar ? interval_of(*time.calendar) : std::nullopt;
    result.push_back({
        {"features", tense_features(sentence.parse, sentence.times, index).hashes()},
        {"range", json_of(time.range)},
        {"seconds", interval ? Json{interval->start, interval->end} : Json()},
        {"has_year", meaning.root().written.year.has_value()},
        {"has_month", meaning.written.month.has_value()},
        {"step", is_offset_from_now(meaning) ? static_cast<int>(meaning.root().direction) : 0},
    });
  }
  return result;
}

}  // namespace thence
