// Finds pairs of dated events that start and end one thing ("joined", "left"), or of which one
// presupposes the other ("built", "demolished"), and constrains their order.
#include <ranges>

#include "base/words.h"
#include "chronology/ledger.h"
#include "chronology/story.h"
#include "facts/modality.h"
#include "facts/verb_class.h"
#include "text/wording.h"

namespace thence {
namespace {

// True for "work began in May and ended in June", but not for "work began in May and the strike
// ended in June".
bool is_about_the_same(const Ledger& ledger, PlacedPoint first, PlacedPoint second) {
  const Occurrence& a = ledger.occurrence(first);
  const Occurrence& b = ledger.occurrence(second);
  const Parse& one = ledger.parse(first.sentence);
  const Parse& two = ledger.parse(second.sentence);
  // The lines of a form: "Start date: …", "End date: …".
  const auto is_label = [](const Parse& parse, const Occurrence& each) {
    return !each.clause && !each.subject && !each.object &&
           !parse.child(each.head, Relation::kDet) &&
           is_any(parse.folded(each.head + 1), ":|is|-|in|out");
  };
  if (!a.clause || !b.clause) return is_label(one, a) && is_label(two, b);
  if (!a.subject || !b.subject || two.clauses[*b.clause].aspect != Aspect::kNone) return false;
  // If the second verb has a different object, it is about something else.
  if (b.object && two.words[*b.object].pos != Pos::kPron &&
      !(a.object && one.folded(*a.object) == two.folded(*b.object)) && b.word + 1 != *b.object)
    return false;
  if (first.sentence == second.sentence && a.subject == b.subject) return true;
  if (!is_main_line(one, *a.clause) ||
      (!is_main_line(two, *b.clause) && two.clauses[*b.clause].type != ClauseType::kAdverbial))
    return false;
  const Join* x = ledger.join_at({first.sentence, *a.subject});
  const Join* y = ledger.join_at({second.sentence, *b.subject});
  if (x && y)
    return x->entity == y->entity &&
           (y->basis != Basis::kGuessed || first.sentence + kStretchReach >= second.sentence);
  return two.words[*b.subject].pos == Pos::kPron &&
         (one.clauses.size() == 1 || one.folded(*a.subject) == two.folded(*b.subject));
}

bool is_dated_and_real(const Ledger& ledger, PlacedPoint point) {
  return ledger.occurrence(point).modality <= Modality::kPlanned &&
         ledger.date_of(point) != nullptr;
}

void add_stretch(Ledger& ledger, const Stretch& stretch) {
  const Occurrence& host = ledger.occurrence(stretch.host);
  for (const std::optional<TokenId> token : {host.subject, host.object}) {
    if (const Join* join = token ? ledger.join_at({stretch.host.sentence, *token}) : nullptr)
      ledger.stretches_of[join->entity].push_back(ledger.stretches.size());
  }
  ledger.stretches.push_back(stretch);
}

// Orders the two if the second ends or presupposes the first, and returns whether it does.
bool place_succession(Ledger& ledger, PlacedPoint first, PlacedPoint second) {
  const Occurrence& closer = ledger.occurrence(second);
  const Parse& parse = ledger.parse(second.sentence);
  const Succession succession = succession_of(ledger.occurrence(first), closer);
  if (succession == Succession::kNone || ledger.date_of(first) == ledger.date_of(second) ||
      !is_about_the_same(ledger, first, second))
    return false;
  // Words such as "also", "again" and "first" imply that there was more than one such event.
  if (closer.clause && find_any(parse, parse.clauses[*closer.clause].extent,
                                "also|again|already|first|originally|twice"))
    return true;
  const bool is_near = first.sentence + kStretchReach >= second.sentence &&
                       (!closer.clause || ledger.in_one_paragraph(first.sentence, second.sentence));
  if (succession == Succession::kSpan) add_stretch(ledger, {first, second, second});
  // An order that the sentence states has its own fact already.
  const bool is_stated =
      std::ranges::any_of(ledger.facts(second.sentence).facts, [&](const Fact& fact) {
        return fact.kind == Fact::Kind::kOrder &&
               (fact.from == second.point || fact.to == second.point);
      });
  if (is_stated && is_near) return true;
  ledger.open(succession == Succession::kSpan ? Fact::Kind::kSpan : Fact::Kind::kOrder,
              second.sentence, {closer.word, closer.word + 1});
  ledger.add(first, second, within_one_cycle(ledger, first, second, kNotEarlier),
             is_near ? Confidence{Basis::kDerived} : Confidence::guess(0.6F));
  return true;
}

// The dated occurrences so far: all of them, and those of each thing.
struct Told {
  std::vector<PlacedPoint> all;
  std::unordered_map<EntityId, std::vector<PlacedPoint>> of_things;
};

// Looks for an earlier stage of the occurrence just before it. If its subject is a thing, also
// looks through that thing's whole history, since a thing is built or launched only once.
void place_successions(Ledger& ledger, PlacedPoint second, Told& told) {
  constexpr std::size_t kMostTried = 24;
  const auto follows = [&](PlacedPoint first) { return place_succession(ledger, first, second); };
  const auto is_near = [&](PlacedPoint first) {
    return first.sentence + kStretchReach >= second.sentence;
  };
  const bool found =
      std::ranges::any_of(told.all | std::views::reverse | std::views::take(kMostTried) |
                              std::views::take_while(is_near),
                          follows);
  told.all.push_back(second);
  const auto subject = ledger.occurrence(second).subject;
  const Join* join = subject ? ledger.join_at({second.sentence, *subject}) : nullptr;
  if (!join || ledger.text().entities.all()[join->entity].kind == EntityKind::kPerson) return;
  std::vector<PlacedPoint>& history = told.of_things[join->entity];
  for (std::size_t n = 0;
       !found && n < std::min(history.size(), kMostTried) && !follows(history[n]);)
    ++n;
  history.push_back(second);
}

void place_own_ends(Ledger& ledger, SentenceId id, OccurrenceId n) {
  const PlacedPoint start{id, Point::start(n)};
  const PlacedPoint end{id, Point::end(n)};
  const Occurrence& occurrence = ledger.occurrence(start);
  const Time* from = ledger.date_of(start);
  const Time* to = ledger.date_of(end);
  // A written range that runs backwards is reported by its own check.
  const bool ends_range = std::ranges::any_of(ledger.facts(id).facts, [&](const Fact& fact) {
    return fact.to == end.point && fact.from.kind == Point::Kind::kTime &&
           ledger.time(id, fact.from.index).range_start;
  });
  if (ends_range || (to && to->range_start)) {
    if (from && to && occurrence.clause) add_stretch(ledger, {start, end, start, true});
    return;
  }
  if (from && to && occurrence.clause) add_stretch(ledger, {start, end, start, true});
  ledger.open(Fact::Kind::kSpan, id, {occurrence.word, occurrence.word + 1});
  ledger.add(start, end, within_one_cycle(ledger, start, end, kNotEarlier), {Basis::kDerived});
}

}  // namespace

void place_stretches(Ledger& ledger) {
  Told told;
  for (SentenceId id = 0; id < ledger.passage().size(); ++id) {
    if (ledger.time_count(id) == 0) continue;
    const SentenceFacts& facts = ledger.facts(id);
    for (OccurrenceId n = 0; n < facts.occurrences.size(); ++n) {
      const bool has_end = std::ranges::any_of(
          facts.facts, [&](const Fact& fact) { return fact.to == Point::end(n); });
      if (has_end) place_own_ends(ledger, id, n);
      if (facts.occurrences[n].classes != 0 && is_dated_and_real(ledger, {id, Point::start(n)}))
        place_successions(ledger, {id, Point::start(n)}, told);
    }
  }
}

}  // namespace thence
