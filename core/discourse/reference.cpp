#include "discourse/reference.h"

#include <array>

#include "discourse/events.h"
#include "discourse/reference_choice.h"
#include "models/models.h"
#include "syntax/clauses.h"

namespace thence {
namespace {

constexpr float kForgotten = 1e-3F;
constexpr std::size_t kAnchors = 4;
using AnchorShares = std::array<float, kAnchors>;

// How likely each value and each anchor was for a clause.
struct Belief {
  std::vector<std::pair<std::string_view, float>> values;
  AnchorShares anchors{};

  float share(std::string_view value) const {
    const auto found = std::ranges::find(values, value, &decltype(values)::value_type::first);
    return found == values.end() ? 0 : found->second;
  }

  void add(std::string_view value, float share) {
    const auto found = std::ranges::find(values, value, &decltype(values)::value_type::first);
    (found == values.end() ? values.emplace_back(value, 0) : *found).second += share;
  }
};

class Tracker {
 public:
  Tracker(const Passage& passage, std::span<Event> events)
      : passage_(passage), events_(events), choices_(passage) {}

  void read(SentenceId sentence) {
    const Parse& parse = passage_.parse(sentence);
    if (parse.clauses.empty()) return;
    choices_.enter(sentence);
    std::vector<Belief> beliefs(parse.clauses.size());
    for (const ClauseId id : clauses_from_the_top(parse)) {
      const Clause& clause = parse.clauses[id];
      Event& event = events_[*find_event(events_, {sentence, clause.verb})];
      beliefs[id] = decide(id, clause.parent ? beliefs[*clause.parent] : Belief(), event);
      remember(beliefs[id]);
    }
    previous_main_ = beliefs[*main_clause(parse)];
  }

 private:
  // The layout is that of `history` in core/train/references.py.
  Matrix history(const Belief& parent) const {
    Matrix rows(choices_.candidates().size(), kBlock);
    for (std::size_t n = 0; n < rows.rows(); ++n) {
      auto out = rows[n].begin();
      for (const Belief* belief : {&previous_, &parent, &previous_main_}) {
        *out++ = belief->share(choices_.value(n));
        out = std::ranges::copy(belief->anchors, out).out;
      }
      *out = running_.share(choices_.value(n));
    }
    return rows;
  }

  void remember(const Belief& belief) {
    constexpr float kPace = 0.2F;
    for (auto& [value, share] : running_.values) share *= 1 - kPace;
    for (const auto& [value, share] : belief.values) running_.add(value, kPace * share);
    std::erase_if(running_.values, [](const auto& entry) { return entry.second < kForgotten; });
    previous_ = belief;
  }

  Belief decide(ClauseId id, const Belief& parent, Event& event) const {
    static const Ranker ranker(ranker_weights(), "reference");
    Choice choice = choices_.choice(id);
    choice.option_vectors = history(parent);
    Matrix scores = ranker.score(choice);
    std::vector<float> shares = option_shares(scores);

    Belief belief;
    for (std::size_t n = 0; n < shares.size(); ++n) {
      belief.add(choices_.value(n), shares[n]);
      softmax(scores[n].subspan(1));
      for (std::size_t a = 0; a < kAnchors; ++a) belief.anchors[a] += shares[n] * scores[n][1 + a];
    }
    // Several mentions may share a value, and together they speak for it.
    const std::string_view value =
        std::ranges::max_element(belief.values, {}, [](const auto& v) { return v.second; })->first;
    AnchorShares anchors{};
    for (std::size_t n = 0; n < shares.size(); ++n) {
      if (choices_.value(n) != value) shares[n] = 0;
      for (std::size_t a = 0; a < kAnchors; ++a) anchors[a] += shares[n] * scores[n][1 + a];
    }
    set_reference(passage_, choices_.candidates()[best_of(shares)], event);
    event.anchor = static_cast<Anchor>(best_of(anchors));
    event.basis = basis_of(passage_, event);
    return belief;
  }

  const Passage& passage_;
  std::span<Event> events_;
  ReferenceChoices choices_;
  Belief previous_;
  Belief previous_main_;
  Belief running_;
};

// Whether no other time of the text lies near enough to be meant.
bool is_only_candidate(const Passage& passage, const Then& then) {
  const Time& meant = passage.times()[*then.antecedent->time];
  const TimeId first = passage.first_time(std::min(meant.sentence, then.place.sentence));
  const auto near =
      passage.times().subspan(first, passage.first_time(then.place.sentence + 1) - first);
  return meant.sentence + 1 >= then.place.sentence && std::ranges::all_of(near, [&](const Time& t) {
           return !t.calendar || t.value == meant.value;
         });
}

void date_by_antecedent(const Passage& passage, const Then& then, Event& event) {
  const Parse& parse = passage.parse(then.place.sentence);
  const std::optional<TimeId> time = then.antecedent->time;
  if (!time || !passage.times()[*time].calendar ||
      parse.words[then.place.token].head != event.clause->predicate) {
    return;
  }
  set_reference(passage, time, event);
  event.anchor = anchor_of_preposition(parse.folded(then.place.token - 1));
  constexpr float kSure = 0.9F;
  const bool derived = then.confidence() >= kSure && is_only_candidate(passage, then);
  event.basis = weaker(passage.times()[*time].basis, derived ? Basis::kDerived : Basis::kGuessed);
}

void date_by_sequence(const Passage& passage, const Event& earlier, Event& event) {
  const bool dated_here = event.reference_time &&
                          passage.times()[*event.reference_time].sentence == event.place.sentence;
  if (dated_here || !earlier.reference_time || event.anchor == Anchor::kNone) return;
  if (event.reference != earlier.reference) {
    set_reference(passage, earlier.reference_time, event);
    event.anchor = earlier.anchor == Anchor::kBefore ? Anchor::kBefore : Anchor::kAfter;
  } else if (earlier.anchor == Anchor::kAfter) {
    event.anchor = Anchor::kAfter;
  }
}

}  // namespace

void date_by_then(const Passage& passage, const Then& then, std::span<Event> events) {
  const auto id = find_clause_event(events, passage.parse(then.place.sentence), then.place);
  if (!id || events[*id].own_time) return;
  Event& event = events[*id];
  if (then.antecedent) {
    date_by_antecedent(passage, then, event);
  } else if (event.follows) {
    date_by_sequence(passage, events[*event.follows], event);
  }
}

void track_references(const Passage& passage, std::span<Event> events) {
  Tracker tracker(passage, events);
  for (SentenceId id = 0; id < passage.size(); ++id) tracker.read(id);
}

}  // namespace thence
