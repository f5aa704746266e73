// The people of a timeline, and how old they are at each of its rows.
#pragma once

#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "ide/people.h"
#include "ide/timeline.h"

namespace thence::ide {

struct TimelinePerson {
  EntityId id = 0;
  std::string name;
  // Each name that the text uses for them, the commonest first.
  std::vector<std::string> aliases;
  std::optional<Placement> born;
  std::optional<Placement> died;
  std::uint32_t listed = 0;  // How many listed rows mention them.
  bool is_main = false;      // One of the few who are in many rows.
};

// The names in a document's sentences, kept from one version to the next.
class NameCache {
 public:
  struct Name {
    SentenceId sentence = 0;
    std::uint32_t mention = 0;
    const std::string* text = nullptr;  // Equal names have one address.
  };

  // In reading order.
  std::span<const Name> update(const Analysis&);

 private:
  std::vector<std::shared_ptr<const ParsedSentence>> sentences_;
  std::vector<Name> names_;
  std::set<std::string> texts_;
};

// The named people and the narrators whom the entries mention, those in the most rows first.
std::vector<TimelinePerson> people_of(const Analysis&, std::span<const EventRow>, NameCache&);

// The person's age at the entry's date. Nothing if it is not known to within some years, or if that
// date lies outside their life.
std::optional<AgeRange> age_in(const Analysis&, const EventRow&, const TimelinePerson&);

}  // namespace thence::ide
