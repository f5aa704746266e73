#include "syntax/tree.h"

#include <limits>
#include <optional>
#include <utility>

#include "learn/layers.h"

namespace thence {
namespace {

constexpr float kWorst = std::numeric_limits<float>::lowest();

// Sets `rooted` for each word whose chain of heads reaches a rooted word. If any are left, returns
// one that lies on a cycle.
std::optional<TokenId> mark_rooted(const std::vector<TokenId>& heads, std::vector<char>& rooted) {
  std::optional<TokenId> on_cycle;
  std::vector<TokenId> walk(heads.size(), 0);
  for (TokenId start = 0; start < heads.size(); ++start) {
    TokenId at = start;
    for (; !rooted[at] && walk[at] == 0; at = heads[at]) walk[at] = start + 1;
    if (rooted[at]) {
      for (at = start; !rooted[at]; at = heads[at]) rooted[at] = true;
    } else if (!on_cycle) {
      on_cycle = at;
    }
  }
  return on_cycle;
}

}  // namespace

std::vector<TokenId> best_tree(Matrix& scores) {
  const auto size = static_cast<TokenId>(scores.rows());
  std::vector<TokenId> heads(size);
  TokenId root = 0;
  float root_margin = kWorst;
  // A loop of its own, since a vector load waits for a store just made to one of its lanes.
  thread_local std::vector<float> as_root;
  as_root.resize(size);
  for (TokenId id = 0; id < size; ++id) as_root[id] = std::exchange(scores[id][id], kWorst);
  for (TokenId id = 0; id < size; ++id) {
    heads[id] = static_cast<TokenId>(best_of(scores[id]));
    if (const float margin = as_root[id] - scores[id][heads[id]]; margin > root_margin) {
      root_margin = margin;
      root = id;
    }
  }
  heads[root] = root;

  std::vector<char> rooted(size, false);
  rooted[root] = true;
  while (const std::optional<TokenId> first = mark_rooted(heads, rooted)) {
    TokenId moved = *first;
    TokenId onto = root;
    float best = kWorst;
    TokenId id = *first;
    do {
      for (TokenId head = 0; head < size; ++head) {
        const float change = scores[id][head] - scores[id][heads[id]];
        if (rooted[head] && change > best) {
          best = change;
          moved = id;
          onto = head;
        }
      }
      id = heads[id];
    } while (id != *first);
    heads[moved] = onto;
  }
  return heads;
}

}  // namespace thence
