#include "timex/entry.h"

#include "base/words.h"

namespace thence {
namespace {

// The longest that an entry may be.
constexpr SentenceId kSentencesOfEntry = 200;
// In bytes: room for an address or two names, as in "Ann Lee to her brother, 3 May".
constexpr std::size_t kRestOfDateLine = 48;

}  // namespace

bool heads_entry(std::span<const PlacedSentence> sentences, const Time& time) {
  const CalendarTime& fields = time.meaning().fields;
  if (!time.written.day || !fields.month || time.meaning().form != Meaning::Form::kFields ||
      time.expression->link != TimeExpression::Link::kNone)
    return false;
  const PlacedSentence& line = sentences[time.sentence];
  const Parse& parse = *line.parse;
  const TokenRange tokens = time.expression->tokens;
  // "The storm of 3 May" and "Due: 3 May" mention a day, but were not written on it.
  const bool follows_cue = tokens.start > 0 && (parse.words[tokens.start - 1].pos == Pos::kAdp ||
                                                parse.folded(tokens.start - 1) == ":");
  if (line.block->kind == BlockKind::kScene) return true;
  if (follows_cue || line.block->nested) return false;
  return line.block->kind == BlockKind::kHeading ||
         (line.block->kind == BlockKind::kParagraph && tokens.end + 1 >= parse.size() &&
          (line.block->text.size() < time.expression->span.size() + kRestOfDateLine ||
           (line.offset == 0 && tokens.start == 0)) &&
          std::ranges::none_of(parse.clauses, &Clause::finite));
}

std::optional<TimeId> entry_of(std::span<const PlacedSentence> sentences,
                               std::span<const Time> before, SentenceId sentence) {
  const auto end = static_cast<TimeId>(before.size());
  for (TimeId id = end; id-- > end - std::min(end, kTimeWindow - 1);) {
    const Time& time = before[id];
    if (time.sentence + kSentencesOfEntry < sentence) break;
    if (time.sentence == sentence || !time.calendar || time.impossible ||
        !heads_entry(sentences, time))
      continue;
    for (SentenceId other = time.sentence + 1; other <= sentence; ++other) {
      if (sentences[other].block != sentences[time.sentence].block &&
          sentences[other].block->kind == BlockKind::kHeading)
        return std::nullopt;
    }
    return id;
  }
  return std::nullopt;
}

bool is_first_person_entry(std::span<const PlacedSentence> sentences, const Time& head,
                           SentenceId sentence) {
  if (sentences[head.sentence].block->kind == BlockKind::kScene) return false;
  for (SentenceId id = head.sentence + 1; id <= sentence; ++id) {
    const Parse& parse = *sentences[id].parse;
    for (TokenId token = 0; token < parse.size(); ++token) {
      if (parse.words[token].pos == Pos::kPron &&
          is_one_of(parse.folded(token), {"i", "me", "my", "we", "us", "our"}) &&
          !sentences[id].is_quoted(token))
        return true;
    }
  }
  return false;
}

}  // namespace thence
