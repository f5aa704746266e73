#include "checks/conflict_findings.h"

#include <algorithm>

#include "base/hash.h"
#include "checks/check_findings.h"
#include "checks/fixes/preserve_markup.h"
#include "chronology/conflict.h"
#include "entities/join_at.h"
#include "markup/language.h"

namespace thence::checks {
namespace {

std::uint32_t hash_of_names(const Analysis& analysis, const Conflict& conflict) {
  std::uint32_t hash = kHashSeed;
  std::optional<Place> last;
  for (const PlacedFact& fact : conflict.facts) {
    for (const PlacedPoint point : {fact.from, fact.to}) {
      const Place word{point.sentence, point.point.index};
      if ((!point.is_of_a_life() && fact.kind != Fact::Kind::kJoin) || word.token == kRecord ||
          std::exchange(last, word) == word)
        continue;
      const Join* join = join_at(analysis.entities, analysis.facts(word.sentence), word);
      if (!join) continue;
      const Entity& entity = analysis.entities.all()[join->entity];
      hash = hash_step(hash_text(entity.name, hash),
                       2 * static_cast<std::uint32_t>(entity.kind) + (entity.named ? 1 : 0));
    }
  }
  return hash;
}

// Whether the wording may read a changed sentence. Of two rows, it also reads what lies between
// them, to tell whether they are in one list.
bool reads_any(const CheckContext& context, const Conflict& conflict, SentenceRange changed) {
  SentenceRange all{conflict.facts.front().sentence, conflict.facts.front().sentence + 1};
  for (const PlacedFact& fact : conflict.facts) {
    for (const SentenceId id : {fact.sentence, fact.from.sentence, fact.to.sentence}) {
      if (changed.contains(id)) return true;
      all = all.joined({id, id + 1});
    }
  }
  const auto is_in_row = [&](const PlacedFact& fact) {
    const BlockKind kind = context.sentence(fact.sentence).block->kind;
    return kind == BlockKind::kListItem || kind == BlockKind::kTableCell;
  };
  return all.overlaps(changed) && std::ranges::any_of(conflict.facts, is_in_row);
}

std::vector<CachedFinding> explain(const CheckContext& context, EnabledChecks checks,
                                   const Conflict& conflict, std::uint32_t block) {
  std::vector<Diagnostic> found;
  for (const auto& [check, severity] : checks) {
    Findings findings(check->name, severity, found);
    if (check->explain) check->explain(context, conflict, findings);
  }
  for (Diagnostic& diagnostic : found) preserve_markup(context.analysis(), block, diagnostic);
  return to_cache(std::move(found));
}

}  // namespace

void ConflictFindings::update(const CheckContext& context, EnabledChecks checks,
                              const EditReach* edit, std::vector<const Diagnostic*>& findings) {
  const Analysis& analysis = context.analysis();
  auto old = std::exchange(by_serial_, {});
  by_serial_.reserve(old.size());
  for (const Conflict& conflict : analysis.chronology.conflicts()) {
    const SentenceId sentence = conflict.facts[conflict.culprit.value_or(conflict.main)].sentence;
    const auto block = [&] { return context.sentence(sentence).paragraph; };
    auto kept = old.extract(conflict.serial);
    bool is_valid = kept && edit;
    Wording& wording =
        (kept ? by_serial_.insert(std::move(kept)) : by_serial_.emplace(conflict.serial, Wording()))
            ->second;
    const std::uint32_t names = hash_of_names(analysis, conflict);
    if (is_valid && edit->changes_text()) {
      is_valid = wording.names == names && !reads_any(context, conflict, edit->revision.reworded);
      for (CachedFinding& finding : wording.findings) {
        is_valid = is_valid && !edit->move(finding.diagnostic);
        if (edit->nearby.contains(sentence)) finding.is_shown.reset();
      }
    }
    if (!is_valid) wording = {names, explain(context, checks, conflict, block())};
    for (auto& [diagnostic, is_shown] : wording.findings) {
      if (!is_shown) is_shown = is_english_at(analysis.prose, block(), diagnostic.range.start);
      if (*is_shown) findings.push_back(&diagnostic);
    }
  }
}

}  // namespace thence::checks
