#include "config/installed_reader.h"
#include "discourse/event_questions.h"
#include "discourse/events.h"
#include "document/parsed_sentence.h"
#include "examples.h"
#include "then/antecedent.h"
#include "then/classify.h"
#include "then/then_questions.h"

namespace thence {
namespace {

Json range_of(const Analysis& analysis, Place word) {
  return json_of(analysis.sentences[word.sentence].range(word.token));
}

// The tokens that a range of the source touches, in the first sentence that has any.
std::optional<std::pair<SentenceId, TokenRange>> tokens_at(const Analysis& analysis, Range range) {
  const auto sentence = std::ranges::partition_point(
      analysis.sentences, [&](const PlacedSentence& s) { return s.range().end <= range.start; });
  if (sentence == analysis.sentences.end()) return std::nullopt;
  std::optional<TokenRange> tokens;
  for (TokenId id = 0; id < sentence->parse->size(); ++id) {
    if (sentence->range(id).overlaps(range)) tokens = {tokens ? tokens->start : id, id + 1};
  }
  if (!tokens) return std::nullopt;
  return std::pair(static_cast<SentenceId>(sentence - analysis.sentences.begin()), *tokens);
}

}  // namespace

Json json_of(const Question& question) {
  Json queries = Json::array();
  for (const auto& [head, features, first, second] : question.queries) {
    queries.push_back({head, features[0], features[1], features[2],
                       static_cast<std::int32_t>(first), static_cast<std::int32_t>(second)});
  }
  return {{"text", question.text}, {"queries", queries}};
}

Json reader_answer(const Json& row) {
  if (const auto problem = installed_reader().problem_in(ReaderMode::kFull))
    throw std::runtime_error(problem->message);
  Question question{row.at("text")};
  for (const Json& query : row.at("queries"))
    question.queries.push_back({query[0], {query[1], query[2], query[3]}, query[4], query[5]});
  return installed_reader().reader->answer(question);
}

Json anaphor_example(const Json& row) {
  const auto analysis = read(row);
  const Passage& passage = analysis->passage;
  const auto found = tokens_at(*analysis, {row.at("start"), row.at("end")});
  if (!found) return nullptr;
  auto [sentence, tokens] = *found;
  const Parse& parse = passage.parse(sentence);
  if (parse.folded(tokens.end - 1) != "then") {
    const std::vector<Cousin>& cousins = analysis->parsed[sentence]->cousins;
    const auto cousin =
        std::ranges::find(cousins, tokens.end, [](auto& c) { return c.tokens.end; });
    if (cousin == cousins.end()) return nullptr;
    tokens = cousin->tokens;
  }
  const auto [choice, candidates] =
      antecedent_choice(passage, reference_lookup(passage, analysis->events), sentence, tokens);
  Json result = json_of(choice);
  result["scores"] = antecedent_scores(choice);
  result["question"] = json_of(antecedent_question(passage, sentence, tokens, candidates));
  for (const Antecedent& candidate : candidates) {
    const auto dating = candidate.time || candidate.kind == AntecedentKind::kNone
                            ? std::nullopt
                            : passage.time_dating(candidate.word);
    result["candidates"].push_back({{"kind", name(candidate.kind)},
                                    {"range", json_of(candidate.range)},
                                    {"value", candidate.value},
                                    {"dated", dating ? passage.value_of(dating) : ""}});
  }
  return result;
}

Json word_questions(const Json& row) {
  const auto analysis = read(row);
  Json result = Json::array();
  for (const ThenOrThan& word : analysis->thens_and_thans) {
    Json& entry =
        result.emplace_back(Json{{"range", range_of(*analysis, word.place)},
                                 {"than", word.than_probability},
                                 {"swap", json_of(swap_question(analysis->passage, word.place))}});
    const auto then = std::ranges::find(analysis->thens, word.place, &Then::place);
    if (then == analysis->thens.end()) continue;
    entry["shares"] = then->shares;
    const auto& readings = analysis->parsed[word.place.sentence]->readings;
    entry["scores"] =
        class_scores(analysis->passage, word.place,
                     *std::ranges::find(readings, word.place.token, &ThenReading::token));
    entry["class"] = json_of(class_question(analysis->passage, word.place));
  }
  return result;
}

Json clause_questions(const Json& row) {
  const auto analysis = read(row);
  const Passage& passage = analysis->passage;
  Json result = Json::array();
  for (SentenceId id = 0; id < passage.size();) {
    const ClauseQuestion asked = clause_question(passage, id);
    id = asked.sentences.end;
    Json& entry = result.emplace_back(json_of(asked.question));
    entry["verbs"] = entry["pairs"] = entry["values"] = Json::array();
    entry["today"] = passage.today_value();
    for (const Place verb : asked.verbs) entry["verbs"].push_back(range_of(*analysis, verb));
    for (const TimeId time : asked.times) entry["values"].push_back(passage.value_of(time));
    for (const auto& [earlier, later] : asked.pairs) {
      entry["pairs"].push_back({range_of(*analysis, earlier), range_of(*analysis, later)});
    }
  }
  return result;
}

}  // namespace thence
