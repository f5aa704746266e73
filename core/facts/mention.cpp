#include "facts/mention.h"

#include "base/words.h"
#include "facts/personhood.h"
#include "facts/proper_name.h"

namespace thence {
namespace {

bool is_argument(Relation relation) {
  return is_one_of(relation, {Relation::kNsubj, Relation::kNsubjPass, Relation::kObj,
                              Relation::kIobj, Relation::kNmodPoss});
}

std::optional<Mention> pronoun_at(const Parse& parse, TokenId id) {
  const Word& word = parse.words[id];
  if (word.pos != Pos::kPron && word.pos != Pos::kDet) return std::nullopt;
  const Pronoun pronoun = singular_pronoun(parse.folded(id));
  // "It is true that…" refers to nothing.
  if (pronoun == Pronoun::kNone || (pronoun == Pronoun::kIt && word.relation == Relation::kExpl)) {
    return std::nullopt;
  }
  Mention mention{{id, id + 1}, id, Mention::Form::kPronoun, pronoun == Pronoun::kIt ? 0.0F : 1.0F};
  if (pronoun == Pronoun::kHe) mention.female = 0;
  if (pronoun == Pronoun::kShe) mention.female = 1;
  return mention;
}

// Marks the nouns that have "the" or a possessor, and those that a copula equates with a subject.
std::vector<char> identified_nouns(const Parse& parse) {
  std::vector<char> identified(parse.size());
  for (TokenId id = 0; id < parse.size(); ++id) {
    const Word& word = parse.words[id];
    if (word.relation == Relation::kNmodPoss || word.relation == Relation::kCop ||
        (word.relation == Relation::kDet && parse.folded(id) == "the")) {
      identified[word.head] = true;
    }
  }
  return identified;
}

std::optional<Mention> description_at(const Parse& parse, TokenId id, bool is_identified,
                                      const Matrix& vectors) {
  const Word& word = parse.words[id];
  if (word.pos != Pos::kNoun || word.penn == Penn::kNns) return std::nullopt;
  const std::string_view noun = parse.folded(id);
  const bool may_be_person = look_up_person_word(noun).is(PersonWord::kNoun) || kinship(noun);
  if (word.relation == Relation::kCompound) {
    // "The actor Leo Finch", but not "the actor training scheme".
    const bool precedes_name = id + 1 < parse.size() && parse.words[id + 1].pos == Pos::kPropn;
    if (!may_be_person || !precedes_name) return std::nullopt;
  }
  const bool is_of_note =
      is_identified || is_argument(word.relation) || word.relation == Relation::kAppos;
  if (!is_of_note && !may_be_person) return std::nullopt;
  Mention mention{{id, id + 1}, id, Mention::Form::kDescription};
  if (may_be_person) judge_personhood(parse, vectors, mention);
  return is_of_note || mention.person >= 0.5F ? std::optional(mention) : std::nullopt;
}

// "May" in "May Reed" and "August" in "August Strindberg" are not dates.
bool is_part_of_name(const Parse& parse, const TimeExpression& time) {
  const TokenId word = time.tokens.start;
  return time.tokens.size() == 1 && word + 1 < parse.size() &&
         parse.words[word + 1].pos == Pos::kPropn && parse.words[word + 1].head == word &&
         look_up_person_word(parse.folded(word)).is_given_name();
}

}  // namespace

std::vector<Mention> find_mentions(const Parse& parse, std::span<const TimeExpression> times,
                                   const Matrix& vectors) {
  const std::vector<char> identified = identified_nouns(parse);
  std::vector<Mention> mentions;
  for (TokenId id = 0; id < parse.size(); ++id) {
    while (!times.empty() && (times[0].tokens.end <= id || is_part_of_name(parse, times[0]))) {
      times = times.subspan(1);
    }
    const TokenId limit = times.empty() ? parse.size() : times[0].tokens.start;
    if (const auto pronoun = pronoun_at(parse, id)) {
      mentions.push_back(*pronoun);
    } else if (id >= limit) {
      continue;
    } else if (const auto name = name_from(parse, id, limit)) {
      const std::optional<TokenId> office = office_in(parse, *name);
      mentions.push_back(office ? Mention{*name, *office, Mention::Form::kDescription}
                                : Mention{*name, parse.head_of(*name), Mention::Form::kName});
      judge_personhood(parse, vectors, mentions.back());
      id = name->end - 1;
    } else if (const auto description = description_at(parse, id, identified[id], vectors)) {
      mentions.push_back(*description);
    }
  }
  mentions.shrink_to_fit();
  return mentions;
}

}  // namespace thence
