// An EventOrder that follows edits gives the links of a fresh ordering.
#include "discourse/incremental_order.h"

#include <gtest/gtest.h>

#include <array>
#include <random>
#include <tuple>

#include "discourse/order.h"
#include "document/document.h"

namespace thence {
namespace {

constexpr std::array kSentences{"She packed, paid and then left before the rain came. ",
                                "He had sold the house. ",
                                "Then they rested and ate. ",
                                "The mill opened in 1850. ",
                                "It burned down in May 1871. ",
                                "After it had closed, he wrote and waited. ",
                                "By 1900 they had gone. ",
                                "Nothing. ",
                                "\"We walked and talked,\" she said. ",
                                "Two days later he came back.\n\n"};

auto sorted(const std::vector<Link>& links) {
  std::vector<std::tuple<EventId, EventId, Order, Basis, Sieve>> list;
  list.reserve(links.size());
  for (const Link& link : links)
    list.emplace_back(link.from, link.to, link.order, link.basis, link.sieve);
  std::ranges::sort(list);
  return list;
}

TEST(EventOrder, FollowsRandomEdits) {
  std::mt19937 random(19);  // NOLINT(bugprone-random-generator-seed): a failure must repeat.
  const auto some = [&](std::size_t count) {
    std::string text;
    while (count-- > 0) text += kSentences.at(random() % kSentences.size());
    return text;
  };
  Document document(some(250), {});
  EventOrder order;
  std::vector<std::shared_ptr<const ParsedSentence>> kept;
  for (int edit = 0; edit < 150; ++edit) {
    document.update();
    const Analysis& analysis = *document.analysis();
    ASSERT_EQ(sorted(order.update(analysis.passage, analysis.events, analysis.method)),
              sorted(order_events(analysis.passage, analysis.events, analysis.method)))
        << "edit " << edit;
    kept = analysis.parsed;
    const auto size = static_cast<std::uint32_t>(analysis.source.size());
    const std::uint32_t start = edit % 10 == 0 ? 0 : edit % 10 == 1 ? size : random() % size;
    const bool is_large = edit % 7 == 0;
    const auto end = std::min<std::uint32_t>(size, start + random() % (is_large ? 2000 : 60));
    document.edit({start, end}, some(random() % (is_large ? 70 : 3)));
  }
}

}  // namespace
}  // namespace thence
