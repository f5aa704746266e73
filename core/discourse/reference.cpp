#include "discourse/reference.h"

#include <cmath>
#include <functional>
#include <numeric>

#include "base/hash.h"
#include "discourse/event_questions.h"
#include "models/models.h"
#include "syntax/clauses.h"

namespace thence {
namespace {

constexpr float kForgotten = 1e-3F;
constexpr float kSettled = 1e-6F;
constexpr SentenceId kCheckpointInterval = 8;

using Share = std::pair<std::size_t, float>;

// Whether the tracker forgets its beliefs before this sentence. Over rows that are all alike they
// can settle into a cycle, whose phase would carry an edit to the end of a table or a log. So about
// one row in 64 starts afresh. Its own text decides which, so that no edit shifts the others.
bool starts_afresh(const Passage& passage, SentenceId id) {
  constexpr std::uint32_t kRows = 64;
  const PlacedSentence& sentence = passage.sentences()[id];
  if (sentence.offset > 0) return false;
  const TimeId time = passage.first_time(id);
  const bool has_timestamp =
      time < passage.first_time(id + 1) && passage.times()[time].expression->tokens.start <= 1 &&
      passage.times()[time].written.clock && passage.times()[time].written.day;
  return (has_timestamp || sentence.block->kind == BlockKind::kTableCell) &&
         (hash_text(sentence.text()) >> 16) % kRows == 0;
}

class Walk {
 public:
  Walk(const Passage& passage, std::span<Event> events, SentenceId from, TrackerMemory memory,
       std::optional<TimeId> lead)
      : passage_(passage),
        events_(events),
        choices_(passage, from, memory.clause_history, lead),
        read_(passage, true),
        memory_(std::move(memory)) {}

  const TrackerMemory& memory_before(SentenceId sentence) {
    choices_.advance_to(sentence);
    memory_.clause_history = choices_.clause_history();
    std::ranges::sort(memory_.running.values);
    return memory_;
  }

  // Moves on to this sentence, over any number of others that have no clauses.
  void skip_to(SentenceId sentence) { choices_.skip_to(sentence); }

  // Returns whether a tracked time or anchor has changed, or is one of the times from `first` up to
  // `end`.
  bool read(SentenceId sentence, TimeId first, TimeId end) {
    const Parse& parse = passage_.parse(sentence);
    read_.enter(sentence);
    if (parse.clauses.empty()) return false;
    if (starts_afresh(passage_, sentence)) memory_ = {};
    choices_.enter(sentence);
    values_.clear();
    for (const std::optional<TimeId> time : choices_.candidates()) {
      values_.push_back(std::hash<std::string>()(passage_.value_of(time)));
    }
    std::vector<Belief> beliefs(parse.clauses.size());
    const Belief none;
    bool changed = false;
    for (const ClauseId id : clauses_from_the_top(parse)) {
      const Clause& clause = parse.clauses[id];
      Event& event = events_[*find_event(events_, {sentence, clause.verb})];
      const std::pair old(event.tracked_time, event.tracked_anchor);
      beliefs[id] = decide(id, clause.parent ? beliefs[*clause.parent] : none, event);
      changed = changed || old != std::pair(event.tracked_time, event.tracked_anchor) ||
                (event.tracked_time >= first && event.tracked_time < end);
      remember(beliefs[id]);
    }
    memory_.previous_main = std::move(beliefs[*main_clause(parse)]);
    return changed;
  }

 private:
  // The layout is that of `history` in core/train/references.py.
  Matrix history(const Belief& parent) const {
    Matrix rows(values_.size(), kBlock);
    for (std::size_t n = 0; n < rows.rows(); ++n) {
      auto out = rows[n].begin();
      for (const Belief* belief : {&memory_.previous, &parent, &memory_.previous_main}) {
        *out++ = belief->share(values_[n]);
        out = std::ranges::copy(belief->anchors, out).out;
      }
      *out = memory_.running.share(values_[n]);
    }
    return rows;
  }

  void remember(const Belief& belief) {
    constexpr float kPace = 0.2F;
    Belief& running = memory_.running;
    for (auto& [value, share] : running.values) share *= 1 - kPace;
    for (const auto& [value, share] : belief.values) {
      // Rounding would leave the average of a steady share a little above or below it for ever, and
      // so carry an edit to the end of a long table.
      float& average = running.add(value, kPace * share);
      if (std::abs(average - share) < kSettled) average = share;
    }
    std::erase_if(running.values, [](const Share& entry) { return entry.second < kForgotten; });
    memory_.previous = belief;
  }

  // Mixes the reader model's scores into the ranker's. The reader model sees only the nearest
  // times, so its probability for "another time" is divided in the ranker's proportions. Each row
  // of `anchors` has a candidate's anchor probabilities, from its second column on.
  void mix_in(std::span<const float> scores, std::span<float> shares, Matrix& anchors) const {
    static const float trust = adapter_weights().floats("trust.reference")[0];
    std::vector<float> read(scores.begin(), scores.end());
    softmax(read);
    std::vector<std::array<float, kAnchors>> by_value(read.size() / kAnchors);
    for (std::size_t n = 0; n < read.size(); ++n)
      by_value[read_.first_like(n / kAnchors)][n % kAnchors] += read[n];
    std::vector<std::size_t> options;
    std::vector<float> totals(by_value.size());
    for (std::size_t n = 0; n < shares.size(); ++n) {
      options.push_back(read_.option_for(passage_.value_of(choices_.candidates()[n])));
      totals[options[n]] += shares[n];
    }
    for (std::size_t n = 0; n < shares.size(); ++n) {
      const std::span<float> own = anchors[n].subspan(1);
      const float part = shares[n] / totals[options[n]];
      for (std::size_t a = 0; a < kAnchors; ++a)
        own[a] = (1 - trust) * shares[n] * own[a] + trust * part * by_value[options[n]][a];
      shares[n] = std::accumulate(own.begin(), own.end(), 0.0F);
      for (float& share : own) share /= shares[n];
    }
  }

