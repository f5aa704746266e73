#include "chronology/conflict_list.h"

#include <algorithm>
#include <bit>
#include <numeric>
#include <tuple>

#include "chronology/gap_limits.h"
#include "chronology/namesakes.h"

namespace thence {
namespace {

using Kind = Fact::Kind;

// The fact with the highest weight is a conflict's main fact, and decides which check reports it.
// "Yesterday" is stored as a step, but weighs less than a length, since the writer thinks of it as
// a date.
int weight_of(const FactGraph& graph, const PlacedFact& fact) {
  const bool is_date = fact.kind == Kind::kStep && fact.stated &&
                       !graph.time(fact.sentence, *fact.stated->length).written.amount;
  return is_date ? 2 * static_cast<int>(Kind::kLength) - 1 : 2 * static_cast<int>(fact.kind);
}

std::uint64_t mix(std::uint64_t hash, auto... values) {
  ((hash = std::rotl((hash ^ static_cast<std::uint64_t>(values)) * 0x9E3779B97F4A7C15U, 29)), ...);
  return hash;
}

// A hash of the stored facts and of the versions of their sentences.
std::uint64_t serial_of(const Components::Clash& clash, const FactStore& store,
                        const Dependencies& dependencies) {
  std::uint64_t hash = mix(1, clash.firm, clash.count, clash.culprit.value_or(clash.facts.size()));
  for (const auto [sentence, stage, index] : clash.facts) {
    const PlacedFact& fact = store.facts_of(sentence).of(stage)[index].item;
    const auto& [from, to, gap, period, is_window] = fact.constraint;
    hash = mix(hash, dependencies.version(fact.sentence), fact.kind, fact.cue.start, fact.cue.end,
               fact.basis, std::bit_cast<std::uint32_t>(fact.probability), fact.is_alternative,
               from, to, gap.unit, gap.least, gap.most, period, is_window);
    for (const PlacedPoint point : {fact.from, fact.to})
      hash = mix(hash, dependencies.version(point.sentence), point.point.kind, point.point.index);
  }
  return hash;
}

Conflict conflict_of(const Components::Clash& clash, const FactGraph& graph,
                     const FactStore& store) {
  std::vector<PlacedFact> facts;
  facts.reserve(clash.facts.size());
  for (const auto [sentence, stage, index] : clash.facts)
    facts.push_back(graph.with_ids(store.facts_of(sentence).of(stage)[index].item));
  std::vector<std::size_t> order(facts.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t n) {
    return std::tuple(facts[n].sentence, facts[n].cue.start, n);
  });
  Conflict conflict{.firm = clash.firm, .count = clash.count};
  conflict.facts.reserve(facts.size());
  for (const std::size_t n : order) {
    const PlacedFact& fact = conflict.facts.emplace_back(facts[n]);
    if (weight_of(graph, fact) >= weight_of(graph, conflict.main_fact()))
      conflict.main = conflict.facts.size() - 1;
    if (n == clash.culprit) conflict.culprit = conflict.facts.size() - 1;
  }
  return conflict;
}

// Whether the conflict more likely comes from linking the wrong event than from a mistake. If "a
// week after the vote" is out by several weeks, it counts from some other vote.
bool links_wrong_event(const Conflict& conflict) {
  const PlacedFact& main = conflict.main_fact();
  // This link was guessed only to anchor a step, so it is no evidence by itself.
  if (main.kind == Kind::kSame && main.stated) return true;
  if (main.kind != Kind::kStep || std::ranges::none_of(conflict.facts, [](const PlacedFact& fact) {
        return fact.kind == Kind::kSame && fact.basis == Basis::kGuessed;
      }))
    return false;
  const Extent stated = main.constraint.gap;
  const auto implied = implied_gap(conflict, stated.unit);
  const std::int64_t length = std::max(std::abs(stated.least), std::abs(stated.most));
  if (!implied || length >= kUnbounded) return false;
  // A step of the right size in the wrong direction still counts: "before" may be a slip for
  // "after".
  const Extent forwards = stated.most > 0 ? *implied : implied->reversed();
  return forwards.least > kWidestSlip * length || forwards.most < -length;
}

// A conflict needs a date, unless it is about an age or a tense. Two lengths that disagree, with no
// date involved, are probably lengths of different things. But one person cannot have two ages at
// once, nor can a tense disagree with its own adverb.
bool is_reportable(const Conflict& conflict) {
  const Kind kind = conflict.main_fact().kind;
  if (links_wrong_event(conflict)) return false;
  return kind == Kind::kAge || kind == Kind::kTense ||
         std::ranges::count(conflict.facts, Kind::kTime, &PlacedFact::kind) > 0;
}

// Conflicts with equal keys have the same main fact, and so are in one component, whose solver puts
// them in a fixed order.
auto sort_key(const Conflict& conflict) {
  const PlacedFact& main = conflict.main_fact();
  return std::tuple(main.sentence, main.cue.start, main.kind, main.from, main.to);
}

}  // namespace

void ConflictList::update(const FactGraph& graph, const FactStore& store,
                          const Dependencies& dependencies, const Components& components) {
  conflicts_.clear();
  auto known = std::exchange(verdicts_, {});
  verdicts_.reserve(known.size());
  NamesakeTest namesakes(graph, store, components);
  for (const auto& [component, clashes] : components.clashes()) {
    for (const Components::Clash& clash : clashes) {
      Conflict conflict = conflict_of(clash, graph, store);
      conflict.serial = serial_of(clash, store, dependencies);
      verdicts_.insert(known.extract(conflict.serial));
      const auto [entry, is_new] = verdicts_.try_emplace(conflict.serial);
      Verdict& verdict = entry->second;
      if (is_new && is_reportable(conflict)) verdict = {true, limits_of_mentions(conflict)};
      if (!verdict.is_reportable || !namesakes.stands(conflict, verdict.limits_of_mentions))
        continue;
      for (const PlacedFact& fact : conflict.facts)
        conflict.serial = mix(conflict.serial, fact.basis);
      conflicts_.push_back(std::move(conflict));
    }
  }
  std::ranges::stable_sort(conflicts_, {}, sort_key);
}

}  // namespace thence
