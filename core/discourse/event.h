// Events, where each stands in time, and how they are ordered.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "timex/time.h"

namespace thence {

using EventId = std::uint32_t;

// Where an event lies relative to its reference time. kNone is for events that have no time: the
// hypothetical, the generic and the negated.
enum class Anchor : std::uint8_t { kAt, kBefore, kAfter, kNone };
inline constexpr std::size_t kAnchors = 4;
// What the reference time does from the previous clause to this one.
enum class Move : std::uint8_t { kKeep, kRevert, kShift };
// Compares the starts of two events.
enum class Order : std::uint8_t { kBefore, kAfter, kEqual };

// The evidence for a link, strongest first.
enum class Sieve : std::uint8_t {
  kCalendar,    // The two events' dates.
  kConnective,  // "after", "before", "once".
  kThen,        // A sequential "then".
  kModel,       // The encoder's judgement of the pair.
  kAnchors,     // Their anchors and reference times.
  kTransitive,  // Other links.
};

std::string_view name(Anchor);
std::string_view name(Move);
std::string_view name(Order);

// "Since" anchors after, "by" before, and "in" or none at.
Anchor anchor_of_preposition(std::string_view folded);

// The main verb of a clause, or another word that names an event: "the crash".
struct Event {
  Range range;
  Place place;
  const Clause* clause = nullptr;  // Null unless it is a clause's verb.

  // The time expression that dates this very event, as "1974" dates "shut" in "shut in 1974".
  std::optional<TimeId> own_time;
  // The expression that gave the reference time. None where it is the document's date.
  std::optional<TimeId> reference_time;
  // A clause's reference time and anchor as the tracker chose them, before any "then" in it changes
  // them.
  std::optional<TimeId> tracked_time;
  Anchor tracked_anchor = Anchor::kAt;
  EventClass event_class = EventClass::kNone;
  Move move = Move::kKeep;
  Anchor anchor = Anchor::kAt;
  Basis basis = Basis::kGuessed;  // Of the reference time and the anchor together.
  // The event that a sequential "then" in its clause puts it after.
  std::optional<EventId> follows;
};

// The event that a word names, among events in reading order.
std::optional<EventId> find_event(std::span<const Event>, Place);
// The event of the innermost clause that holds the word. `Parse` is the word's sentence.
std::optional<EventId> find_clause_event(std::span<const Event>, const Parse&, Place);

// "`from` is `order` `to`", where `from` comes first in the text.
struct Link {
  EventId from = 0;
  EventId to = 0;
  Order order = Order::kBefore;
  Basis basis = Basis::kGuessed;
  Sieve sieve = Sieve::kModel;
};

}  // namespace thence