  Belief decide(ClauseId id, const Belief& parent, Event& event) const {
    static const Ranker ranker(ranker_weights(), "reference");
    Choice choice = choices_.choice(id);
    choice.option_vectors = history(parent);
    Matrix scores = ranker.score(choice);
    std::vector<float> shares = option_probabilities(scores);
    for (std::size_t n = 0; n < shares.size(); ++n) softmax(scores[n].subspan(1));
    if (const auto read = read_.references(event.place); !read.empty())
      mix_in(read, shares, scores);

    Belief belief;
    belief.values.reserve(shares.size());
    for (std::size_t n = 0; n < shares.size(); ++n) {
      belief.add(values_[n], shares[n]);
      for (std::size_t a = 0; a < kAnchors; ++a) belief.anchors[a] += shares[n] * scores[n][1 + a];
    }
    // Several candidates may have the same value, so choose by the sum of their probabilities.
    const std::size_t value = std::ranges::max_element(belief.values, {}, &Share::second)->first;
    std::array<float, kAnchors> anchors{};
    for (std::size_t n = 0; n < shares.size(); ++n) {
      if (values_[n] != value) shares[n] = 0;
      for (std::size_t a = 0; a < kAnchors; ++a) anchors[a] += shares[n] * scores[n][1 + a];
    }
    event.tracked_time = choices_.candidates()[best_of(shares)];
    event.tracked_anchor = static_cast<Anchor>(best_of(anchors));
    return belief;
  }

  const Passage& passage_;
  std::span<Event> events_;
  ReferenceChoices choices_;
  ClauseAnswers read_;
  TrackerMemory memory_;
  std::vector<std::size_t> values_;  // The hash of each candidate's value.
};

}  // namespace

float Belief::share(std::size_t value) const {
  const auto found = std::ranges::find(values, value, &Share::first);
  return found == values.end() ? 0 : found->second;
}

float& Belief::add(std::size_t value, float share) {
  const auto found = std::ranges::find(values, value, &Share::first);
  return (found == values.end() ? values.emplace_back(value, 0) : *found).second += share;
}

std::optional<SentenceId> ReferenceTracker::update_lead(const Passage& passage, Splice sentences) {
  if (lead_ && *lead_ < sentences.start) return std::nullopt;
  const bool was_replaced = lead_ && sentences.replaces(*lead_);
  sentences.move(lead_);
  const std::optional<SentenceId> old = lead_;
  // Unless it was replaced, no other sentence before the old one can hold it.
  const auto time =
      lead_among(passage, {sentences.start, was_replaced ? passage.size() : sentences.new_end});
  if (time) lead_ = passage.times()[*time].sentence;
  if (!time && was_replaced) lead_.reset();
  const std::optional<SentenceId> later = was_replaced ? lead_ : old;
  return (was_replaced || lead_ != old) && later >= sentences.new_end ? later : std::nullopt;
}

SentenceId ReferenceTracker::update(const Passage& passage, std::span<Event> events,
                                    Splice sentences, SentenceId limit) {
  // The clauses before this sentence may depend directly on what has changed.
  const SentenceId affected_end = sentences.new_end + kLongestMemory + 1;

  const auto first_from = [&](SentenceId id) {
    return std::ranges::lower_bound(checkpoints_, id, {}, &Checkpoint::sentence);
  };
  const auto first = first_from(sentences.start);
  auto next = first_from(sentences.old_end);
  std::for_each(next, checkpoints_.end(),
                [&](Checkpoint& checkpoint) { sentences.move(checkpoint.sentence); });

  const Checkpoint from = first == checkpoints_.begin() ? Checkpoint() : first[-1];
  Walk walk(passage, events, from.sentence, from.memory,
            lead_ ? lead_among(passage, {*lead_, *lead_ + 1}) : std::nullopt);
  // A replaced time's id may have passed to the next time, so that one counts too.
  const TimeId first_time = passage.first_time(sentences.start);
  const TimeId end_time =
      passage.first_time(sentences.new_end) + (sentences.start < sentences.new_end ? 1 : 0);
  std::vector<Checkpoint> fresh;
  SentenceId changed_end = 0;
  auto event = std::ranges::lower_bound(events, from.sentence, {}, kSentenceOf);
  for (SentenceId count = 0;; ++count) {
    if (event == events.end() || event->place.sentence >= limit) {
      next = checkpoints_.end();
      break;
    }
    const SentenceId id = event->place.sentence;
    while (event != events.end() && event->place.sentence == id) ++event;
    walk.skip_to(id);
    if (next != checkpoints_.end() && next->sentence == id) {
      if (id >= affected_end && next->memory == walk.memory_before(id)) break;
      ++next;
    }
    if (count > 0 && count % kCheckpointInterval == 0)
      fresh.push_back({id, walk.memory_before(id)});
    if (walk.read(id, first_time, end_time)) changed_end = id + 1;
  }
  const auto replaced =
      Splice::of(first - checkpoints_.begin(), next - checkpoints_.begin(), fresh.size());
  replaced.apply(checkpoints_, std::move(fresh));
  return changed_end;
}

}  // namespace thence
