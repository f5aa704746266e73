#include "discourse/reference.h"

#include <functional>
#include <numeric>

#include "discourse/event_questions.h"
#include "models/models.h"
#include "syntax/clauses.h"

namespace thence {
namespace {

constexpr float kForgotten = 1e-3F;
constexpr SentenceId kCheckpointInterval = 8;

using Share = std::pair<std::size_t, float>;

class Walk {
 public:
  Walk(const Passage& passage, std::span<Event> events, SentenceId from, TrackerMemory memory)
      : passage_(passage),
        events_(events),
        choices_(passage, from, memory.clause_history),
        read_(passage, true),
        memory_(std::move(memory)) {}

  const TrackerMemory& memory_before(SentenceId sentence) {
    choices_.advance_to(sentence);
    memory_.clause_history = choices_.clause_history();
    std::ranges::sort(memory_.running.values);
    return memory_;
  }

  void read(SentenceId sentence) {
    const Parse& parse = passage_.parse(sentence);
    read_.enter(sentence);
    if (parse.clauses.empty()) return;
    choices_.enter(sentence);
    values_.clear();
    for (const std::optional<TimeId> time : choices_.candidates()) {
      values_.push_back(std::hash<std::string>()(passage_.value_of(time)));
    }
    std::vector<Belief> beliefs(parse.clauses.size());
    const Belief none;
    for (const ClauseId id : clauses_from_the_top(parse)) {
      const Clause& clause = parse.clauses[id];
      Event& event = events_[*find_event(events_, {sentence, clause.verb})];
      beliefs[id] = decide(id, clause.parent ? beliefs[*clause.parent] : none, event);
      remember(beliefs[id]);
    }
    memory_.previous_main = beliefs[*main_clause(parse)];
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
    for (const auto& [value, share] : belief.values) running.add(value, kPace * share);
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

void Belief::add(std::size_t value, float share) {
  const auto found = std::ranges::find(values, value, &Share::first);
  (found == values.end() ? values.emplace_back(value, 0) : *found).second += share;
}

SentenceId ReferenceTracker::update(const Passage& passage, std::span<Event> events,
                                    Splice sentences, SentenceId limit) {
  // The clauses before this sentence may depend directly on what has changed.
  SentenceId affected_end = sentences.new_end;
  const std::optional<TimeId> lead_time = lead_of(passage);
  const auto lead = lead_time ? std::optional(passage.times()[*lead_time].sentence) : std::nullopt;
  sentences.move(lead_);
  if (lead != lead_) affected_end = std::max({affected_end, lead.value_or(0), lead_.value_or(0)});
  lead_ = lead;
  affected_end += kLongestMemory + 1;

  const auto first_from = [&](SentenceId id) {
    return std::ranges::lower_bound(checkpoints_, id, {}, &Checkpoint::sentence);
  };
  const auto first = first_from(sentences.start);
  auto next = first_from(sentences.old_end);
  std::for_each(next, checkpoints_.end(),
                [&](Checkpoint& checkpoint) { sentences.move(checkpoint.sentence); });

  const Checkpoint from = first == checkpoints_.begin() ? Checkpoint() : first[-1];
  Walk walk(passage, events, from.sentence, from.memory);
  std::vector<Checkpoint> fresh;
  SentenceId id = from.sentence;
  for (; id < limit; ++id) {
    if (next != checkpoints_.end() && next->sentence == id) {
      if (id >= affected_end && next->memory == walk.memory_before(id)) break;
      ++next;
    }
    if (id > from.sentence && (id - from.sentence) % kCheckpointInterval == 0) {
      fresh.push_back({id, walk.memory_before(id)});
    }
    walk.read(id);
  }
  if (id >= limit) next = checkpoints_.end();
  const auto replaced =
      Splice::of(first - checkpoints_.begin(), next - checkpoints_.begin(), fresh.size());
  replaced.apply(checkpoints_, std::move(fresh));
  return id;
}

}  // namespace thence
