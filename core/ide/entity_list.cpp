#include "ide/entity_list.h"

#include <algorithm>
#include <set>

#include "entities/events/event_groups.h"

namespace thence {
namespace {

// An event is named by its first mention that is a noun, or else by its first verb.
ListedEntity list_event(const Analysis& analysis, std::span<const GroupedOccurrence> group,
                        EntityId id) {
  ListedEntity event{.id = id, .kind = EntityKind::kEvent};
  bool has_noun = false;
  for (const auto& [place, basis] : group) {
    const SentenceFacts& facts = analysis.facts(place.sentence);
    const Occurrence& occurrence = facts.occurrences[place.id];
    const Mention* noun = occurrence.clause ? nullptr : facts.mention_at(occurrence.head);
    const TokenRange tokens =
        noun ? noun->tokens : TokenRange{occurrence.word, occurrence.word + 1};
    const Parse& parse = analysis.parse(place.sentence);
    if (event.name.empty() || (!has_noun && !occurrence.clause))
      event.name = slice(parse.text, parse.span(tokens));
    has_noun = has_noun || !occurrence.clause;
    event.mentions.push_back({analysis.sentences[place.sentence].range(tokens), basis});
  }
  return event;
}

}  // namespace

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
  for (ListedEntity& each : listed) {
    each.kind = entities[each.id].kind;
    each.name = entities[each.id].name;
  }
  auto id = static_cast<EntityId>(entities.size());
  std::set<std::uint32_t> event_ends;
  for (const std::vector<GroupedOccurrence>& group :
       group_events(analysis.chronology.event_links())) {
    listed.push_back(list_event(analysis, group, id++));
    for (const ListedMention& mention : listed.back().mentions)
      event_ends.insert(mention.range.end);
  }
  // "The strike" is listed once, as an event.
  std::erase_if(listed, [&](const ListedEntity& each) {
    return each.kind == EntityKind::kThing &&
           std::ranges::all_of(each.mentions, [&](const ListedMention& mention) {
             return event_ends.contains(mention.range.end);
           });
  });
  return listed;
}

std::vector<std::vector<ListedEntity>> list_entities_by_file(const Analysis& analysis) {
  std::vector<std::vector<ListedEntity>> by_file(analysis.files.size());
  for (const ListedEntity& entity : list_entities(analysis)) {
    for (const ListedMention& mention : entity.mentions) {
      std::vector<ListedEntity>& own =
          by_file[file_at(analysis.files, mention.range.start) - analysis.files.data()];
      if (own.empty() || own.back().id != entity.id)
        own.push_back({entity.id, entity.kind, entity.name});
      own.back().mentions.push_back(mention);
    }
  }
  return by_file;
}

}  // namespace thence
