#include "chronology/clock_cues.h"

#include <algorithm>

#include "base/words.h"
#include "facts/measure.h"
#include "timex/entry.h"

namespace thence {
namespace {

// Whether the source between two blocks has a line of marks and no words: "* * *", "---".
bool has_rule(std::string_view between) {
  for (std::size_t start = between.find('\n'), end = 0;
       start != std::string_view::npos &&
       (end = between.find('\n', start + 1)) != std::string_view::npos;
       start = end) {
    const std::string_view line = between.substr(start + 1, end - start - 1);
    if (line.find_first_of("*-_#~") != std::string_view::npos &&
        line.find_first_not_of("*-_#~\\ \t\r") == std::string_view::npos)
      return true;
  }
  return false;
}

bool opens_section(const Chronology::Text& text, SentenceId id) {
  const PlacedSentence& sentence = text.passage.sentences()[id];
  if (id == 0 || sentence.offset > 0) return id == 0;
  const Block& before = *text.passage.sentences()[id - 1].block;
  const std::uint32_t end = before.pieces.back().source.end;
  const std::uint32_t start = sentence.block->pieces.front().source.start;
  return before.kind == BlockKind::kHeading || sentence.block->kind == BlockKind::kHeading ||
         std::ranges::none_of(before.text, is_ascii_letter) ||
         (end < start && has_rule(slice(text.source, Range{end, start})));
}

BlockCue block_cue(const Chronology::Text& text, SentenceId id) {
  const PlacedSentence& sentence = text.passage.sentences()[id];
  if (sentence.offset > 0) return {};
  return {true, opens_section(text, id), sentence.block->kind == BlockKind::kScene,
          day_named(sentence).has_value()};
}

bool counts_in_days(const Time& time) {
  const Meaning* step = step_in(time.meaning());
  const bool is_dated = time.calendar && time.calendar->year && time.calendar->day;
  return !is_dated && (time.written.named_weekday || (step && step->origin == Origin::kStory &&
                                                      step->period.unit <= Grain::kWeek));
}

bool passes(const Passage& passage, const SentenceFacts& facts, TimeId id) {
  const Time& time = passage.times()[id];
  const PlacedSentence& sentence = passage.sentences()[time.sentence];
  const std::uint32_t index = id - passage.first_time(time.sentence);
  const auto is_narrated_past = [&](Point point) {
    return point.kind <= Point::Kind::kEnd &&
           is_narrated(sentence, facts.occurrences[point.index]) &&
           sentence.parse->governing_tense(*facts.occurrences[point.index].clause) == Tense::kPast;
  };
  const TokenRange tokens = time.expression->tokens;
  const Parse& parse = *sentence.parse;
  if (tokens.start == 0 && tokens.end < parse.size() && !sentence.is_quoted(0) &&
      parse.words[tokens.end].head == tokens.end && !parse.child(tokens.end, Relation::kObj) &&
      is_one_of(parse.words[tokens.end].penn, {Penn::kVbd, Penn::kVbn}) &&
      parse.words[tokens.end].pos == Pos::kVerb)
    return true;
  // A length of days ("she stayed a week") is a summary, and the story then goes back into those
  // days.
  const bool is_short = time.meaning().period.unit < Grain::kPartOfDay;
  // "Two days after the funeral" usually counts from the last event that was narrated.
  const bool goes_on = !is_short && tokens.start <= 1 &&
                       time.meaning().period.unit < Grain::kMonth &&
                       sentence.parse->folded(time.expression->tokens.end) == "after";
  return std::ranges::any_of(facts.facts, [&](const Fact& fact) {
    return fact.length == index && is_narrated_past(fact.to) && !facts.date_of(fact.to) &&
           (fact.kind == Fact::Kind::kStep
                ? fact.gap.least > 0 && (fact.from.kind == Point::Kind::kStory || goes_on)
                : fact.kind == Fact::Kind::kLength && is_short);
  });
}

// A diary stays on the day of its entry, so other times in the entry look back from there.
bool is_within_diary_entry(const Passage& passage, TimeId id) {
  const std::span<const Time> times = passage.times();
  const SentenceId sentence = times[id].sentence;
  if (heads_entry(passage.sentences(), times[id])) return false;
  const std::optional<TimeId> entry = entry_of(passage.sentences(), times.first(id), sentence);
  return entry && is_first_person_entry(passage.sentences(), times[*entry], sentence);
}

TimeCue time_cue(const Chronology::Text& text, TimeId id) {
  const Passage& passage = text.passage;
  const Time& time = passage.times()[id];
  const Meaning& meaning = time.meaning();
  const SentenceFacts& facts = text.facts(time.sentence);
  const PlacedSentence& sentence = passage.sentences()[time.sentence];
  const TokenRange tokens = time.expression->tokens;
  if (meaning.form == Meaning::Form::kDuration && !meaning.is_age && passes(passage, facts, id)) {
    // An activity ("drove for an hour") starts at the old time, but what follows a step ("after an
    // hour") is at the new one.
    const bool is_step =
        passage.role(id).preposition == "after" || sentence.parse->folded(tokens.end) == "after";
    return {.scene_start = is_step ? 0 : tokens.end, .passes = true};
  }
  if (!meaning.is_placed() || time.impossible) return {};
  StoryRole role = story_role_of(passage, facts, id);
  if (role.kind == StoryRole::Kind::kMoves && is_within_diary_entry(passage, id))
    role = {StoryRole::Kind::kLooksBack};
  const Clause* clause = role.clause;
  return {.role = role,
          .scene_start = clause ? std::min(clause->extent.start, tokens.start) : 0,
          .is_quoted = sentence.is_quoted(tokens.start),
          .opens_paragraph = clause && sentence.offset == 0 && tokens.start < clause->verb &&
                             clause->type == ClauseType::kMain,
          .is_in_perfect = clause && clause->aspect >= Aspect::kPerfect,
          .is_thought = meaning.root().origin == Origin::kDocumentDate &&
                        meaning.root().direction == Meaning::Direction::kLater && clause &&
                        clause->tense != Tense::kPast,
          .names_year = time.written.year && clause,
          .counts_days = role.kind == StoryRole::Kind::kMoves && counts_in_days(time)};
}

}  // namespace

void ClockCues::count(const BlockCue& cue, int sign) {
  days_named_ += cue.names_day ? sign : 0;
  steps_in_days_ += cue.is_scene_comment ? sign : 0;
}

void ClockCues::count(const TimeCue& cue, int sign) {
  steps_in_days_ += cue.counts_days ? sign : 0;
  years_named_ += cue.names_year ? sign : 0;
}

template <typename Cue, typename Read>
void ClockCues::replace(std::vector<Cue>& cues, Splice splice, const Read& read) {
  for (std::uint32_t id = splice.start; id < splice.old_end; ++id) count(cues[id], -1);
  std::vector<Cue> fresh;
  fresh.reserve(splice.new_end - splice.start);
  for (std::uint32_t id = splice.start; id < splice.new_end; ++id)
    count(fresh.emplace_back(read(id)), 1);
  splice.apply(cues, std::move(fresh));
}

void ClockCues::update(const Chronology::Text& text, Splice changed) {
  const Passage& passage = text.passage;
  // Whether a block opens a section depends on the block before it.
  replace(blocks_, changed.widened(changed.start, std::min(changed.new_end + 1, passage.size())),
          [&](SentenceId id) { return block_cue(text, id); });
  // A time's cue depends on the diary entry that it is in.
  const auto size = static_cast<TimeId>(passage.times().size());
  const TimeId end = std::min(passage.first_time(changed.new_end) + kTimeWindow, size);
  const auto old_end = static_cast<TimeId>(times_.size() - (size - end));
  replace(times_, {passage.first_time(changed.start), old_end, end},
          [&](TimeId id) { return time_cue(text, id); });
}

}  // namespace thence
