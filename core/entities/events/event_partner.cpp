#include "entities/events/event_partner.h"

#include <algorithm>
#include <optional>

#include "entities/events/event_order.h"
#include "entities/events/event_sieves.h"
#include "entities/events/event_slip.h"

namespace thence {
namespace {

using Kind = EventLink::Kind;

constexpr float kLeastReported = 0.5F;
// A less likely link is not even used for the timeline.
constexpr float kLeastLinked = 0.35F;
constexpr float kTimelineOnly = 0.4F;  // Too low for the chronology to report a conflict.
constexpr float kSureOfWords = 0.7F;
// The least probabilities from the words alone. Below them a link would rest only on the dates.
// They must match core/train/event_links.py.
constexpr float kLeastSame = 0.35F;
constexpr float kLeastBefore = 0.8F;
// The least probability for unrelated heads ("won", "was awarded"), which share only their context.
constexpr float kLeastUnrelated = 0.5F;
constexpr float kOrderedByMeaning = 0.8F;

// The entity (as in EventContext) whose birth, death or founding the mention states, or 0.
std::uint32_t milestone_of(const EventText& text, const PlacedEvent& event) {
  const auto is_milestone = [&](const Fact& fact) {
    return fact.kind == Fact::Kind::kMilestone && fact.from == Point::start(event.mention->id);
  };
  if (std::ranges::none_of(text.facts(event.sentence).facts, is_milestone)) return 0;
  return event.mention->object.form == Participant::Form::kAbsent ? event.context.subject
                                                                  : event.context.object;
}

// Whether the link is redundant. The chronology itself equates births, deaths and foundings, and
// keeps deeds within their doers' lives.
bool is_implied_by_lifetimes(const EventText& text, Kind kind, EventMentionId id,
                             EventMentionId other) {
  const PlacedEvent& a = text.index[id];
  const PlacedEvent& b = text.index[other];
  const std::uint32_t a_life = milestone_of(text, a);
  const std::uint32_t b_life = milestone_of(text, b);
  if (a_life != 0 && a_life == b_life) return true;
  // A family's births are often listed out of order.
  return kind == Kind::kBefore && ((a_life != 0 && (b_life != 0 || a_life == b.context.subject)) ||
                                   (b_life != 0 && b_life == a.context.subject));
}

// Two deeds of one person may fall on one date and still be different events.
bool share_more_than_a_subject(const EventMention& a, const EventMention& b) {
  return std::ranges::any_of(a.words, [&](const EventWord& word) {
    const EventWord* twin = find_word(b.words, word.lemma);
    return twin &&
           std::ranges::count(std::array{word.role, twin->role}, EventWord::Role::kSubject) < 2;
  });
}

// Whether the date is what identifies the event: "the 2000 census", "the bond that expires in May".
bool is_labelled(const PlacedEvent& event) {
  const EventMention& mention = *event.mention;
  if (mention.form == EventMention::Form::kRelative)
    return mention.time && mention.tense != Tense::kPast;
  return mention.dating == EventMention::Dating::kLabel && event.context.date.days() > 1;
}

// "Rose to 130" and "rose to 25" are different events.
bool give_other_numbers(const PlacedEvent& a, const PlacedEvent& b) {
  const auto adds_one = [](const PlacedEvent& event, const PlacedEvent& other) {
    return std::ranges::any_of(event.mention->words, [&](const EventWord& word) {
      return word.is_number && !find_word(other.events->words, word.lemma);
    });
  };
  return adds_one(a, b) && adds_one(b, a);
}

// An event that is dated only by a month or a weekday may recur: "sales fell in May", "met on
// Friday".
bool could_recur(const PlacedEvent& event) {
  const EventDate& date = event.context.date;
  if (!date.is_known()) return false;
  return date.is_written ? date.kind == EventDate::Kind::kYearless && date.days() > 1
                         : date.is_from_today;
}

// "Expires two years after the merger" shares words with the merger only because it counts from it.
bool counts_from(const PlacedEvent& event, const PlacedEvent& other) {
  return event.mention->is_measured && head_key(*event.mention) != head_key(*other.mention) &&
         std::ranges::any_of(event.events->mentions, [&](const EventMention& each) {
           return each.is_measured && each.is_given() &&
                  (head_key(each) == head_key(*other.mention) ||
                   each.lemma == other.mention->lemma);
         });
}

bool could_be_one(const PlacedEvent& a, const PlacedEvent& b) {
  if (counts_from(a, b) || counts_from(b, a)) return false;
  if (a.sentence == b.sentence || could_recur(a) || could_recur(b) || give_other_numbers(a, b))
    return false;
  if (is_labelled(a) || is_labelled(b)) {
    const PlacedEvent& other = is_labelled(a) ? b : a;
    return !is_labelled(other) && !other.mention->is_noun() && a.mention->lemma == b.mention->lemma;
  }
  return share_more_than_a_subject(*a.mention, *b.mention);
}

bool disagree(DateOrder order) {
  return order == DateOrder::kEarlier || order == DateOrder::kLater;
}

class PartnerFinder {
 public:
  PartnerFinder(const EventText& text, EventMentionId id)
      : text_(text), id_(id), event_(text.index[id]), candidates_(candidates_for(text.index, id)) {
    if (!candidates_.empty()) odds_ = judge_pairs(pair_choice(text, id, candidates_));
  }

  std::optional<EventPartner> same() const {
    const auto antecedent = by_wording();
    const bool is_settled =
        antecedent && antecedent->probability >= kLeastReported && text_.index[antecedent->to].time;
    const auto learnt = is_settled ? std::nullopt : by_model();
    return learnt && (!antecedent || learnt->probability >= kLeastReported) ? learnt : antecedent;
  }

