// The features by which one sentence's events are told apart from others: their words, their
// participants, and whether each is introduced as new or presupposed. They depend on the sentence's
// text alone.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "facts/fact.h"
#include "then/passage.h"

namespace thence {

struct EventWord {
  enum class Role : std::uint8_t { kHead, kSubject, kObject, kModifier };

  std::uint32_t lemma = 0;  // As in Occurrence.
  Role role = Role::kModifier;
  bool is_name = false;
  bool is_number = false;
  std::uint8_t rarity = 0;  // In English as a whole, from 0 to kRarest.
};

inline constexpr int kRarest = 12;

// The word with this lemma, in a list that is sorted by lemma.
const EventWord* find_word(std::span<const EventWord>, std::uint32_t lemma);

inline constexpr std::uint32_t kUncounted = 1U << 31;

struct Participant {
  enum class Form : std::uint8_t { kAbsent, kPronoun, kName, kDefinite, kIndefinite };

  Form form = Form::kAbsent;
  std::uint32_t lemma = 0;
  std::optional<std::uint16_t> mention;  // An index into the sentence's mentions.
};

struct EventMention {
  enum class Form : std::uint8_t {
    kNarrated,     // "The mill closed."
    kRelative,     // "The mill, which closed".
    kPresupposed,  // "After the mill closed".
    kIndefinite,   // "A fire", "caught fire".
    kDefinite,
    kDemonstrative,
    kPossessed,
    kName,  // "The Effective Date", "Ivan's Childhood".
  };

  // How the sentence gives its date.
  enum class Dating : std::uint8_t {
    kNone,
    kAdverbial,  // "Closed in 1980", "the fire in 1985".
    kLabel,      // "The 1985 fire", "the fire of 1985".
    kBracket,    // "Solaris (1972)".
    kEquation,   // "The exam is on 4 March".
    kSpan,       // "From 1980 to 1985", "since 1980".
    kInherited,  // "Caught fire in 1985" dates the fire.
  };

  OccurrenceId id = 0;
  // Another occurrence of this sentence that starts at the same time, and whose date it takes.
  std::optional<OccurrenceId> host;
  std::uint32_t lemma = 0;
  std::uint32_t noun = 0;     // A noun's own lemma: "reform" and "reformation" share their verb's.
  std::uint32_t name = 0;     // The hash of all the words, if it is a name.
  std::uint32_t ordinal = 0;  // 2 for "second". For a word such as "last", kUncounted or more.
  std::uint32_t preposition = 0;  // Or a clause's marker.
  std::uint32_t adverb = 0;
  std::uint8_t field = 0;  // WordNet's lexicographer file for the verb or the noun.
  Form form = Form::kNarrated;
  Dating dating = Dating::kNone;
  Modality modality = Modality::kAsserted;
  Tense tense = Tense::kNone;  // Of its clause, or of the clause that it stands in.
  Aspect aspect = Aspect::kNone;
  Relation relation = Relation::kDep;
  bool is_passive = false;
  bool is_plural = false;
  bool is_repeat = false;             // "Again", "another".
  bool is_inaugural = false;          // An opening, a launch or a release.
  bool is_definition = false;         // It defines a term: (the "Effective Date").
  bool is_measured = false;           // A step, an age, a length or an order starts or ends at it.
  std::optional<std::uint16_t> time;  // The time expression that dates its start.
  Participant subject;
  Participant object;
  std::vector<EventWord> words;  // Its own, sorted by lemma.

  bool is_noun() const { return form >= Form::kIndefinite; }
  // Whether the writer expects the reader to know of it already.
  bool is_given() const { return form == Form::kPresupposed || form >= Form::kDefinite; }
};

// Whether the head of one is a word of the other: "made a pilgrimage" and "his pilgrimage".
bool have_related_heads(const EventMention&, const EventMention&);

struct SentenceEvents {
  std::vector<EventWord> words;  // All the sentence's content words, sorted by lemma.
  std::vector<EventMention> mentions;
};

// Hashes the sentence's text, and the kind of block that it opens, if any.
std::size_t hash_sentence(const PlacedSentence&);

// Leaves out the occurrences that nothing could refer back to, such as undated states.
SentenceEvents read_events(const Passage&, SentenceId, const SentenceFacts&);

}  // namespace thence
