#include "entities/events/event_sieves.h"

#include <algorithm>
#include <ranges>

#include "base/hash.h"
#include "base/words.h"

namespace thence {
namespace {

using Dating = EventMention::Dating;
using Form = EventMention::Form;
using Role = EventWord::Role;

// Below one half, a link helps to place an event but never leads to a finding.
constexpr float kAmbiguous = 0.35F;
constexpr float kLikely = 0.8F;
constexpr float kFirm = 0.95F;
constexpr float kGuessedJoin = 0.8F;
constexpr float kLooksAhead = 0.85F;

// "His marriage" may be that of "he married her" or of "she married him".
ParticipantMatch takes_part(const Participant& who, std::uint32_t entity,
                            const PlacedEvent& event) {
  const EventMention& mention = *event.mention;
  return std::max(match(who, entity, mention.subject, event.context.subject),
                  match(who, entity, mention.object, event.context.object));
}

bool has_participant(const EventMention& mention) {
  return mention.subject.form != Participant::Form::kAbsent ||
         mention.object.form != Participant::Form::kAbsent;
}

// Whether two candidates that both fit may be different events.
bool may_differ(const PlacedEvent& a, const PlacedEvent& b) {
  const DateOrder order = compare(a.context.date, b.context.date);
  if (order != DateOrder::kUnknown) return order != DateOrder::kAgree;
  const PlacedEvent& later = a.sentence < b.sentence ? b : a;
  const PlacedEvent& earlier = a.sentence < b.sentence ? a : b;
  return a.sentence != b.sentence && (!later.mention->is_given() || !fits(later, earlier));
}

bool is_scheduled(const EventMention& mention) {
  return mention.dating == Dating::kEquation && mention.tense != Tense::kPast &&
         mention.tense != Tense::kNone;
}

struct Fitting {
  std::optional<EventMentionId> best;
  bool is_ambiguous = false;
};

// Finds the nearest earlier mention that fits, preferring a dated mention of the same event. If
// that gives no date, it looks for a dated mention later in the text.
template <typename Test>
Fitting find_fitting(const EventIndex& index, EventMentionId id, const Test& test) {
  const PlacedEvent& event = index[id];
  const NearMentions near = index.near(head_key(*event.mention), id);
  Fitting found;
  const auto consider = [&](EventMentionId other) {
    if (other == id || !test(index[other])) return;
    if (found.best && may_differ(index[*found.best], index[other])) found.is_ambiguous = true;
    if (!found.best || (!found.is_ambiguous && !index[*found.best].time && index[other].time))
      found.best = other;
  };
  for (const EventMentionId other : near | std::views::reverse) {
    if (other < id) consider(other);
  }
  if (event.time || (found.best && index[*found.best].time)) return found;
  for (const EventMentionId other : near) {
    if (other > id && index[other].time) consider(other);
  }
  return found;
}

std::optional<EventAntecedent> by_name(const EventIndex& index, EventMentionId id) {
  const PlacedEvent& event = index[id];
  const EventMention& mention = *event.mention;
  // A second definition belongs to a second contract.
  if (mention.is_definition) return std::nullopt;
  const NearMentions definitions = index.near(definition_key(mention), id);
  // A term with one definition may be used before it.
  for (const EventMentionId other : definitions | std::views::reverse) {
    if (other < id || definitions.size() == 1)
      return EventAntecedent{other, EventSieve::kDefinedTerm, Basis::kDerived, kFirm};
  }
  const bool has_year = mention.dating == Dating::kBracket;
  if (mention.time && !has_year) return std::nullopt;
  const Fitting found = find_fitting(index, id, [&](const PlacedEvent& other) {
    return !has_year || (other.mention->dating == Dating::kBracket &&
                         other.sentence != event.sentence && fits(event, other));
  });
  if (!found.best) return std::nullopt;
  return EventAntecedent{*found.best, has_year ? EventSieve::kTitleAndYear : EventSieve::kName,
                         Basis::kGuessed, found.is_ambiguous ? kAmbiguous : kLikely};
}

// "Its opening" presupposes that the thing has had only one.
bool is_its_one_opening(const PlacedEvent& event, const PlacedEvent& other) {
  return event.mention->is_inaugural && event.mention->form == Form::kPossessed &&
         other.mention->form == Form::kNarrated && event.context.subject != 0 &&
         event.context.subject == other.context.subject && fits(other, event);
}

// The sieve that applies to the mention, if any. A mention with its own date ("the 1990 election",
// "when he returned in 1920") is usually identified by that date, and needs no antecedent.
std::optional<EventSieve> sieve_for(const PlacedEvent& event) {
  const EventMention& mention = *event.mention;
  if (mention.form == Form::kDemonstrative) return EventSieve::kDemonstrative;
  if (is_scheduled(mention)) return EventSieve::kSchedule;
  if (mention.dating == Dating::kLabel && !event.context.date.is_written) return EventSieve::kDay;
  if (mention.time && (mention.form != Form::kPossessed || mention.dating == Dating::kLabel))
    return std::nullopt;
  if (has_participant(mention)) return EventSieve::kParticipant;
  return mention.is_noun() ? std::optional(EventSieve::kDefinite) : std::nullopt;
}

}  // namespace

ParticipantMatch match(const Participant& a, std::uint32_t a_entity, const Participant& b,
                       std::uint32_t b_entity) {
  using Kind = Participant::Form;
  if (a.form == Kind::kAbsent || b.form == Kind::kAbsent) return ParticipantMatch::kAbsent;
  if (a_entity != 0 && a_entity == b_entity) return ParticipantMatch::kSameEntity;
  if (a.lemma != 0 && a.lemma == b.lemma) return ParticipantMatch::kSameWord;
  const bool is_open =
      (a.form == Kind::kPronoun && a_entity == 0) || (b.form == Kind::kPronoun && b_entity == 0);
  return is_open ? ParticipantMatch::kUnknown : ParticipantMatch::kDifferent;
}

bool fits(const PlacedEvent& event, const PlacedEvent& other) {
  const EventMention& a = *event.mention;
  const EventMention& b = *other.mention;
  if (a.is_noun() && b.is_noun() && a.noun != b.noun) return false;
  if (b.is_plural || (a.ordinal != b.ordinal && (a.ordinal != 0 || event.time))) return false;
  // A past "the attack" cannot refer to one that was only planned, but "the exam" may be one that
  // is due.
  if (!b.is_noun() && b.modality == Modality::kPlanned && a.tense == Tense::kPast) return false;
  // "After the club was formed" does not refer to "the club formed a league".
  if (!a.is_noun() && !b.is_noun() && a.is_passive && !b.is_passive &&
      match(a.subject, event.context.subject, b.object, other.context.object) <
          ParticipantMatch::kSameWord)
    return false;
  const auto is_there = [&](const Participant& who, std::uint32_t entity, Role role) {
    const ParticipantMatch found = takes_part(who, entity, other);
    if (who.form == Participant::Form::kAbsent || found == ParticipantMatch::kSameEntity)
      return true;
    // "The siege of Ghent" may be a "siege at Ghent", but "Ida's death" is not her father's.
    if (found != ParticipantMatch::kSameWord &&
        (role == Role::kSubject || who.form == Participant::Form::kPronoun))
      return false;
    return std::ranges::all_of(a.words, [&](const EventWord& word) {
      return word.role != role || find_word(b.words, word.lemma);
    });
  };
  if (!is_there(a.subject, event.context.subject, Role::kSubject) ||
      !is_there(a.object, event.context.object, Role::kObject))
    return false;
  return std::ranges::all_of(a.words, [&](const EventWord& word) {
    return word.role != Role::kModifier || find_word(other.events->words, word.lemma);
  });
}

std::optional<EventAntecedent> antecedent_by_wording(const EventIndex& index, EventMentionId id) {
  const PlacedEvent& event = index[id];
  const EventMention& mention = *event.mention;
  if (!mention.is_given()) return std::nullopt;
  if (mention.form == Form::kName) return by_name(index, id);
  const auto sieve = sieve_for(event);
  if (!sieve || mention.is_repeat || mention.is_plural) return std::nullopt;

  const Fitting found = find_fitting(index, id, [&](const PlacedEvent& other) {
    if (other.sentence == event.sentence) return false;
    // "This 2012 article" and "this 2008 article" refer to things outside the text.
    if (mention.dating == Dating::kLabel && other.mention->dating == Dating::kLabel &&
        other.mention->form == mention.form)
      return false;
    if (sieve == EventSieve::kSchedule && !(is_scheduled(*other.mention) && fits(other, event)))
      return false;
    return fits(event, other);
  });
  if (!found.best) return std::nullopt;
  const PlacedEvent& other = index[*found.best];
  if (sieve == EventSieve::kDay && other.mention->form != Form::kIndefinite) return std::nullopt;
  const bool is_near =
      other.sentence < event.sentence && event.sentence - other.sentence <= kNearSentences;
  EventAntecedent antecedent{*found.best, *sieve, Basis::kGuessed, kLikely};
  // A bare "the fire" is only weakly linked to a distant verb.
  const bool is_weak = sieve == EventSieve::kDefinite && mention.words.size() == 1 && !is_near &&
                       !other.mention->is_noun();
  if (found.is_ambiguous || is_weak ||
      (is_one_of(*sieve, {EventSieve::kDemonstrative, EventSieve::kDay}) && !is_near))
    antecedent.probability = kAmbiguous;
  if (!event.context.is_firm || !other.context.is_firm) antecedent.probability *= kGuessedJoin;
  if (*found.best > id) antecedent.probability *= kLooksAhead;
  if (antecedent.probability == kLikely && is_its_one_opening(event, other))
    antecedent.basis = Basis::kDerived;
  return antecedent;
}

}  // namespace thence
