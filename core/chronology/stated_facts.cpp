// Enters what the sentences state, as surely as their modality allows, and says when "now" is.
#include "chronology/ledger.h"
#include "chronology/present.h"
#include "chronology/scenes.h"
#include "chronology/story.h"
#include "chronology/tense_context.h"
#include "entities/event_links.h"
#include "facts/measure.h"
#include "timex/entry.h"

namespace thence {
namespace {

using Kind = Fact::Kind;

// The present of the reader, where the user gives one. It differs from the time of writing.
constexpr Point kPresent{Point::Kind::kNow, 1};

// Nothing for what is only supposed or denied. Reports and plans must agree with themselves, but a
// reported birth or death is somebody's word, and a planned one has not happened.
std::optional<Confidence> confidence_of(const Fact& fact) {
  const Confidence confidence{fact.basis, fact.basis == Basis::kGuessed ? fact.probability : 1};
  if (fact.kind == Kind::kDate) return confidence;
  const bool is_milestone = fact.kind == Kind::kMilestone;
  if (fact.modality > (is_milestone ? Modality::kReported : Modality::kPlanned))
    return std::nullopt;
  return is_milestone && fact.modality == Modality::kReported
             ? confidence * Confidence::guess(0.85F)
             : confidence;
}

void add_day(Ledger& ledger, PlacedPoint point, const CalendarTime& date, std::int64_t slack,
             Confidence confidence) {
  const auto interval = interval_of(day_of(date));
  if (!interval || ledger.nodes.find(point)) return;
  ledger.open(Kind::kTime, point.sentence, {});
  ledger.add_window(point,
                    {.gap = {Unit::kSecond, interval->start - slack, interval->end + slack - 1},
                     .is_window = true},
                    confidence);
}

// Returns whether the time of writing is known.
bool place_now(Ledger& ledger, SentenceId id, const Fact& fact) {
  const Passage& passage = ledger.passage();
  const auto& day_of_file = ledger.text().day_of_file;
  const auto today = day_of_file ? day_of_file(id) : passage.today();
  if (const auto head =
          entry_of(passage.sentences(), passage.times().first(passage.first_time(id)), id)) {
    const Time& date = passage.times()[*head];
    if (date.calendar->year && today != day_of(*date.calendar)) {
      const bool is_diary = is_written_on_its_day(passage.sentences(), date, id);
      add_day(ledger, {id, Point::now()}, *date.calendar, is_diary ? 0 : kSecondsInDay,
              Confidence::guess(is_diary && date.basis != Basis::kGuessed ? 0.85F : 0.5F));
      return true;
    }
  }
  if (const auto entry = entry_date(passage, id)) {
    // A heading may as well name the time that its section is about.
    const CalendarTime& date = *passage.times()[*entry].calendar;
    if (date.grain > Grain::kDay) return false;
    const bool is_dateline = today == day_of(date);
    add_day(ledger, {id, Point::now()}, date, kSecondsInDay,
            is_dateline ? Confidence{} : Confidence::guess(0.5F));
    return true;
  }
  if (!today) return place_in_scene(ledger, {id, Point::now()}, fact);
  // "In her diary for 1952 she wrote, "Ten years ago…"".
  const PlacedSentence& sentence = passage.sentences()[id];
  for (std::uint32_t index = 0; sentence.is_quoted(fact.cue.start) && index < ledger.time_count(id);
       ++index) {
    const Time& time = ledger.time(id, index);
    if (time.written.year && !sentence.is_quoted(time.expression->tokens.start)) return false;
  }
  // A text is often published a day after it is written, and what it quotes may be much older.
  const bool unsure = sentence.is_quoted(fact.cue.start) || fact.modality == Modality::kReported ||
                      (fact.length && ledger.time(id, *fact.length).basis == Basis::kGuessed);
  add_day(ledger, {id, Point::now()}, *today, kSecondsInDay,
          unsure ? Confidence::guess(0.5F) : Confidence{});
  return true;
}

void place_tense(Ledger& ledger, SentenceId id, const Fact& fact, Confidence confidence) {
  const auto& now = ledger.text().now;
  const bool is_offset = step_in(ledger.time(id, fact.to.index).meaning()) != nullptr;
  if (!now && !is_offset) return;
  if (!is_told_from_the_present(ledger.passage(), ledger.text().facts, id, fact,
                                now.value_or(CalendarTime{})))
    return;
  const PlacedPoint from{id, is_offset ? Point::now() : kPresent};
  if (!is_offset) add_day(ledger, from, *now, 0, {});
  ledger.open(fact.kind, id, fact.cue, &fact);
  ledger.add(from, {id, fact.to}, fact.gap, confidence);
  // A text is touched up for some weeks, but seldom with a new dated event.
  constexpr std::int64_t kUsualDelay = 10;
  if (fact.gap.unit == Unit::kDay && fact.gap.most > kUsualDelay && fact.gap.most < kUnbounded &&
      fact.basis != Basis::kGuessed)
    ledger.add(from, {id, fact.to}, {Unit::kDay, fact.gap.least, kUsualDelay},
               Confidence::guess(0.6F));
}

// "It is 1916. Two years ago, …": the historical present has a today of its own.
void add_other_presents(Ledger& ledger, SentenceId id, const Fact& fact) {
  constexpr SentenceId kReach = 8;
  for (SentenceId other = id - std::min(id, kReach); other < id; ++other) {
    const SentenceFacts& facts = ledger.facts(other);
    for (const Fact& date : facts.facts) {
      if (date.kind != Kind::kDate || date.from.kind != Point::Kind::kTime ||
          date.to.kind != Point::Kind::kStart || !ledger.time(other, date.from.index).written.year)
        continue;
      const auto clause = facts.occurrences[date.to.index].clause;
      const Clause* own = clause ? &ledger.parse(other).clauses[*clause] : nullptr;
      if (own && own->tense == Tense::kPresent && own->aspect == Aspect::kNone)
        ledger.add_alternative({other, date.from}, {id, fact.to}, fact.gap);
    }
  }
}

// Nobody is their own junior, so one of the two joins is wrong.
bool compares_with_self(const Ledger& ledger, SentenceId id, const Fact& fact) {
  if (!PlacedPoint{id, fact.from}.is_of_a_life() || fact.from.kind != fact.to.kind) return false;
  const Join* first = ledger.join_at({id, fact.from.index});
  const Join* second = ledger.join_at({id, fact.to.index});
  return first && second && first->entity == second->entity;
}

// "She declared that she had been born in 1895" is told because it may be untrue.
bool is_old_claim(const Ledger& ledger, SentenceId id, const Fact& fact) {
  if (fact.modality != Modality::kReported || fact.from.kind != Point::Kind::kStart) return false;
  const auto clause = ledger.occurrence({id, fact.from}).clause;
  return clause && ledger.parse(id).clauses[*clause].tense == Tense::kPast &&
         ledger.parse(id).clauses[*clause].aspect == Aspect::kPerfect;
}

// A fact and its other readings.
void place_readings(Ledger& ledger, SentenceId id, std::span<const Fact> readings) {
  const Fact* fact = &readings.front();
  auto confidence = confidence_of(*fact);
  if (!confidence) return;
  if (compares_with_self(ledger, id, *fact)) return;
  if (fact->kind == Kind::kMilestone && is_old_claim(ledger, id, *fact))
    confidence = *confidence * Confidence::guess(0.4F);
  if (fact->kind == Kind::kTense) return place_tense(ledger, id, *fact, *confidence);
  const bool needs_now = fact->from == Point::now() || fact->to == Point::now();
  const bool has_now = needs_now && place_now(ledger, id, *fact);
  if (needs_now && !has_now && readings.size() > 1) {
    // With no date to make it news, "the 40-year-old Ada won in 1990" tells her age then.
    readings = readings.subspan(1);
    fact = &readings.front();
    if (ledger.parse(id).folded(fact->numeral.end) != "-")
      confidence = *confidence * Confidence::guess(0.6F);
  }
  ledger.open(fact->kind, id, fact->cue, fact);
  if (fact->from.kind == Point::Kind::kStory) return place_in_story(ledger, id, *fact, *confidence);
  for (const Fact& reading : readings) {
    const PlacedPoint from{id, reading.from};
    const PlacedPoint to{id, reading.to};
    const Extent gap = fact->kind == Kind::kOrder || fact->kind == Kind::kLength
                           ? within_one_cycle(ledger, from, to, reading.gap)
                           : reading.gap;
    &reading == fact ? ledger.add(from, to, gap, *confidence)
                     : ledger.add_alternative(from, to, gap);
  }
  if (fact->kind == Kind::kAge && readings.size() == 1 && !needs_now) date_age(ledger, id, *fact);
  if (has_now && fact->kind == Kind::kStep) add_other_presents(ledger, id, *fact);
  // An obituary gives the age at death.
  if (has_now && fact->kind == Kind::kAge && ledger.has_died({id, fact->from.index}))
    ledger.add_alternative({id, fact->from}, {id, Point::death(fact->from.index)}, fact->gap);
}

}  // namespace

void place_stated_facts(Ledger& ledger) {
  for (SentenceId id = 0; id < ledger.passage().size(); ++id) {
    const std::span<const Fact> facts = ledger.facts(id).facts;
    if (facts.empty() || ledger.is_retracted(id)) continue;
    for (std::size_t first = 0, end = 1; first < facts.size(); first = end++) {
      while (end < facts.size() && facts[end].is_alternative) ++end;
      place_readings(ledger, id, facts.subspan(first, end - first));
    }
  }
}

void place_event_links(Ledger& ledger, const EventLinks& links) {
  for (const EventLink& link : links.all()) {
    const PlacedPoint first{link.first.sentence, Point::start(link.first.id)};
    const PlacedPoint second{link.second.sentence, Point::start(link.second.id)};
    const PlacedPoint later = std::max(first, second);
    const TokenId word = ledger.occurrence(later).word;
    const Confidence confidence{link.basis, link.basis == Basis::kGuessed ? link.probability : 1};
    const bool same = link.kind == EventLink::Kind::kSame;
    ledger.open(same ? Kind::kSame : Kind::kOrder, later.sentence, {word, word + 1});
    ledger.add(first, second,
               same ? kSameMoment : within_one_cycle(ledger, first, second, kNotEarlier),
               confidence);
    const PlacedPoint first_end{first.sentence, Point::end(link.first.id)};
    const PlacedPoint second_end{second.sentence, Point::end(link.second.id)};
    if (!same || !ledger.nodes.find(first_end) || !ledger.nodes.find(second_end)) continue;
    ledger.open(Kind::kSame, later.sentence, {word, word + 1});
    ledger.add(first_end, second_end, kSameMoment, confidence);
  }
}

}  // namespace thence
