#include "facts/personhood.h"

#include "base/words.h"
#include "facts/proper_name.h"
#include "learn/encoder.h"
#include "models/models.h"
#include "syntax/nouns.h"

namespace thence {
namespace {

enum Class : std::uint8_t { kThing, kMan, kWoman };

constexpr float kLeast = 0.002F;

std::string_view ending(std::string_view word, std::size_t letters) {
  return word.substr(word.size() - std::min(word.size(), letters));
}

void describe_name(const Parse& parse, TokenRange name, Features& features) {
  const NameParts parts = parts_of_name(parse, name);
  const std::string_view first = parse.folded(parts.words.start);
  const std::string_view last = parse.folded(parts.words.end - 1);
  const bool is_single = parts.words.size() == 1;
  const bool is_titled = !parts.titles.empty();
  const int first_uses = look_up_person_word(first).uses;
  const int last_uses = look_up_person_word(last).uses;
  constexpr int kGiven = PersonWord::kMaleName | PersonWord::kFemaleName;
  features.add("name", bucket(parts.words.size(), {2, 3, 4, 6}), is_titled);
  features.add("first", first);
  features.add("last", last);
  features.add("first uses", first_uses, is_single);
  features.add("given", first_uses & kGiven, is_single, (first_uses & PersonWord::kSurname) != 0);
  features.add("given and title", first_uses & kGiven, is_single, is_titled);
  features.add("last uses", last_uses, is_single);
  features.add("last field", look_up_noun(last).field, is_single);
  features.add("given and field", (first_uses & kGiven) != 0, is_single, look_up_noun(last).field);
  features.add("only given", (first_uses & ~kGiven) == 0 && first_uses != 0, is_single);
  features.add("first field", look_up_noun(first).field, is_single);
  features.add("first ending", ending(first, 1), is_single);
  features.add("first ending", ending(first, 2));
  features.add("last ending", ending(last, 3));
  features.add("parts", parts.sex, parts.numeral.has_value(), parts.place.has_value());
  features.add("capitals", std::ranges::none_of(parse.written(name.end - 1), is_ascii_lower));
  features.add("initial", first.size() == 2 && first.ends_with('.'));
  if (is_titled) features.add("title", parse.folded(parts.titles.end - 1));
  for (TokenId id = parts.words.start + 1; id + 1 < parts.words.end; ++id) {
    features.add("middle", parse.folded(id));
    features.add("middle given", look_up_person_word(parse.folded(id)).uses & kGiven);
  }
}

void describe_noun(const Parse& parse, TokenId noun, Features& features) {
  features.add("noun", parse.folded(noun));
  features.add("noun uses", look_up_person_word(parse.folded(noun)).uses % PersonWord::kMaleName);
  features.add("noun field", look_up_noun(parse.folded(noun)).field);
  features.add("noun ending", ending(parse.folded(noun), 3));
}

// A title, a word of kinship or the dictionary outranks the classifier.
Sex stated_sex(const Parse& parse, const Mention& mention) {
  if (mention.form == Mention::Form::kName) return parts_of_name(parse, mention.tokens).sex;
  const std::string_view noun = parse.folded(mention.head);
  if (const std::optional<Kin> kin = kinship(noun)) return kin->sex;
  const PersonWord word = look_up_person_word(noun);
  if (word.is(PersonWord::kFemaleNoun)) return Sex::kFemale;
  return word.is(PersonWord::kMaleNoun) ? Sex::kMale : title_sex(noun).value_or(Sex::kUnknown);
}

// The classifier's sex is trusted only with a given name. Most surnames and nouns in its training
// text are men's, and that bias says nothing about a new one.
bool has_given_name(const Parse& parse, const Mention& mention) {
  if (mention.form != Mention::Form::kName) return false;
  const TokenRange words = parts_of_name(parse, mention.tokens).words;
  const PersonWord first = look_up_person_word(parse.folded(words.start));
  return words.size() > 1 || first.is_given_name();
}

// "Scott" and "Leslie" are given names too.
bool may_be_surname(const Parse& parse, const Mention& name) {
  const TokenRange words = parts_of_name(parse, name.tokens).words;
  return words.size() == 1 &&
         look_up_person_word(parse.folded(words.start)).is(PersonWord::kSurname);
}

// The odds of a woman according to the lists of given names. The classifier underrates the lists,
// because its training text has few rare names and four men to each woman.
float listed_odds(const Parse& parse, const Mention& name) {
  const TokenRange words = parts_of_name(parse, name.tokens).words;
  const PersonWord first = look_up_person_word(parse.folded(words.start));
  if (may_be_surname(parse, name) ||
      first.is(PersonWord::kMaleName) == first.is(PersonWord::kFemaleName))
    return 1;
  return first.is(PersonWord::kFemaleName) ? 20 : 0.2F;
}

}  // namespace

Choice personhood_choice(const Parse& parse, const Mention& mention, const Matrix& vectors) {
  Choice choice{.common_vector = Matrix(1, kVectorWidth), .options = std::vector<Features>(1)};
  std::ranges::copy(vectors[mention.head], choice.common_vector[0].begin());
  Features& features = choice.common;
  if (mention.form == Mention::Form::kName) {
    describe_name(parse, mention.tokens, features);
  } else {
    describe_noun(parse, mention.head, features);
  }
  const Word& head = parse.words[mention.head];
  const TokenId end = mention.tokens.end;
  const std::string_view before = parse.folded(mention.tokens.start - 1);
  features.add("before", mention.form, before);
  features.add("noun before", look_up_person_word(before).is(PersonWord::kUsualNoun));
  features.add("after", parse.folded(end));
  if (parse.folded(end) == ",") features.add("after comma", parse.folded(end + 1));
  features.add("relation", mention.form, head.relation);
  features.add("governor", head.relation, parse.folded(head.head));
  return choice;
}

void judge_personhood(const Parse& parse, const Matrix& vectors, Mention& mention) {
  static const Ranker classifier(people_weights(), "personhood");
  Matrix scores = classifier.score(personhood_choice(parse, mention, vectors));
  const std::span<float> shares = scores[0];
  softmax(shares);
  // Only a pronoun is certain.
  mention.person = std::clamp(1 - shares[kThing], kLeast, 1 - kLeast);
  // The classifier has seen few capitalised nouns, so a title overrides it.
  if (mention.form == Mention::Form::kDescription && title_sex(parse.folded(mention.head)) &&
      is_capitalised(parse.written(mention.head))) {
    mention.person = std::max(mention.person, 0.95F);
  }
  if (const Sex sex = stated_sex(parse, mention); sex != Sex::kUnknown) {
    mention.female = sex == Sex::kFemale ? 1 : 0;
  } else if (has_given_name(parse, mention)) {
    const float odds =
        listed_odds(parse, mention) * (shares[kWoman] + kLeast) / (shares[kMan] + kLeast);
    const bool is_decisive = odds < 0.02F || odds > 50;
    if (is_decisive || !may_be_surname(parse, mention))
      mention.female = std::clamp(odds / (1 + odds), kLeast, 1 - kLeast);
  }
}

}  // namespace thence
