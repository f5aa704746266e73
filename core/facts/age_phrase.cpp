#include "facts/age_phrase.h"

#include "facts/person_words.h"

#include <algorithm>
#include <array>

#include "base/words.h"
#include "facts/occurrences.h"
#include "learn/encoder.h"
#include "models/models.h"
#include "syntax/nouns.h"
#include "syntax/verbs.h"
#include "text/token_patterns.h"

namespace thence {
namespace {

constexpr int kOldest = 122;
constexpr std::string_view kDegrees = "just|only|barely|then|now|already|still";
constexpr std::string_view kHedges = "about|around|approximately|roughly|nearly|almost|perhaps";

// "I was but fifteen".
bool is_degree(const Parse& parse, TokenId id) {
  return is_any(parse.folded(id), kDegrees) ||
         (parse.folded(id) == "but" && id > 0 && parse.words[id - 1].pos == Pos::kAux);
}

float person_at(const SentenceFacts& facts, std::optional<TokenId> token) {
  const Mention* mention = token ? facts.mention_at(*token) : nullptr;
  return mention ? mention->person : 0;
}

float age_probability(const Choice& choice) {
  static const Ranker classifier(age_weights(), "age");
  Matrix scores = classifier.score(choice);
  softmax(scores[0]);
  return scores[0][1];
}

// "In her late forties".
std::optional<AgePhrase> decade_at(const Parse& parse, TokenId noun) {
  constexpr auto kDecades = std::to_array<std::string_view>(
      {"teens", "twenties|20s", "thirties|30s", "forties|40s", "fifties|50s", "sixties|60s",
       "seventies|70s", "eighties|80s", "nineties|90s"});
  if (!parse.folded(noun).ends_with('s') ||
      !reads_up_to(parse, noun, "in his|her|my early|mid|late? -?"))
    return std::nullopt;
  const auto decade = std::ranges::find_if(
      kDecades, [&](std::string_view names) { return is_any(parse.folded(noun), names); });
  if (decade == kDecades.end()) return std::nullopt;
  const TokenId in = *find_any(parse, tokens_before(noun, 4), "his|her|my") - 1;
  const int first = static_cast<int>(decade - kDecades.begin()) * 10 + 10;
  return AgePhrase{{in, noun + 1}, {noun, noun}, first + 5, first - 1, first + 10};
}

// "In her eighty-second year" she is eighty-one.
std::optional<AgePhrase> year_of_life(const Parse& parse, const Numeral& ordinal) {
  constexpr int kLongestCourse = 12;
  const auto [start, end] = ordinal.tokens;
  if (ordinal.value <= kLongestCourse || !reads_up_to(parse, start, "in his|her|my") ||
      parse.folded(end) != "year" || !is_one_of(parse.folded(end + 1), {",", ".", ";", "and"}))
    return std::nullopt;
  // Some writers use it loosely, for eighty-two.
  return AgePhrase{
      {start - 2, end + 1}, {end, end}, ordinal.value - 1, ordinal.value - 1, ordinal.value};
}

// "At seventy-two" must be an age: it is too high for an hour, and prices and scores are written in
// figures.
bool is_spelt_out_after_at(const Parse& parse, const Numeral& numeral) {
  constexpr int kLastHour = 12;
  const auto [start, end] = numeral.tokens;
  const bool counts =
      end < parse.size() && (is_one_of(parse.words[end].pos, {Pos::kNoun, Pos::kAdj, Pos::kNum}) ||
                             is_any(parse.folded(end), "of|per|a|an|past|-"));
  return parse.folded(start - 1) == "at" && numeral.value > kLastHour && !counts &&
         !is_ascii_digit(parse.folded(start).front());
}

std::optional<AgePhrase> number_at(const Parse& parse, const SentenceFacts& facts,
                                   const Matrix& vectors, const Numeral& numeral) {
  auto [start, end] = numeral.tokens;
  // "21 or 22 years old".
  const auto other = parse.folded(end) == "or" ? numeral_at(parse, end + 1) : std::nullopt;
  if (other && other->value == numeral.value + 1 &&
      (reads_from(parse, other->tokens.end, "years old|of") ||
       reads_up_to(parse, start, "aged|age of?"))) {
    const TokenId first = start - is_any(parse.folded(start - 1), kHedges);
    const auto word = find_any(parse, tokens_before(first, 2), "age|aged");
    const TokenId last = other->tokens.end + (word ? 0 : 2);
    return AgePhrase{{word.value_or(first), last},
                     {start, start},
                     numeral.value,
                     numeral.value - (first < start),
                     other->value + (first < start)};
  }
  // Part of a larger number, a range or a fraction.
  if (is_any(parse.folded(start - 1), "-|/|hundred") || reads_from(parse, end, "and a half") ||
      (is_any(parse.folded(end), "to|or|and|-") && numeral_at(parse, end + 1)) ||
      (is_any(parse.folded(start - 1), "to|or|and") && start > 1 && numeral_at(parse, start - 2)))
    return std::nullopt;
  AgePhrase age{numeral.tokens, numeral.tokens, numeral.value, numeral.value, numeral.value};
  bool marked = true;
  if (reads_from(parse, end, "- year - old") || reads_from(parse, end, "- years - old")) {
    end += 4;
  } else if (reads_from(parse, end, "years|year of age") || reads_from(parse, end, "years - old")) {
    end += 3;
  } else if (reads_from(parse, end, "years|year old")) {
    end += 2;
  } else {
    marked = false;
  }
  const std::string_view before = parse.folded(start - 1);
  if (is_any(before, kHedges)) {
    const int give = 1 + numeral.value / 12;
    age.least -= give;
    age.most += is_one_of(before, {"nearly", "almost"}) ? 0 : give;
  } else if (reads_up_to(parse, start, "not quite")) {
    start -= 2;
    age.least -= 1;
    age.most -= 1;
  } else if (reads_up_to(parse, start, "no|not more than")) {
    start -= 3;
    age.least -= 3;
  } else if (is_any(before, "over|under|than|least|most|past|yet")) {
    return std::nullopt;
  }
  start -= is_any(before, kHedges) || is_degree(parse, start - 1);
  if (const auto word = find_any(parse, tokens_before(start, 2), "age|aged");
      word && reads_as(parse, {*word + 1, start}, "of?")) {
    if (!marked && is_any(parse.folded(end), "month*|week*|day*|hour*")) return std::nullopt;
    end += !marked && parse.folded(end) == "years";
    marked = true;
    start = *word;
    // "At the ripe old age of".
    if (const auto article = find_any(parse, tokens_before(start, 3), "the");
        article && parse.folded(start) == "age")
      start = *article;
  }
  if (!marked) {
    const auto choice = age_choice(parse, facts, vectors, numeral);
    const bool is_plain =
        is_spelt_out_after_at(parse, numeral) || opens_verbless_profile(parse, numeral.tokens);
    const float probability = is_plain ? 1 : choice ? age_probability(*choice) : 0;
    if (probability < 0.4F) return std::nullopt;
    // A verb of buying or selling has a price after "at".
    const auto clause = parse.words[start].clause;
    const bool may_be_price =
        clause && parse.folded(start - 1) == "at" &&
        look_up_verb(parse.folded(parse.clauses[*clause].verb)).field == VerbField::kPossession;
    age.basis = probability < 0.7F || may_be_price ? Basis::kGuessed : Basis::kDerived;
  }
  if (start > 0 && parse.words[start - 1].pos == Pos::kAdp) --start;
  age.tokens = {start, end};
  return age;
}

}  // namespace

bool opens_verbless_profile(const Parse& parse, TokenRange numeral) {
  return !numeral.empty() && reads_as(parse, {0, numeral.start}, "\"?") &&
         parse.folded(numeral.end) == "," && !is_ascii_digit(parse.folded(numeral.start).front()) &&
         std::ranges::none_of(parse.clauses, &Clause::finite) &&
         look_up_person_word(parse.folded(numeral.end + 1 + (parse.folded(numeral.end + 1) == "a")))
             .is(PersonWord::kUsualNoun);
}

std::vector<AgePhrase> find_ages(const Parse& parse, std::span<const TimeExpression> times,
                                 const SentenceFacts& facts, const Matrix& vectors) {
  std::vector<AgePhrase> ages;
  for (TokenId id = 0; id < parse.size(); ++id) {
    if (const auto age = decade_at(parse, id)) ages.push_back(*age);
    const auto numeral = parse.words[id].pos == Pos::kNum ? numeral_at(parse, id) : std::nullopt;
    if (!numeral) continue;
    id = numeral->tokens.end - 1;
    if (const auto age = numeral->ordinal ? year_of_life(parse, *numeral) : std::nullopt)
      ages.push_back(*age);
    if (numeral->ordinal || numeral->value < 1 || numeral->value > kOldest * 8) continue;
    // "At nine" may have been taken for an hour, but "9 BC" and "9 a.m." are times.
    const bool in_date = std::ranges::any_of(times, [&](const TimeExpression& time) {
      return time.meaning.is_placed() && time.tokens.contains(id) && time.tokens != numeral->tokens;
    });
    // Among other hours, "at nine" is one too.
    const bool among_hours = parse.folded(id - 1) == "at" && numeral->value <= 12 &&
                             std::ranges::any_of(times, [&](const TimeExpression& time) {
                               const Meaning& meaning = time.meaning;
                               const Grain grain =
                                   meaning.is_placed() ? meaning.fields.grain : meaning.period.unit;
                               return !time.tokens.contains(id) && grain < Grain::kDay &&
                                      meaning.doubt != Meaning::Doubt::kGrave;
                             });
    if (in_date || among_hours) continue;
    if (const auto age = number_at(parse, facts, vectors, *numeral)) ages.push_back(*age);
  }
  return ages;
}

std::optional<Choice> age_choice(const Parse& parse, const SentenceFacts& facts,
                                 const Matrix& vectors, const Numeral& numeral) {
  const auto [start, end] = numeral.tokens;
  const TokenId head = parse.head_of(numeral.tokens);
  const Word& word = parse.words[head];
  const bool counts = end < parse.size() && word.head >= end &&
                      is_one_of(word.relation, {Relation::kNummod, Relation::kCompound});
  TokenId led = start;
  if (reads_up_to(parse, led, "no|not more than")) led -= 3;
  if (reads_up_to(parse, led, "not quite")) led -= 2;
  while (is_degree(parse, led - 1) || is_any(parse.folded(led - 1), kHedges)) --led;
  const bool framed =
      led > 0 && (is_any(parse.folded(led - 1), "at|of|,|(|turn*|reach*") ||
                  parse.words[led - 1].pos == Pos::kAux || parse.folded(led - 1) == "be");
  if (counts || !framed || numeral.value > kOldest) return std::nullopt;

  Choice choice{.common_vector = Matrix(1, kVectorWidth), .options = {Features()}};
  std::ranges::copy(vectors[head], choice.common_vector[0].begin());
  Features& features = choice.common;
  const std::string_view frame =
      parse.words[led - 1].pos == Pos::kAux ? "be" : parse.folded(led - 1);
  const auto subject = word.clause ? subject_of(parse, *word.clause) : std::nullopt;
  const bool person = person_at(facts, subject) > 0.5F;
  // A rare surname may not be recognised as a person's, but a subject with a number in apposition
  // nearly always is one.
  const Mention* before = led > 1 ? facts.mention_at(led - 2) : nullptr;
  const bool follows_person =
      before &&
      (before->person > 0.5F || (before->form == Mention::Form::kName && before->head == subject));
  const int size = bucket(numeral.value, {2, 5, 13, 100});
  const Pos next = end < parse.size() ? parse.words[end].pos : Pos::kPunct;
  features.add("frame", frame, person);
  features.add("size", frame, size, person);
  features.add("digits", is_ascii_digit(parse.folded(start).front()), size);
  features.add("after person", frame, follows_person, next);
  features.add("next word", parse.folded(end));
  features.add("next", frame, next, person);
  features.add("degree", parse.folded(start - 1));
  features.add("word before", parse.folded(led - 2));
  features.add("noun before", frame, look_up_noun(parse.folded(led - 2)).field);
  features.add("tagged", word.time_tag != TimeTag::kOutside, frame, size);
  features.add("relation", word.relation, frame);
  features.add("opens", led == 1 || parse.folded(led - 2) == ",", frame, person);
  if (word.clause) {
    const Verb verb = look_up_verb(parse.folded(parse.clauses[*word.clause].verb));
    features.add("verb", verb.lemma, frame);
    features.add("field", verb.field, frame, person);
  }
  bool has_year = false;
  for (TokenId id = 0; id < parse.size(); ++id) {
    has_year = has_year || (parse.words[id].time_tag != TimeTag::kOutside &&
                            parse.folded(id).size() == 4 && is_ascii_digit(parse.folded(id)[0]));
  }
  features.add("year", has_year, frame, person);
  return choice;
}

}  // namespace thence
