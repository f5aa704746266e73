// After any edit, coreference and the links between events are those of a fresh start, and what has
// changed is listed.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <map>
#include <random>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "document/document.h"
#include "entities/event_links.h"
#include "manuscript.h"

namespace thence {
namespace {

using Pieces = std::vector<std::string>;

// Few enough that each is parsed once, and the test's time goes to the edits.
std::string any_sentence(std::mt19937& random, bool is_rare) {
  static const std::vector<std::string> common{"The door was shut.",
                                               "Nobody came.",
                                               "Rain fell.",
                                               "She waited.",
                                               "He sold it.",
                                               "It was late.",
                                               "Ida Marsh smiled.",
                                               "Reed left.",
                                               "I agreed.",
                                               "A man came in.",
                                               "Her father died in 1930.",
                                               "The mill opened in 1901.",
                                               "Tom Reed was born in 1880."};
  static const std::vector<std::string> rare{"\n\nDear Ann,\n\n",
                                             "\n\nNell Marsh\n\n",
                                             "\n\nChapter Two\n\n",
                                             "Ida Marsh married Tom Reed in 1905.",
                                             "They were married.",
                                             "The bride wore blue.",
                                             "His son Tom Reed was born in 1910.",
                                             "Nell Marsh was born in 1850 and died in 1920.",
                                             "Nell Marsh was born in 1890.",
                                             "Marsh retired in 1919.",
                                             "A bridge was built in 1899.",
                                             "The bridge stood empty.",
                                             "The bridge caught fire in 1985.",
                                             "After the fire, the mill was sold.",
                                             "Two years later the mill closed.",
                                             "Its opening was in 1902.",
                                             "The mill opened in May 1910.",
                                             "A tower fell.",
                                             "The tower was tall.",
                                             "My father kept a shop.",
                                             "Dad swept the shop.",
                                             "Acme Tools hired Orr in 1950.",
                                             "The firm grew.",
                                             "Orr, a chemist, left Acme Tools in 1949.",
                                             "\"I know,\" said Owen Orr.",
                                             "Her husband sang.",
                                             "Ida met Ida Lowe and Mrs Reed."};
  const std::vector<std::string>& choices = is_rare ? rare : common;
  return choices[random() % choices.size()] + " ";
}

std::string joined(const Pieces& pieces) {
  std::string text;
  for (const std::string& piece : pieces) text += piece;
  return text;
}

// An open document, and its links between events.
class Reading {
 public:
  explicit Reading(const std::string& text)
      : document_(text, {.people = {{.name = "Ida Marsh"}, {.name = "Owen Orr"}},
                         .detail = Detail::kEvents}) {}

  Splice update(const std::string& text) {
    document_.replace(text);
    const Revision revision = *document_.update();
    was_whole = revision.whole;
    if (was_whole) links = {};
    links.update(analysis().passage, analysis().facts_of(), entities(), revision.sentences,
                 revision.reworded);
    return revision.sentences;
  }
  const Analysis& analysis() const { return *document_.analysis(); }
  const Entities& entities() const { return analysis().entities; }
  SentenceId size() const { return analysis().passage.size(); }

  EventLinks links;
  bool was_whole = false;

