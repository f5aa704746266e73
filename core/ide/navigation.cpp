#include "ide/navigation.h"

#include "ide/people.h"
#include "ide/predecessor.h"

namespace thence::ide {
namespace {

std::optional<Range> definition_of(const Analysis& /*analysis*/, const Anaphor& anaphor) {
  if (!anaphor.antecedent || anaphor.antecedent->kind == AntecedentKind::kNone) return std::nullopt;
  return anaphor.antecedent->range;
}

std::optional<Range> definition_of(const Analysis& analysis, const Then& then) {
  if (const auto before = predecessor_of(analysis, then)) return before->range;
  return definition_of(analysis, static_cast<const Anaphor&>(then));
}

std::optional<Range> definition_of(const Analysis& analysis, const Time& time) {
  if (time.counted_from) return analysis.times[*time.counted_from].range;
  if (time.origin != Origin::kDocumentDate) return std::nullopt;
  return analysis.date_at(time.range.start).range;
}

std::optional<Range> definition_of(const Analysis& analysis, const Event& event) {
  if (event.anchor == Anchor::kNone) return std::nullopt;
  if (event.reference_time) return analysis.times[*event.reference_time].range;
  return analysis.date_at(event.range.start).range;
}

template <typename Item>
std::optional<Dependency> dependency_of(const Analysis& analysis, const Item& item) {
  const auto definition = definition_of(analysis, item);
  if (!definition || definition->overlaps(item.range)) return std::nullopt;
  return Dependency{item.range, *definition};
}

// Verbs are left out, since nearly all have a reference time and would highlight the whole page.
References references_to(const Analysis& analysis, Range definition) {
  References references{definition};
  const auto collect = [&](const auto& items) {
    for (const auto& item : items) {
      const auto dependency = dependency_of(analysis, item);
      if (dependency && dependency->definition.overlaps(definition)) {
        references.uses.push_back(item.range);
      }
    }
  };
  collect(analysis.thens);
  collect(analysis.cousins);
  collect(analysis.times);
  std::sort(references.uses.begin(), references.uses.end());
  return references;
}

std::optional<Range> range_at(const Analysis& analysis, const TimeWord& word,
                              std::uint32_t offset) {
  if (word.then) return word.then->range;
  if (word.cousin) return word.cousin->range;
  if (word.time) return word.time->range;
  if (word.event) return word.event->range;
  const std::optional<Range>& date = analysis.date_at(offset).range;
  return date && date->contains(offset) ? date : std::nullopt;
}

}  // namespace

std::optional<Dependency> definition_at(const Analysis& analysis, std::uint32_t offset,
                                        Coverage coverage) {
  if (const auto mention = entity_mention_at(analysis, offset, coverage))
    return Dependency{mention->range, introduction_of(analysis, mention->join.entity)};
  const TimeWord word = time_word_at(analysis, offset);
  if (word.then) return dependency_of(analysis, *word.then);
  if (word.cousin) return dependency_of(analysis, *word.cousin);
  if (word.time) return dependency_of(analysis, *word.time);
  if (word.event) return dependency_of(analysis, *word.event);
  return std::nullopt;
}

std::optional<References> references_at(const Analysis& analysis, std::uint32_t offset,
                                        Coverage coverage) {
  if (const auto mention = entity_mention_at(analysis, offset, coverage)) {
    const EntityId id = mention->join.entity;
    References references{introduction_of(analysis, id), mentions_of(analysis, id)};
    std::erase(references.uses, references.definition);
    return references;
  }
  const TimeWord word = time_word_at(analysis, offset);
  const auto here = range_at(analysis, word, offset);
  if (!here) return std::nullopt;
  References references = references_to(analysis, *here);
  if (!references.uses.empty()) return references;
  const auto dependency = definition_at(analysis, offset, coverage);
  if (!dependency || word.event) return std::nullopt;
  return references_to(analysis, dependency->definition);
}

}  // namespace thence::ide
