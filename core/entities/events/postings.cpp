#include "entities/events/postings.h"

#include <algorithm>
#include <utility>

#include "entities/multi_splice.h"

namespace thence {

Postings::Found Postings::find(std::uint32_t key, EventMentionId id, const Bookmarks& ids) const {
  const std::span<const Posting> list = shards_[shard_of({key})];
  return {list, std::ranges::partition_point(list, [&](Posting each) {
            return each.key != key ? each.key < key : ids[each.mention] < id;
          })};
}

void Postings::change(std::vector<Posting> postings, const Bookmarks& ids, bool adds) {
  std::ranges::sort(postings, [&](Posting a, Posting b) {
    return a.key != b.key ? a.key < b.key : ids[a.mention] < ids[b.mention];
  });
  for (auto next = postings.begin(); next != postings.end();) {
    const std::size_t shard = shard_of(*next);
    MultiSplice<Posting> splice;
    std::size_t end = 0;
    for (; next != postings.end() && shard_of(*next) == shard; ++next) {
      const auto [list, at] = find(next->key, ids[next->mention], ids);
      // Two keys of one mention may be equal by chance.
      const std::size_t start = std::max<std::size_t>(at - list.begin(), end);
      end = adds ? start : start + 1;
      splice.replace(start, end);
      if (adds) splice.add(*next);
    }
    std::move(splice).apply(shards_[shard]);
  }
}

void Postings::add(std::vector<Posting> postings, const Bookmarks& ids) {
  change(std::move(postings), ids, true);
}

void Postings::remove(std::vector<Posting> postings, const Bookmarks& ids) {
  change(std::move(postings), ids, false);
}

}  // namespace thence
