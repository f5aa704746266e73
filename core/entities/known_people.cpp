#include "entities/known_people.h"

#include <utility>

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
                         SentenceTraits& sentence, PhrasePool& phrases) const {
  for (std::size_t n = 0; n < mentions.size() && !members_.empty(); ++n) {
    const auto found = by_words_.find(words_of(parse, mentions[n].tokens));
    if (found == by_words_.end() || members_[found->second].key.size == 0) continue;
    const Member& member = members_[found->second];
    MentionTraits& traits = sentence.mentions[n];
    traits.form = Mention::Form::kName;
    traits.pronoun = Pronoun::kNone;
    traits.person = kCertain;
    traits.determiner = Determiner::kNone;
    phrases.release(std::exchange(traits.phrase, phrases.add(member.name, member.key)));
  }
}

void KnownPeople::set_name(std::uint32_t entity, const NameKey* name) {
  for (Member& member : members_) {
    member.bearers.erase(entity);
    if (name == nullptr || name->size == 0 || member.key.size == 0) continue;
    const bool is_whole = name->includes(member.key);
    if (is_whole || member.key.includes(*name)) member.bearers[entity] = is_whole;
  }
}

std::vector<std::optional<EntityId>> KnownPeople::entities(
    const std::function<EntityId(std::uint32_t)>& id_of) const {
  std::vector<std::optional<EntityId>> found;
  for (const Member& member : members_) {
    std::optional<EntityId>& first = found.emplace_back();
    for (const auto& [entity, is_whole] : member.bearers) {
      if ((is_whole || member.bearers.size() == 1) && (!first || id_of(entity) < *first))
        first = id_of(entity);
    }
  }
  return found;
}

}  // namespace thence
