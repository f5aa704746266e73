#include "entities/name_key.h"

#include "base/hash.h"
#include "base/words.h"
#include "facts/proper_name.h"
#include "syntax/nouns.h"

namespace thence {
namespace {

std::string_view without_stop(std::string_view word) {
  return word.ends_with('.') ? word.substr(0, word.size() - 1) : word;
}

std::uint32_t hash_of(const Parse& parse, TokenId id) {
  return hash_text(without_stop(parse.folded(id)));
}

bool is_legal_form(std::string_view folded) {
  return is_one_of(without_stop(folded), {"inc", "ltd", "corp", "co", "plc", "llc", "gmbh", "ag"});
}

void add_words(const Parse& parse, TokenRange words, NameKey& key) {
  for (TokenId id = words.start; id < words.end; ++id) {
    const std::string_view before = id > words.start ? parse.folded(id - 1) : "";
    std::string_view word = without_stop(parse.folded(id));
    const bool is_elided = word.starts_with("d'");
    if (is_elided) word.remove_prefix(2);
    // A sentence may open with "Van Vogt".
    const bool is_particle = is_one_of(word, {"van", "von", "de"}) && id == words.start;
    if (is_one_of(before, {"\"", "'", "("}) && key.nickname == 0) {
      key.nickname = hash_text(word);
    } else if ((is_capitalised(parse.written(id)) && !is_particle) || is_elided ||
               id + 1 == words.end) {
      // A long name keeps its last word.
      key.size = std::min<std::uint8_t>(key.size + 1, NameKey::kMaxWords);
      const bool is_initial = word.size() == 1 || (word.size() == 3 && word[1] == '.');
      key.slots[key.size - 1U] = {hash_text(word), word.empty() ? '.' : word[0], is_initial};
    }
  }
  key.size = std::max<std::uint8_t>(key.size, 1);
}

void add_spelling(const Parse& parse, TokenRange name, NameKey& key) {
  while (name.size() > 1 && is_legal_form(parse.folded(name.end - 1))) --name.end;
  key.spelling = key.acronym = kHashSeed;
  int initials = 0;
  for (TokenId id = name.start; id < name.end; ++id) {
    key.spelling = hash_text(without_stop(parse.folded(id)), key.spelling);
    if (!is_capitalised(parse.written(id))) continue;
    key.acronym = hash_text(parse.folded(id).substr(0, 1), key.acronym);
    ++initials;
  }
  if (initials < 2) key.acronym = 0;
}

}  // namespace

bool NameKey::has(std::uint32_t word) const {
  return word == nickname || std::ranges::count(words(), word, &Word::hash) > 0;
}

bool NameKey::includes(const NameKey& other) const {
  std::size_t next = 0;
  for (const Word& word : other.words()) {
    if (word.hash == nickname) continue;
    const bool may_be_initial = size > 1 && other.size > 1 && &word != &other.words().back();
    const auto matches = [&](const Word& own) {
      return own.hash == word.hash ||
             (may_be_initial && (own.is_initial || word.is_initial) && own.letter == word.letter);
    };
    while (next < size && !matches(slots[next])) ++next;
    if (next++ >= size) return false;
  }
  return true;
}

NameKey name_key(const Parse& parse, TokenRange name) {
  NameKey key;
  const NameParts parts = parts_of_name(parse, name);
  add_words(parse, parts.words, key);
  add_spelling(parse, name, key);
  if (!parts.titles.empty()) key.title = hash_of(parse, parts.titles.end - 1);
  if (parts.numeral) {
    key.is_junior = parse.folded(*parts.numeral).starts_with('j');
    key.numeral = key.is_junior ? hash_text("jr") : hash_of(parse, *parts.numeral);
  }
  if (parts.place) key.place = hash_of(parse, *parts.place);
  // A following place is part of the name, since many towns have a School of Art.
  if (parse.folded(name.start - 1) == "the" && name.end + 1 < parse.size() &&
      is_one_of(parse.folded(name.end), {"in", "at", "of"}) &&
      parse.words[name.end + 1].pos == Pos::kPropn &&
      parse.words[name.end + 1].time_tag == TimeTag::kOutside) {
    key.place = hash_of(parse, name.end + 1);
  }
  const Noun noun = look_up_noun(parse.folded(parts.words.end - 1));
  if (noun.field != NounField::kUnknown && name.size() > 1) key.noun = noun.lemma;
  return key;
}

}  // namespace thence
