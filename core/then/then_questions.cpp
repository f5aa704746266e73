#include "then/then_questions.h"

#include "then/antecedent_choice.h"

namespace thence {
namespace {

// The context, in words. A question takes longer with more of it, and 95% of antecedents lie within
// 80 words.
constexpr TokenId kBeforeAnaphor = 84;
constexpr TokenId kBeforeThen = 40;
constexpr TokenId kBeforeSwap = 32;
constexpr TokenId kAfter = 16;

enum CandidateKind : std::uint8_t { kNone, kDate, kOtherTime, kClause, kVerb, kNoun };
constexpr int kCandidateKinds = 6;

CandidateKind kind_of(const Passage& passage, const Antecedent& candidate) {
  if (candidate.time) return passage.times()[*candidate.time].calendar ? kDate : kOtherTime;
  if (candidate.kind == AntecedentKind::kNone) return kNone;
  if (candidate.kind == AntecedentKind::kClause) return kClause;
  return passage.parse(candidate.word.sentence).is_clause_verb(candidate.word.token) ? kVerb
                                                                                     : kNoun;
}

}  // namespace

PlacedQuestion class_question(const Passage& passage, Place then) {
  QuestionBuilder builder(passage);
  builder.add_before(then, kBeforeThen, 1);
  builder.add_marked(then.sentence, {then.token, then.token + 1});
  builder.add(then.sentence, {then.token + 1, then.token + 1 + kAfter});
  builder.ask(Head::kClass, builder.offset(then), builder.offset(then));
  return PlacedQuestion(builder);
}

PlacedQuestion antecedent_question(const Passage& passage, SentenceId sentence, TokenRange anaphor,
                                   std::span<const Antecedent> candidates) {
  const Place word{sentence, anaphor.end - 1};
  QuestionBuilder builder(passage);
  builder.add_before({sentence, anaphor.start}, kBeforeAnaphor, kEventSentences);
  builder.add_marked(sentence, anaphor);
  builder.add(sentence, {anaphor.end, anaphor.end + kAfter});
  // Candidates come nearest first, the times apart from the events.
  std::array<int, 2> nearer{};
  for (const Antecedent& candidate : candidates) {
    const CandidateKind kind = kind_of(passage, candidate);
    if (kind == kNone) {
      builder.ask(Head::kAntecedent, builder.offset(word), kWholePassage);
      continue;
    }
    const std::uint32_t offset = builder.offset(candidate.word);
    const bool follows = word < candidate.word;
    const int side = candidate.time ? 0 : kFeatureValues / 2;
    const int rank = follows ? 0 : bucket(++nearer[side > 0], {1, 2, 3, 4, 6, 9, 14});
    const int distance =
        follows ? 0 : bucket(sentence - candidate.word.sentence, {0, 1, 2, 3, 5, 9});
    builder.ask(
        Head::kAntecedent, builder.offset(word), offset,
        {kind + (offset == kWholePassage ? kCandidateKinds : 0), side + rank, side + distance});
  }
  return PlacedQuestion(builder);
}

PlacedQuestion swap_question(const Passage& passage, Place word) {
  QuestionBuilder builder(passage);
  builder.add_before(word, kBeforeSwap, 1);
  builder.add_hidden(word.sentence, {word.token, word.token + 1});
  builder.add(word.sentence, {word.token + 1, word.token + 1 + kAfter});
  builder.ask(Head::kSwap, builder.offset(word), builder.offset(word));
  return PlacedQuestion(builder);
}

}  // namespace thence
