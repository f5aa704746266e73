// Prints the features that the analysis computes, so that training uses exactly the same ones. Each
// job reads one JSON object a line, and writes one in reply. Offsets are in bytes.
#include <iostream>
#include <map>
#include <nlohmann/json.hpp>

#include "discourse/events.h"
#include "discourse/reference_choice.h"
#include "document/document.h"
#include "document/parsed_sentence.h"
#include "examples.h"
#include "learn/nearest_neighbours.h"
#include "papers/anchors.h"
#include "syntax/clauses.h"
#include "syntax/parser.h"
#include "then/classify.h"
#include "then/paper_features.h"

namespace thence {
namespace {

// The "then" at `start`, or null where that is not a word of the prose.
Json then(const Json& row) {
  const auto analysis = read(row);
  const Passage& passage = analysis->passage;
  for (SentenceId id = 0; id < passage.size(); ++id) {
    for (const ThenReading& reading : analysis->parsed[id]->readings) {
      if (passage.sentences()[id].range(reading.token).start != row.at("start")) continue;
      const Place place{id, reading.token};
      return {{"scores", reading.scores},
              {"papers", paper_features(passage.parse(id), reading.token)},
              {"class", json_of(class_choice(passage, place))}};
    }
  }
  return nullptr;
}

// Every clause, in the order that the tracker takes them.
Json clauses(const Json& row) {
  const auto analysis = read(row);
  const Passage& passage = analysis->passage;
  std::vector<Event> events = list_events(passage, {0, passage.size()});
  const std::vector<ClauseFeatures> described = track_by_the_paper(passage, events);
  ReferenceChoices choices(passage);
  Json result = Json::array();
  for (SentenceId id = 0; id < passage.size(); ++id) {
    const Parse& parse = passage.parse(id);
    const std::size_t first = result.size();
    std::vector<std::size_t> steps(parse.clauses.size());
    choices.enter(id);
    for (const ClauseId clause : clauses_from_the_top(parse)) {
      steps[clause] = result.size();
      Json& entry = result.emplace_back(json_of(choices.choice(clause)));
      const std::optional<ClauseId> parent = parse.clauses[clause].parent;
      entry["range"] = json_of(passage.sentences()[id].range(parse.clauses[clause].verb));
      entry["sentence"] = id;
      entry["parent"] = parent ? Json(steps[*parent]) : Json();
      entry["main"] = main_clause(parse) == clause;
      entry["papers"] = described[first + clause];
      for (const std::optional<TimeId> time : choices.candidates()) {
        entry["values"].push_back(passage.value_of(time));
      }
    }
  }
  return result;
}

// Runs k-NN over `instances` for each k in `ks`. It classifies `queries` or, if there are none,
// each instance by leaving it out.
Json neighbours(const Json& row) {
  std::vector<std::uint32_t> values;
  for (const Json& instance : row.at("instances")) {
    for (const Json& value : instance) values.push_back(value);
  }
  const std::vector<std::uint32_t> labels = row.at("labels");
  const NearestNeighbours memory(values, labels);
  Json result = Json::array();
  for (const std::size_t k : row.at("ks")) {
    std::vector<std::uint32_t> said;
    if (row.contains("queries")) {
      for (const std::vector<std::uint32_t> query : row["queries"]) {
        said.push_back(memory.classify(query, k).label);
      }
    } else {
      for (std::size_t n = 0; n < labels.size(); ++n) said.push_back(memory.leave_out(n, k).label);
    }
    result.push_back(said);
  }
  return result;
}

// The vectors, tags and tree of `words`, which are tokens already.
Json parse(const Json& row) {
  std::string text;
  std::vector<Span> tokens;
  for (const std::string word : row.at("words")) {
    const auto start = static_cast<std::uint32_t>(text.size());
    text += word + " ";
    tokens.push_back({start, start + static_cast<std::uint32_t>(word.size())});
  }
  const Sentence sentence(text, tokens);
  const Matrix vectors = encode_words(features_of(sentence));
  Json result = {{"vectors", json_of(vectors)}};
  for (const Word& word : parse_sentence(sentence, vectors).words) {
    result["upos"].push_back(word.pos);
    result["head"].push_back(word.head);
    result["relation"].push_back(word.relation);
  }
  return result;
}

}  // namespace
}  // namespace thence

int main(int argc, char** argv) {
  using namespace thence;
  const std::map<std::string_view, Json (*)(const Json&)> jobs{
      {"age", age_example},
      {"event-pairs", event_pair_examples},
      {"event-links", event_link_examples},
      {"tenses", tense_examples},
      {"then", then},
      {"anaphor", anaphor_example},
      {"answer", reader_answer},
      {"word-questions", word_questions},
      {"clause-questions", clause_questions},
      {"mentions", mention_examples},
      {"pronouns", pronoun_examples},
      {"clauses", clauses},
      {"neighbours", neighbours},
      {"parse", parse}};
  if (argc != 2 || !jobs.contains(argv[1])) {
    std::cerr << "usage: thence-examples JOB < rows.jsonl\njobs:";
    for (const auto& [name, job] : jobs) std::cerr << ' ' << name;
    std::cerr << '\n';
    return 2;
  }
  std::ios::sync_with_stdio(false);
  for (std::string line; std::getline(std::cin, line);) {
    std::cout << jobs.at(argv[1])(Json::parse(line)) << '\n';
  }
}
