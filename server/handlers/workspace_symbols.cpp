#include "handlers/workspace_symbols.h"

#include "base/words.h"
#include "ide/annotations.h"
#include "ide/entity_list.h"

namespace thence {
namespace {

// An editor asks again with each letter of the query.
constexpr std::size_t kMostSymbols = 1000;
// LSP's numbers.
constexpr int kClassSymbol = 5;
constexpr int kStringSymbol = 15;
constexpr int kEventSymbol = 24;

bool matches(std::string_view name, std::string_view words) {
  const std::string folded = lower_case(name);
  while (!words.empty()) {
    if (folded.find(take_until(words, ' ')) == std::string::npos) return false;
  }
  return true;
}

}  // namespace

void add_workspace_symbols(View& view, std::string_view query, Json& list) {
  const std::string words = lower_case(query);
  const auto add = [&](const std::string& name, int kind, Range range) {
    if (list.size() < kMostSymbols && matches(name, words))
      list.push_back({{"name", name}, {"kind", kind}, {"location", view.location(range)}});
  };
  const Analysis& analysis = view.analysis();
  for (const ListedEntity& each : list_entities(analysis)) {
    if (each.kind == EntityKind::kPerson && analysis.entities.all()[each.id].named)
      add(each.name, kClassSymbol, each.mentions.front().range);
  }
  const int kind = view.client.event_symbols ? kEventSymbol : kStringSymbol;
  for (const ide::OutlineEntry& event : ide::outline_of(analysis))
    add(event.date + ": " + event.label, kind, event.clause);
}

}  // namespace thence
