#include "ide/entity_list.h"

namespace thence {

std::vector<ListedEntity> list_entities(const Analysis& analysis) {
  const std::span<const Entity> entities = analysis.entities.all();
  std::vector<ListedEntity> listed(entities.size());
  for (SentenceId id = 0; id < analysis.sentences.size(); ++id) {
    const std::vector<Mention>& mentions = analysis.facts(id).mentions;
    const std::span<const std::optional<Join>> joins = analysis.entities.joins(id);
    for (std::size_t n = 0; n < joins.size(); ++n) {
      const std::optional<Join>& join = joins[n];
      if (!join) continue;
      listed[join->entity].id = join->entity;
      listed[join->entity].mentions.push_back(
          {analysis.sentences[id].range(mentions[n].tokens), join->basis});
    }
  }
  std::erase_if(listed, [&](const ListedEntity& each) {
    const Entity& entity = entities[each.id];
    const bool is_notable = entity.kind == EntityKind::kPerson || entity.named;
    return each.mentions.size() < (is_notable ? 1U : 2U);
  });
  return listed;
}

}  // namespace thence
