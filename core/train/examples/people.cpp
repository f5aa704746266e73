#include <map>

#include "entities/resolution.h"
#include "examples.h"
#include "facts/personhood.h"
#include "facts/proper_name.h"
#include "syntax/nouns.h"
#include "syntax/parser.h"

namespace thence {
namespace {

// Every noun that may refer to a person, whatever the classifier decided.
std::vector<Mention> nouns_of(const Parse& parse) {
  std::vector<Mention> nouns;
  for (TokenId id = 0; id < parse.size(); ++id) {
    if (parse.words[id].pos == Pos::kNoun && parse.words[id].penn != Penn::kNns &&
        look_up_person_word(parse.folded(id)).is(PersonWord::kNoun)) {
      nouns.push_back({{id, id + 1}, id, Mention::Form::kDescription});
    }
  }
  return nouns;
}

Json described(const PlacedSentence& sentence, const Mention& mention, const Matrix& vectors) {
  const Parse& parse = *sentence.parse;
  const Relation relation = parse.words[mention.head].relation;
  const TokenId end = mention.tokens.end;
  Json entry = {{"range", json_of(sentence.range(mention.tokens))},
                {"form", mention.form},
                {"words", {parse.folded(mention.head)}},
                {"is_subject", relation == Relation::kNsubj || relation == Relation::kNsubjPass},
                {"is_predicate", parse.child(mention.head, Relation::kCop).has_value()},
                {"before", parse.folded(mention.tokens.start - 1)},
                {"after", {parse.folded(end), parse.folded(end + 1), parse.folded(end + 2)}}};
  if (mention.form == Mention::Form::kPronoun) return entry;
  entry["choice"] = json_of(personhood_choice(parse, mention, vectors));
  TokenRange words = mention.tokens;
  if (mention.form == Mention::Form::kName) {
    const NameParts parts = parts_of_name(parse, mention.tokens);
    words = parts.words;
    entry["title"] = parts.titles.empty() ? "" : parse.folded(parts.titles.end - 1);
  }
  entry["field"] = look_up_noun(parse.folded(words.end - 1)).field;
  entry["words"].clear();
  for (TokenId id = words.start; id < words.end; ++id) {
    entry["words"].push_back(parse.folded(id));
    entry["uses"].push_back(look_up_person_word(parse.folded(id)).uses);
  }
  return entry;
}

}  // namespace

Json mention_examples(const Json& row) {
  const auto analysis = read(row);
  Json result = Json::array();
  for (SentenceId id = 0; id < analysis->sentences.size(); ++id) {
    const Parse& parse = analysis->parse(id);
    std::vector<Mention> mentions = row.at("nouns") ? nouns_of(parse) : std::vector<Mention>();
    for (const Mention& mention : analysis->facts(id).mentions) {
      if (mention.form != Mention::Form::kDescription) mentions.push_back(mention);
    }
    const Matrix vectors = encode_words(features_of(parse));
    for (const Mention& mention : mentions) {
      result.emplace_back(described(analysis->sentences[id], mention, vectors))["sentence"] = id;
    }
  }
  return result;
}

Json pronoun_examples(const Json& row) {
  const auto analysis = read(row);
  const auto range_of = [&](MentionPlace place) {
    const Mention& mention = analysis->facts(place.sentence).mentions[place.index];
    return json_of(analysis->sentences[place.sentence].range(mention.tokens));
  };
  Json questions = Json::array();
  Json joins = Json::array();
  std::map<EntityId, MentionPlace> last_nouns;
  const auto on_question = [&](MentionPlace place, const PronounQuestion& question,
                               const Referents& referents) {
    Json& entry = questions.emplace_back(json_of(pronoun_choice(question)));
    entry["range"] = range_of(place);
    entry["candidates"] = Json::array();
    for (const EntityId id : std::span(question.candidates).first(question.size)) {
      entry["candidates"].push_back({{"noun", range_of(last_nouns.at(id))},
                                     {"entity", id},
                                     {"is_named", referents[id].is_named()}});
    }
  };
  Resolution resolution(
      {on_question, [&](MentionPlace place, EntityId id) { last_nouns[id] = place; }});
  std::vector<SentenceTraits> traits(analysis->sentences.size());
  for (SentenceId id = 0; id < traits.size(); ++id)
    traits[id] = read_traits(analysis->sentences[id], analysis->facts(id), resolution.phrases());
  resolution.replace(Splice::of(0, 0, analysis->sentences.size()), std::move(traits));
  resolution.resolve([&](SentenceId id, std::span<const std::optional<Join>> resolved) {
    for (std::size_t n = 0; n < resolved.size(); ++n) {
      if (!resolved[n]) continue;
      joins.push_back({{"range", range_of({id, static_cast<MentionIndex>(n)})},
                       {"entity", resolved[n]->entity}});
    }
  });
  return {{"questions", questions}, {"joins", joins}};
}

}  // namespace thence
