#include "entities/known_people.h"

#include "syntax/parser.h"

namespace thence {
namespace {

// The words in folded case, without a leading "the".
std::string words_of(const Sentence& sentence, TokenRange tokens) {
  std::string words;
  for (TokenId id = tokens.start; id < tokens.end; ++id) {
    if (id > tokens.start || sentence.folded(id) != "the") (words += sentence.folded(id)) += ' ';
  }
  return words;
}

}  // namespace

KnownPeople::KnownPeople(std::span<const KnownPerson> people) {
  for (const KnownPerson& person : people) {
    const auto add = [&](const Sentence& name) {
      by_words_.try_emplace(words_of(name, {0, name.size()}), members_.size());
    };
    Sentence name = tokenize(person.name);
    Member member{person.name};
    if (name.size() > 0) {
      add(name);
      for (const std::string& alias : person.aliases) add(tokenize(alias));
      const Matrix vectors = encode_words(features_of(name));
      const Parse parse = parse_sentence(std::move(name), vectors);
      member.key = name_key(parse, {0, parse.size()});
    }
    members_.push_back(std::move(member));
  }
}

void KnownPeople::rename(const Parse& parse, std::span<const Mention> mentions,
                         SentenceTraits& sentence) const {
  for (std::size_t n = 0; n < mentions.size() && !members_.empty(); ++n) {
    const auto found = by_words_.find(words_of(parse, mentions[n].tokens));
    if (found == by_words_.end() || key(found->second).size == 0) continue;
    MentionTraits& traits = sentence.mentions[n];
    traits.form = Mention::Form::kName;
    traits.pronoun = Pronoun::kNone;
    traits.person = kCertain;
    traits.determiner = Determiner::kNone;
    traits.name = key(found->second);
    traits.text = members_[found->second].name;
  }
}

}  // namespace thence