 private:
  Document document_;
};

// For each sentence, all that is known of its mentions' entities. They are told apart by key or by
// id.
auto joins_of(const Entities& entities, SentenceId size, bool by_key) {
  std::vector<std::vector<std::tuple<std::uint64_t, Basis, float, EntityKind, std::string, bool>>>
      all(size);
  for (SentenceId id = 0; id < size; ++id) {
    for (const std::optional<Join>& join : entities.joins(id)) {
      auto& fields = all[id].emplace_back();
      if (!join) continue;
      const Entity& entity = entities.all()[join->entity];
      fields = {by_key ? static_cast<std::uint64_t>(entities.key_of(join->entity)) : join->entity,
                join->basis,
                join->probability,
                entity.kind,
                entity.name,
                entity.named};
    }
  }
  return all;
}

auto whole_of(const Entities& entities, SentenceId size) {
  std::vector<Place> places;
  for (const Entity& entity : entities.all()) places.push_back(entity.introduced);
  return std::tuple(joins_of(entities, size, false), places, entities.topic(), entities.known(0),
                    entities.known(1));
}

// By the sentence of the later mention, after renumbering.
auto links_of(const EventLinks& links, Splice splice = {}) {
  std::map<
      SentenceId,
      std::vector<std::tuple<EventLink::Kind, PlacedOccurrence, PlacedOccurrence, Basis, float>>>
      all;
  for (EventLink link : links.all()) {
    if (splice.replaces(std::max(link.first, link.second).sentence)) continue;
    splice.move(link.first.sentence);
    splice.move(link.second.sentence);
    all[std::max(link.first, link.second).sentence].emplace_back(link.kind, link.first, link.second,
                                                                 link.basis, link.probability);
  }
  return all;
}

void expect_a_fresh_result(const Reading& reading) {
  const Analysis& analysis = reading.analysis();
  const Splice all = Splice::of(0, 0, reading.size());
  Entities entities;
  entities.update(analysis.passage, analysis.facts_of(), all, analysis.people);
  EventLinks links;
  links.update(analysis.passage, analysis.facts_of(), entities, all, {});
  EXPECT_TRUE(whole_of(reading.entities(), reading.size()) == whole_of(entities, reading.size()));
  EXPECT_TRUE(links_of(reading.links) == links_of(links));
}

void expect_changes_listed(const Reading& reading, Splice splice, const Entities& old_entities,
                           const EventLinks& old_links) {
  const SentenceId old_size = reading.size() - splice.new_end + splice.old_end;
  const auto old_joins = joins_of(old_entities, old_size, true);
  const auto joins = joins_of(reading.entities(), reading.size(), true);
  auto before = links_of(old_links, splice);
  auto after = links_of(reading.links);
  for (SentenceId old_id = 0; old_id < old_size; ++old_id) {
    if (splice.replaces(old_id)) continue;
    const SentenceId id = splice.moved(old_id);
    EXPECT_TRUE(old_joins[old_id] == joins[id] ||
                std::ranges::binary_search(reading.entities().changed(), id))
        << id;
    EXPECT_TRUE(before[id] == after[id] || std::ranges::binary_search(reading.links.changed(), id))
        << id;
  }
  std::set<EntityKey> keys;
  for (EntityId id = 0; id < reading.entities().all().size(); ++id)
    EXPECT_TRUE(keys.insert(reading.entities().key_of(id)).second);
}

TEST(Entities, FollowRandomEdits) {
  constexpr int kEditsADocument = 40;
  for (int seed = 0; seed < edits_to_make(200) / kEditsADocument; ++seed) {
    std::mt19937 random(seed);
    // Where the rare sentences are far apart, long distances matter.
    const bool is_long = seed % 5 == 0;
    const auto piece = [&](std::uint32_t one_in) {
      return any_sentence(random, random() % one_in == 0) + (random() % 4 == 0 ? "\n\n" : "");
    };
    Pieces pieces(is_long ? 900 : 1 + random() % 200);
    for (std::string& each : pieces) each = piece(is_long ? 12 : 2);
    Reading reading("");
    reading.update(joined(pieces));
    for (int edit = 0; edit < kEditsADocument && !HasFailure(); ++edit) {
      SCOPED_TRACE("seed " + std::to_string(seed) + ", edit " + std::to_string(edit));
      const std::uint32_t most = random() % 8 == 0 ? 70 : 3;
      const std::size_t start = random() % 6 == 0 ? 0 : random() % (pieces.size() + 1);
      const std::size_t end = std::min<std::size_t>(start + random() % most, pieces.size());
      Pieces typed(random() % most);
      for (std::string& each : typed) each = piece(2);
      Splice::of(start, end, typed.size()).apply(pieces, typed);

      if (typed.empty() && start == end) continue;
      const Entities old_entities = reading.entities();
      const EventLinks old_links = reading.links;
      const Splice splice = reading.update(joined(pieces));
      expect_a_fresh_result(reading);
      if (!reading.was_whole) expect_changes_listed(reading, splice, old_entities, old_links);
    }
  }
}

TEST(Entities, ForgetAThingThatAnEditFarAboveHasPutOutOfReach) {
  std::string between;
  for (int n = 0; n < 396; ++n) between += "\n\nNobody came.";
  Reading reading("");
  std::vector<bool> is_joined;
  for (int n = 0; n < 6; ++n, between.insert(0, "\n\nIda left.")) {
    reading.update("Ida left. A tower fell." + between + "\n\nThe tower was tall.");
    is_joined.push_back(reading.entities().joins(reading.size() - 1)[0]->entity == 1);
  }
  EXPECT_THAT(is_joined, testing::ElementsAre(true, true, true, true, false, false));
}

std::string story_after(std::string text) {
  for (int n = 0; n < 100; ++n) text += "\n\nRain fell. Ida Marsh sold a hat.";
  return text;
}

TEST(Entities, KeepTheirKeysWhenTheirIntroductionIsTypedAgain) {
  Reading reading("");
  reading.update(story_after("Ida Marsh came home."));
  const EntityKey key = reading.entities().key_of(0);
  reading.update(story_after("A bus brought Ida Marsh home. It left."));
  ASSERT_EQ(reading.entities().all()[1].name, "Ida Marsh");
  EXPECT_EQ(reading.entities().key_of(1), key);
  EXPECT_THAT(reading.entities().changed(), testing::IsEmpty());
}

TEST(Entities, ListEachSentenceAboutSomeoneWhoseNameHasChanged) {
  Reading reading("");
  reading.update(story_after("Ida Marsh came home.") + "\n\nIda Marsh left.");
  reading.update(story_after("Ida Marsh came home.") + "\n\nIda F. Marsh left.");
  ASSERT_EQ(reading.entities().all()[0].name, "Ida F. Marsh");
  EXPECT_EQ(reading.entities().changed().size(), 101U);
}

}  // namespace
}  // namespace thence
