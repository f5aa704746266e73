#include "chronology/scenes.h"

#include "chronology/stance.h"
#include "chronology/story_clock.h"
#include "facts/measure.h"
#include "facts/modality.h"
#include "facts/verb_class.h"
#include "text/wording.h"

namespace thence {
namespace {

using Kind = Fact::Kind;

// Days pass unsaid, but seldom a year.
constexpr std::int64_t kDaysUnsaid = 120;
constexpr Confidence kInScene = Confidence::guess(0.85F);

// Whether the paragraph has slipped into the past perfect just before this sentence.
bool follows_background(const Ledger& ledger, SentenceId id) {
  if (id == 0 || !ledger.in_one_paragraph(id - 1, id)) return false;
  return std::ranges::any_of(ledger.parse(id - 1).clauses, [](const Clause& clause) {
    return clause.type == ClauseType::kMain && clause.aspect >= Aspect::kPerfect;
  });
}

// The one main clause of the sentence that has a year, unless it tells of a birth.
std::optional<Point> main_date(const Ledger& ledger, SentenceId id) {
  const SentenceFacts& facts = ledger.facts(id);
  std::optional<Point> found;
  for (OccurrenceId n = 0; n < facts.occurrences.size(); ++n) {
    const Occurrence& occurrence = facts.occurrences[n];
    const Time* date = occurrence.clause ? ledger.date_of({id, Point::start(n)}) : nullptr;
    if (!date) continue;
    if (found || !date->written.year || !is_main_line(ledger.parse(id), *occurrence.clause) ||
        is_in(VerbClass::kBirth, occurrence))
      return std::nullopt;
    found = Point::start(n);
  }
  return found;
}

}  // namespace

bool place_in_scene(Ledger& ledger, PlacedPoint point, const Fact& fact) {
  const StoryClock& clock = ledger.clock();
  const Passage& passage = ledger.passage();
  const Scene* scene = clock.scene_at({point.sentence, fact.cue.start});
  // "Nineteen years ago" opens a flashback, but counts from the scene before.
  if (scene && fact.length && scene != clock.scenes().data() &&
      scene->cue == passage.first_time(point.sentence) + *fact.length)
    --scene;
  const auto origin = scene && scene->period ? clock.time_of(*scene->period) : std::nullopt;
  if (!origin) return false;
  const SentenceId sentence = passage.times()[*scene->period].sentence;
  const std::int64_t days = scene->time.day - origin->day;
  ledger.open(Kind::kDate, point.sentence, fact.cue);
  ledger.add({sentence, Point::time(*scene->period - passage.first_time(sentence))}, point,
             {Unit::kDay, days - kDaysUnsaid, days + kDaysUnsaid}, kInScene);
  return true;
}

void date_age(Ledger& ledger, SentenceId id, const Fact& fact) {
  const PlacedPoint when{id, fact.to};
  if (fact.to.kind != Point::Kind::kStart || ledger.date_of(when)) return;
  const Occurrence& occurrence = ledger.occurrence(when);
  if (!occurrence.clause) return;
  const Parse& parse = ledger.parse(id);
  const Clause& clause = parse.clauses[*occurrence.clause];
  // "She was forty" holds when it is told, and "at forty she married" at any time.
  const bool is_state = clause.verb != clause.predicate && fact.cue.contains(clause.verb);
  const bool is_in_passing =
      is_state ? !clause.marker || is_any(parse.folded(*clause.marker), "though|although|since|as")
               : clause.type == ClauseType::kRelative && clause.aspect == Aspect::kPerfect &&
                     fact.cue.start < clause.verb;
  if (const auto date = is_in_passing && !is_main_line(parse, *occurrence.clause)
                            ? main_date(ledger, id)
                            : std::nullopt) {
    ledger.open(Kind::kDate, id, fact.cue);
    return ledger.add({id, *date}, when, within_days(kDaysUnsaid, kDaysUnsaid),
                      Confidence::guess(0.7F));
  }
  const Scene* scene = ledger.clock().scene_at({id, clause.verb});
  const bool points_elsewhere =
      scene && scene->time.is_counted &&
      (find_any(parse, {0, parse.size()}, "then|time|when") || follows_background(ledger, id));
  if (is_state && !points_elsewhere && is_narrated(ledger.passage().sentences()[id], occurrence))
    place_in_scene(ledger, when, fact);
}

}  // namespace thence
