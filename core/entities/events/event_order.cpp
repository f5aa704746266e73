#include "entities/events/event_order.h"

#include <algorithm>

#include "entities/events/event_sieves.h"
#include "facts/verb_class.h"

namespace thence {
namespace {

// Whether the second is a later stage of the first, by its verb or by a bare noun under that verb:
// "filed for divorce".
bool is_later_stage(const EventText& text, const PlacedEvent& first, const PlacedEvent& second) {
  const Parse& parse = text.passage.parse(second.sentence);
  const TokenId head = text.occurrence(second).head;
  return std::ranges::any_of(text.facts(second.sentence).occurrences, [&](const Occurrence& each) {
    const bool is_bare = !each.clause && parse.words[each.head].head == head &&
                         !parse.child(each.head, Relation::kDet) && !each.subject;
    return (each.head == head || is_bare) &&
           succession_of(text.occurrence(first), each) != Succession::kNone;
  });
}

// Whether both mention a name other than their subject's, such as a spouse's or an employer's.
bool share_a_name(const EventMention& a, const EventMention& b) {
  return std::ranges::any_of(a.words, [&](const EventWord& word) {
    const EventWord* twin = find_word(b.words, word.lemma);
    return twin && word.is_name && word.role != EventWord::Role::kSubject &&
           twin->role != EventWord::Role::kSubject;
  });
}

bool is_counted(const EventMention& mention) {
  return mention.ordinal > 0 && mention.ordinal < kUncounted;
}

}  // namespace

std::optional<EventMentionId> first_by_meaning(const EventText& text, EventMentionId id,
                                               EventMentionId other) {
  const auto [first_id, second_id] = std::minmax(id, other);
  const PlacedEvent& first = text.index[first_id];
  const PlacedEvent& second = text.index[second_id];
  const EventMention& a = *first.mention;
  const EventMention& b = *second.mention;
  const auto subjects = match(a.subject, first.context.subject, b.subject, second.context.subject);
  const auto objects = match(a.object, first.context.object, b.object, second.context.object);
  const bool is_near = second.sentence - first.sentence <= kNearSentences;
  if (a.is_repeat || b.is_repeat || subjects < ParticipantMatch::kSameWord) return std::nullopt;

  if (a.lemma == b.lemma) {
    if (!is_near || !is_counted(a) || !is_counted(b) || a.ordinal == b.ordinal ||
        objects == ParticipantMatch::kDifferent)
      return std::nullopt;
    return a.ordinal < b.ordinal ? first_id : second_id;
  }
  if (subjects != ParticipantMatch::kSameEntity) return std::nullopt;
  // People join and leave many things, so beyond the paragraph the two need a shared name.
  const bool follows_on = is_near && objects != ParticipantMatch::kDifferent &&
                          text.passage.sentences()[first.sentence].paragraph ==
                              text.passage.sentences()[second.sentence].paragraph;
  if ((follows_on || share_a_name(a, b)) && is_later_stage(text, first, second)) return first_id;
  return std::nullopt;
}

}  // namespace thence