  std::optional<EventPartner> before() const {
    std::optional<EventPartner> best;
    for (std::size_t n = 0; n < candidates_.size(); ++n) {
      const EventMentionId other = candidates_[n];
      if (other > id_ || is_implied_by_lifetimes(text_, Kind::kBefore, id_, other)) continue;
      const DatedPair pair = pair_with(other);
      EventPartner link{id_, other, Kind::kBefore};
      if (const auto first = first_by_meaning(text_, id_, other)) {
        link.from_is_first = first == id_;
        link.probability = kOrderedByMeaning;
      } else if (const float rises = 1 - odds_[n][static_cast<int>(DateOrder::kLater)];
                 pair.order() == DateOrder::kLater && rises >= kLeastBefore &&
                 may_question(text_, Kind::kBefore, id_, other)) {
        link.probability = weighed(Kind::kBefore, pair, rises);
      }
      if (link.probability >= (best ? best->probability : kLeastReported)) best = link;
    }
    return best;
  }

 private:
  DatedPair pair_with(EventMentionId other) const {
    return {id_, other, event_.context.date, text_.index[other].context.date};
  }

  float weighed(Kind kind, const DatedPair& pair, float probability) const {
    return slip_probability(kind, slip_features(text_.index, kind, pair), probability);
  }

  std::optional<EventPartner> by_wording() const {
    const auto antecedent = antecedent_by_wording(text_.index, id_);
    if (!antecedent || is_implied_by_lifetimes(text_, Kind::kSame, id_, antecedent->id))
      return std::nullopt;
    EventPartner link{.from = id_,
                      .to = antecedent->id,
                      .basis = antecedent->basis,
                      .probability = antecedent->probability};
    // Lower the probability where the dates disagree, since a film may have the title of a book,
    // and a senator has many elections.
    const DatedPair pair = pair_with(antecedent->id);
    if (link.basis == Basis::kGuessed && disagree(pair.order()) &&
        (antecedent->sieve == EventSieve::kTitleAndYear ||
         antecedent->sieve == EventSieve::kParticipant))
      link.probability = std::min(link.probability, weighed(Kind::kSame, pair, link.probability));
    return link;
  }

  std::optional<EventPartner> by_model() const {
    float twin = 0;
    for (std::size_t n = 0; n < candidates_.size(); ++n) {
      if (pair_with(candidates_[n]).order() == DateOrder::kAgree)
        twin = std::max(twin, odds_[n][0]);
    }
    std::optional<EventPartner> best;
    for (std::size_t n = 0; n < candidates_.size(); ++n) {
      if (odds_[n][0] < kLeastSame || !may_question(text_, Kind::kSame, id_, candidates_[n]))
        continue;
      const float probability = probability_of_same(pair_with(candidates_[n]), odds_[n][0], twin);
      if (probability > (best ? best->probability : kLeastLinked))
        best = EventPartner{.from = id_, .to = candidates_[n], .probability = probability};
    }
    return best;
  }

  // `twin` is the highest probability among the candidates whose dates agree with this mention's.
  float probability_of_same(const DatedPair& pair, float by_words, float twin) const {
    // Unless the two dates disagree, the words are the only evidence for a link. The model was
    // trained to count any two events of one year as a match, so it is trusted only where their
    // heads are related.
    const PlacedEvent& other = text_.index[pair.other];
    const bool is_related = have_related_heads(*event_.mention, *other.mention);
    if (!is_related && by_words < kLeastUnrelated) return 0;
    const bool is_alike = is_related && by_words >= kSureOfWords;
    const float placing = is_alike ? by_words : std::min(by_words, kTimelineOnly);
    if (!event_.time) return placing;
    if (disagree(pair.order())) {
      const float slip = twin > by_words / 2 ? 0 : weighed(Kind::kSame, pair, by_words);
      return slip >= kLeastReported ? slip : 0;
    }
    // Links lead only to finer dates, so that "1920" cannot join "May 1920" to "June 1920".
    const bool leads_on = is_finer(pair.other_date, pair.date) ||
                          (!is_finer(pair.date, pair.other_date) && pair.other < pair.id);
    return pair.order() == DateOrder::kAgree && leads_on ? placing : 0;
  }

  const EventText& text_;
  EventMentionId id_;
  const PlacedEvent& event_;
  std::vector<EventMentionId> candidates_;
  std::vector<PairOdds> odds_;
};

}  // namespace

bool may_question(const EventText& text, Kind kind, EventMentionId id, EventMentionId other) {
  const PlacedEvent& first = text.index[std::min(id, other)];
  const PlacedEvent& second = text.index[std::max(id, other)];
  if (is_implied_by_lifetimes(text, kind, id, other)) return false;
  if (kind == Kind::kSame) return could_be_one(first, second);
  // Only simple past clauses within one paragraph are expected to be in chronological order.
  const auto is_narrated_past = [](const PlacedEvent& event) {
    return event.mention->form == EventMention::Form::kNarrated &&
           event.mention->tense == Tense::kPast && event.mention->aspect == Aspect::kNone &&
           event.context.date.is_written;
  };
  const std::span<const PlacedSentence> sentences = text.passage.sentences();
  return other < id && second.sentence - first.sentence <= kNearSentences &&
         is_narrated_past(first) && is_narrated_past(second) &&
         sentences[first.sentence].paragraph == sentences[second.sentence].paragraph;
}

void find_partners(const EventText& text, EventMentionId id, std::vector<EventPartner>& into) {
  const PartnerFinder finder(text, id);
  if (const auto link = finder.same()) into.push_back(*link);
  if (const auto link = finder.before()) into.push_back(*link);
}

}  // namespace thence
