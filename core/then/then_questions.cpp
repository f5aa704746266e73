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
  QuestionDraft draft(passage);
  draft.add_before(then, kBeforeThen, 1);
  draft.add_marked(then.sentence, {then.token, then.token + 1});
  draft.add(then.sentence, {then.token + 1, then.token + 1 + kAfter});
  draft.ask(Head::kClass, draft.offset(then), draft.offset(then));
  return PlacedQuestion(draft);
}

PlacedQuestion antecedent_question(const Passage& passage, SentenceId sentence, TokenRange anaphor,
                                   std::span<const Antecedent> candidates) {
  const Place word{sentence, anaphor.end - 1};
  QuestionDraft draft(passage);
  draft.add_before({sentence, anaphor.start}, kBeforeAnaphor, kEventSentences);
  draft.add_marked(sentence, anaphor);
  draft.add(sentence, {anaphor.end, anaphor.end + kAfter});
  // Candidates come nearest first, the times apart from the events.
  std::array<int, 2> nearer{};
  for (const Antecedent& candidate : candidates) {
    const CandidateKind kind = kind_of(passage, candidate);
    if (kind == kNone) {
      draft.ask(Head::kAntecedent, draft.offset(word), kWholePassage);
      continue;
    }
    const std::uint32_t offset = draft.offset(candidate.word);
    const bool follows = word < candidate.word;
    const int side = candidate.time ? 0 : kFeatureValues / 2;
    const int rank = follows ? 0 : bucket(++nearer[side > 0], {1, 2, 3, 4, 6, 9, 14});
    const int distance =
        follows ? 0 : bucket(sentence - candidate.word.sentence, {0, 1, 2, 3, 5, 9});
    draft.ask(
        Head::kAntecedent, draft.offset(word), offset,
        {kind + (offset == kWholePassage ? kCandidateKinds : 0), side + rank, side + distance});
  }
  return PlacedQuestion(draft);
}

PlacedQuestion swap_question(const Passage& passage, Place word) {
  QuestionDraft draft(passage);
  draft.add_before(word, kBeforeSwap, 1);
  draft.add_hidden(word.sentence, {word.token, word.token + 1});
  draft.add(word.sentence, {word.token + 1, word.token + 1 + kAfter});
  draft.ask(Head::kSwap, draft.offset(word), draft.offset(word));
  return PlacedQuestion(draft);
}

}  // namespace thence
