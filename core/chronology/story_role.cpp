#include "chronology/story_role.h"

#include <charconv>

#include "base/words.h"
#include "facts/modality.h"
#include "facts/verb_class.h"
#include "text/token_patterns.h"

namespace thence {
namespace {

using Kind = StoryRole::Kind;

bool is_perfect(const Parse& parse, const Clause& clause) {
  const bool shares =
      !clause.finite || is_one_of(clause.type, {ClauseType::kGapped, ClauseType::kAdverbial});
  return clause.aspect >= Aspect::kPerfect ||
         (shares && clause.parent && is_perfect(parse, parse.clauses[*clause.parent]));
}

// "When she woke the next morning" moves the story as a main clause does.
bool carries_story(const Parse& parse, ClauseId id) {
  const Clause& clause = parse.clauses[id];
  const bool sets_time =
      clause.type == ClauseType::kAdverbial &&
      (clause.marker ? is_one_of(parse.folded(*clause.marker), {"when", "as"}) : !clause.finite);
  return is_main_line(parse, id) ||
         (sets_time && clause.parent && is_main_line(parse, *clause.parent));
}

// The occurrence of the clause that the time dates, or else of the clause that contains it.
const Occurrence* host_of(const Parse& parse, const SentenceFacts& facts, std::uint32_t index,
                          TokenId head) {
  for (const Fact& fact : facts.facts) {
    if (fact.kind == Fact::Kind::kDate && fact.from == Point::time(index) &&
        fact.to.kind <= Point::Kind::kEnd && facts.occurrences[fact.to.index].clause)
      return &facts.occurrences[fact.to.index];
  }
  const auto clause = parse.words[head].clause;
  const auto id = clause ? facts.occurrence_at(parse.clauses[*clause].predicate) : std::nullopt;
  return id && facts.occurrences[*id].clause ? &facts.occurrences[*id] : nullptr;
}

}  // namespace

StoryRole story_role_of(const Passage& passage, const SentenceFacts& facts, TimeId id) {
  const Time& time = passage.times()[id];
  const PlacedSentence& sentence = passage.sentences()[time.sentence];
  const Parse& parse = *sentence.parse;
  const TimeRole& role = passage.role(id);
  const TokenRange tokens = time.expression->tokens;
  const bool quoted = sentence.is_quoted(tokens.start);
  const bool is_age = std::ranges::any_of(facts.facts, [&](const Fact& fact) {
    return fact.kind == Fact::Kind::kAge && fact.cue.overlaps(tokens);
  });
  const bool describes = is_one_of(role.relation, {Relation::kCompound, Relation::kNummod,
                                                   Relation::kAmod, Relation::kNmodPoss}) &&
                         parse.words[role.head].head >= tokens.end;
  if (is_age || describes || role.in_brackets || time.range_start ||
      std::ranges::count(facts.times_called_wrong, id - passage.first_time(time.sentence)) > 0)
    return {};
  if (parse.verbs_in({0, parse.size()}) == 0) return {quoted ? Kind::kAside : Kind::kMoves};

  const Occurrence* host = host_of(parse, facts, id - passage.first_time(time.sentence), role.head);
  if (!host) return {};
  const Clause& clause = parse.clauses[*host->clause];
  const Tense tense = parse.governing_tense(*host->clause);
  const auto as = [&](Kind kind) { return StoryRole{kind, &clause}; };
  if (is_perfect(parse, clause) || role.preposition == "since") return as(Kind::kLooksBack);
  // "He said that the bishop was coming on Sunday."
  const bool is_expected = clause.aspect == Aspect::kProgressive && clause.marker &&
                           parse.folded(*clause.marker) == "that";
  if (host->modality == Modality::kPlanned || clause.modal || is_expected ||
      role.preposition == "for" ||
      (is_one_of(role.preposition, {"until", "till"}) && !clause.negated))
    return as(Kind::kLooksAhead);
  if (quoted) {
    const bool equates = tokens.contains(clause.predicate) && role.preposition.empty() &&
                         host->modality <= Modality::kReported;
    return as(tense == Tense::kPast ? Kind::kLooksBack
              : equates             ? Kind::kIsToday
                                    : Kind::kLooksAhead);
  }
  if (host->modality == Modality::kSupposed) return as(Kind::kAside);
  if (time.meaning().root().direction == Meaning::Direction::kEarlier ||
      time.meaning().direction == Meaning::Direction::kEarlier)
    return as(Kind::kLooksBack);
  // A phrase that opens the sentence belongs to the main clause, wherever the parser attached it.
  const bool opens = parse.verbs_in({0, tokens.start}) == 0 && tokens.start < 4;
  if (!opens && !carries_story(parse, *host->clause)) return as(Kind::kLooksBack);
  // "In summer it looked grim" and "one rises in the morning" describe habits, and "May" may be a
  // name. Such bare times move the story only where they introduce a past event.
  const Meaning& meaning = time.meaning();
  const bool is_bare = meaning.root().direction == Meaning::Direction::kUnstated;
  if (is_bare && meaning.fields.grain > Grain::kWeek) {
    const bool leads_in = is_one_of(role.preposition, {"in", "by"}) && !is_state(parse, clause) &&
                          (opens || meaning.written.year) && tense == Tense::kPast &&
                          time.expression->link == TimeExpression::Link::kNone;
    if (!leads_in || meaning.fields.grain > Grain::kYear) return as(Kind::kAside);
  }
  if (is_bare && tense == Tense::kPresent && !meaning.written.weekday && !meaning.written.day)
    return as(Kind::kAside);
  const bool is_of_a_noun = role.relation == Relation::kNmod && role.preposition == "of" && !opens;
  return as(is_of_a_noun ? Kind::kAside : Kind::kMoves);
}

bool is_narrated(const PlacedSentence& sentence, const Occurrence& occurrence) {
  if (!occurrence.clause || occurrence.modality != Modality::kAsserted) return false;
  const Parse& parse = *sentence.parse;
  return !sentence.is_quoted(occurrence.word) &&
         !is_perfect(parse, parse.clauses[*occurrence.clause]) &&
         carries_story(parse, *occurrence.clause);
}

std::optional<int> day_named(const PlacedSentence& sentence) {
  const Parse& parse = *sentence.parse;
  if (sentence.offset > 0 || parse.folded(0) != "day") return std::nullopt;
  const bool is_label = sentence.block->kind == BlockKind::kHeading || parse.size() == 2 ||
                        is_any(parse.folded(2), ":|.|-|--");
  const std::string_view digits = parse.folded(1);
  constexpr std::size_t kMostDigits = 6;
  int day = 0;
  const auto [end, failure] = std::from_chars(digits.data(), digits.data() + digits.size(), day);
  return is_label && digits.size() <= kMostDigits && failure == std::errc() &&
                 end == digits.data() + digits.size()
             ? std::optional(day)
             : std::nullopt;
}

}  // namespace thence
