#include "document/pass.h"

#include <future>
#include <ranges>

#include "discourse/event_questions.h"
#include "discourse/events.h"
#include "discourse/order.h"
#include "discourse/reference.h"
#include "discourse/sequence.h"
#include "document/parsed_sentence.h"
#include "papers/anchors.h"
#include "papers/links.h"
#include "papers/then_method.h"
#include "reader/answers.h"
#include "then/classify.h"
#include "timex/conventions.h"

namespace thence {
namespace {

// A pass over fewer sentences than this takes less time than starting a thread.
constexpr SentenceId kLeastSentencesForThread = 256;

void renumber(Time& time, const Revision& revision, Splice /*ids*/) {
  revision.bytes.move(time.range);
  revision.sentences.move(time.sentence);
  if (!revision.times.moves_the_rest()) return;
  revision.times.move(time.counted_from);
  revision.times.move(time.range_start);
}

void renumber(ThenOrThan& word, const Revision& revision, Splice /*ids*/) {
  revision.sentences.move(word.place.sentence);
}

void renumber(Anaphor& anaphor, const Revision& revision, Splice /*ids*/) {
  revision.bytes.move(anaphor.range);
  revision.sentences.move(anaphor.place.sentence);
  for (std::optional<Antecedent>* antecedent : {&anaphor.antecedent, &anaphor.rival}) {
    if (!*antecedent || (*antecedent)->kind == AntecedentKind::kNone) continue;
    revision.bytes.move((*antecedent)->range);
    revision.sentences.move((*antecedent)->word.sentence);
    revision.times.move((*antecedent)->time);
  }
}

void renumber(Event& event, const Revision& revision, Splice ids) {
  revision.bytes.move(event.range);
  revision.sentences.move(event.place.sentence);
  if (ids.moves_the_rest()) ids.move(event.follows);
  if (!revision.times.moves_the_rest()) return;
  revision.times.move(event.own_time);
  revision.times.move(event.reference_time);
  revision.times.move(event.tracked_time);
}

template <typename Item>
void prefetch_for_renumbering(const Item& item) {
  __builtin_prefetch(&item);
  if constexpr (std::is_base_of_v<Anaphor, Item>) {
    __builtin_prefetch(reinterpret_cast<const char*>(&item.antecedent + 1) - 1);
    __builtin_prefetch(reinterpret_cast<const char*>(&item.rival + 1) - 1);
  }
}

// Replaces the items of some sentences, and renumbers those that follow. A book's lists do not fit
// in the CPU cache, so each item is moved and renumbered in one visit.
template <typename Item, typename Key>
void replace(std::vector<Item>& items, Splice sentences, Key key, std::vector<Item> fresh,
             const Revision& revision) {
  const Splice ids = splice_by_key(items, sentences, key, fresh.size());
  const std::size_t rest = items.size() - ids.old_end;
  if (rest == 0) return ids.apply(items, std::move(fresh));
  const bool grows = ids.new_end > ids.old_end;
  if (grows) items.resize(ids.new_end + rest);
  // A local copy cannot alias the items, so the compiler can keep it in registers.
  const Revision shifts = revision;
  for (std::size_t step = 0; step < rest; ++step) {
    const std::size_t n = grows ? rest - 1 - step : step;
    // The items are too far apart for the processor to fetch them ahead by itself.
    constexpr std::size_t kAhead = 32;
    if (step + kAhead < rest)
      prefetch_for_renumbering(items[ids.old_end + (grows ? n - kAhead : n + kAhead)]);
    Item& item = items[ids.old_end + n];
    renumber(item, shifts, ids);
    if (ids.moves_the_rest()) items[ids.new_end + n] = std::move(item);
  }
  items.resize(ids.new_end + rest);
  std::ranges::move(fresh, items.begin() + ids.start);
}

Splice region_of(const Revision& revision) {
  return revision.sentences.widened(revision.reworded.start, revision.reworded.end);
}

// The checks ask the reader model themselves, and only about what they would report.
Answers* answers_for(const Analysis& analysis, Detail detail) {
  return detail == Detail::kChecks ? nullptr : analysis.passage.answers.get();
}

void update_thens(Analysis& analysis, const Revision& revision, Detail detail) {
  const Passage& passage = analysis.passage;
  std::vector<Then> thens;
  std::vector<Anaphor> cousins;
  std::vector<ThenOrThan> words;
  for (SentenceId id = revision.reworded.start; id < revision.reworded.end; ++id) {
    for (const ThenReading& reading : analysis.parsed[id]->readings) {
      words.push_back({{id, reading.token}, reading.than_probability});
      if (passage.parse(id).folded(reading.token) != "then") continue;
      thens.push_back(analysis.method == Method::kPapers
                          ? read_then_by_the_paper(passage, {id, reading.token})
                          : classify_then(passage, id, reading, answers_for(analysis, detail)));
    }
    if (analysis.method == Method::kPapers || detail == Detail::kChecks) continue;
    for (const auto [tokens, side] : analysis.parsed[id]->cousins) {
      cousins.push_back(
          {analysis.sentences[id].range(tokens), {id, tokens.end - 1}, tokens.size(), side});
    }
  }
  const Splice region = region_of(revision);
  replace(analysis.thens, region, kSentenceOf, std::move(thens), revision);
  replace(analysis.cousins, region, kSentenceOf, std::move(cousins), revision);
  replace(analysis.thens_and_thans, region, kSentenceOf, std::move(words), revision);
}

// The checks need events only to choose antecedents, so events after the last anaphoric "then" are
// skipped.
SentenceId end_for_checks(const Analysis& analysis) {
  const auto thens = analysis.thens | std::views::reverse;
  const auto last = std::ranges::find(thens, ThenClass::kAnaphoric, &Then::then_class);
  return last == thens.end() ? 0 : last->place.sentence + 1;
}

// The next sentence that has an event, from this one on.
SentenceId next_with_events(const Analysis& analysis, SentenceId id) {
  const auto event = std::ranges::lower_bound(analysis.events, id, {}, kSentenceOf);
  return event == analysis.events.end() ? analysis.passage.size() : event->place.sentence;
}

// Places events up to `end`, and beyond it for as long as changes propagate. Returns the end of the
// sentences that may have changed.
SentenceId place_from(Analysis& analysis, const Revision& revision, SentenceId end,
                      SentenceId limit, Answers* answers) {
  const Passage& passage = analysis.passage;
  const TimeId first_time = passage.first_time(revision.reworded.start);
  const TimeId last_time = passage.first_time(revision.reworded.end);
  const auto placing_of = [](const Event& event) {
    return std::tuple(event.reference_time, event.anchor, event.follows);
  };
  const auto rests_on_edit = [&](const Event& event) {
    return (event.reference_time >= first_time && event.reference_time <= last_time) ||
           (event.follows &&
            revision.reworded.contains(analysis.events[*event.follows].place.sentence));
  };
  std::vector<decltype(placing_of(Event()))> old;
  EventId since_change = 0;
  for (SentenceId id = revision.replaced.start; id < end || since_change <= kEventReach; ++id) {
    // Past `end`, a change can only be handed from event to event, however far apart they are.
    if (id >= end) id = next_with_events(analysis, id);
    if (id >= limit) break;
    const std::span<const Event> events = in_sentence(analysis.events, id);
    old.clear();
    std::ranges::transform(events, std::back_inserter(old), placing_of);
    place_events(passage, id, in_sentence(analysis.thens, id), in_sentence(analysis.cousins, id),
                 analysis.events, analysis.method, answers);
    const bool changed = id < revision.reworded.end ||
                         !std::ranges::equal(events, old, {}, placing_of) ||
                         std::ranges::any_of(events, rests_on_edit);
    since_change = changed ? 0 : since_change + static_cast<EventId>(events.size());
    if (changed) end = std::max(end, id + kEventSentences + 1);
  }
  return std::min(end, limit);
}

void widen_for_reader(const Passage& passage, Revision& revision) {
  if (passage.has_clauses_read)
    revision.reworded = sentences_with_changed_questions(passage, revision.reworded);
}

// The order of day and month is decided for the whole work. Whether the text is a narrative is
// decided again for each file that has its own date, since that may be news among stories.
std::vector<grammar::Conventions> conventions_by_file(const Analysis& analysis,
                                                      const grammar::ConventionCounts& counts) {
  std::vector conventions(std::max<std::size_t>(analysis.files.size(), 1),
                          counts.conventions(analysis.date));
  for (std::size_t n = 0; n < analysis.files.size(); ++n) {
    const WorkFile& file = analysis.files[n];
    if (file.date.value == analysis.date.value) continue;
    grammar::ConventionCounts own;
    const SentenceRange sentences = analysis.sentences_of(file);
    auto time = std::ranges::lower_bound(analysis.times, sentences.start, {}, &Time::sentence);
    for (; time != analysis.times.end() && time->sentence < sentences.end; ++time)
      own.count(time->meaning(), file.date, 1);
    conventions[n].narrative = own.conventions(file.date).narrative;
  }
  return conventions;
}

void update_links(Analysis& analysis, Detail detail) {
  analysis.links.clear();
  if (detail != Detail::kAll) return;
  if (analysis.method == Method::kPapers) {
    analysis.links = link_by_the_paper(analysis.passage, analysis.events);
    return;
  }
  derive_moves(analysis.passage, analysis.events);
  analysis.links = order_events(analysis.passage, analysis.events, analysis.method);
}

// Whether the value depends on the document's order of day and month.
bool has_ambiguous_order(const Meaning& meaning) {
  return meaning.order_ambiguous || (meaning.base && has_ambiguous_order(*meaning.base));
}

}  // namespace

struct Pass::State {
  grammar::ConventionCounts convention_counts;
  int ambiguous_dates = 0;
  // One for each file, or just one for a lone file.
  std::vector<grammar::Conventions> conventions;
  ReferenceTracker tracker;

  // `step` is 1 for a time that enters the document, and -1 for one that leaves it.
  void count(const Meaning& meaning, const DocumentDate& date, int step) {
    convention_counts.count(meaning, date, step);
    if (has_ambiguous_order(meaning)) ambiguous_dates += step;
  }
  // Returns whether a change of the conventions may change a time that was there before.
  bool update_conventions(const Analysis&, bool kept_ambiguous_date);
  void update_times(Analysis&, Revision&);
  void update_events(Analysis&, Revision&, Detail);
};

Pass::Pass() : state_(std::make_unique<State>()) {}
Pass::Pass(Pass&&) noexcept = default;
Pass& Pass::operator=(Pass&&) noexcept = default;
Pass::~Pass() = default;

bool Pass::State::update_conventions(const Analysis& analysis, bool kept_ambiguous_date) {
  const std::vector<grammar::Conventions> old =
      std::exchange(conventions, conventions_by_file(analysis, convention_counts));
  constexpr auto kIsNarrative = &grammar::Conventions::narrative;
  return kept_ambiguous_date
             ? old != conventions
             : !std::ranges::equal(old, conventions, {}, kIsNarrative, kIsNarrative);
}

void Pass::State::update_times(Analysis& analysis, Revision& revision) {
  std::vector<Time>& times = analysis.times;
  const Splice sentences = revision.sentences;
  revision.times = splice_by_key(times, sentences, &Time::sentence, 0);
  for (TimeId id = revision.times.start; id < revision.times.old_end; ++id)
    count(times[id].meaning(), analysis.date, -1);
  const bool kept_ambiguous_date = ambiguous_dates > 0;
  std::vector<Time> fresh;
  for (SentenceId id = sentences.start; id < sentences.new_end; ++id) {
    for (const TimeExpression& expression : analysis.parsed[id]->times) {
      fresh.push_back(unevaluated(analysis.sentences[id], id, expression));
      count(expression.meaning, analysis.date, 1);
    }
  }
  revision.times.new_end += static_cast<TimeId>(fresh.size());
  replace(times, sentences, &Time::sentence, std::move(fresh), revision);

  // The class of a "then" depends on the previous sentence, so the next sentence is redone too.
  const auto size = static_cast<SentenceId>(analysis.sentences.size());
  revision.reworded = {sentences.start, std::min(size, sentences.new_end + 1)};
  const bool reread = update_conventions(analysis, kept_ambiguous_date);
  TimeId id = reread ? 0 : revision.times.start - std::min(revision.times.start, kTimeWindow);
  TimeId end = reread ? static_cast<TimeId>(times.size()) : revision.times.new_end + kTimeWindow;
  if (id < times.size())
    id = static_cast<TimeId>(analysis.times_in(times[id].sentence).data() - times.data());
  std::vector<Time> old;
  while (id < std::min<std::size_t>(end, times.size())) {
    const SentenceId sentence = times[id].sentence;
    const std::span<Time> own =
        std::span(times).subspan(id, analysis.parsed[sentence]->times.size());
    const bool is_new = sentences.start <= sentence && sentence < sentences.new_end;
    if (!is_new) {
      old.assign(own.begin(), own.end());
      for (Time& time : own) time = unevaluated(time);
    }
    const WorkFile* file = file_at(analysis.files, times[id].range.start);
    evaluate_times(analysis.sentences, times, id, file ? file->date : analysis.date,
                   conventions[file ? file - analysis.files.data() : 0]);
    id += static_cast<TimeId>(own.size());
    if (is_new || std::ranges::equal(own, old, has_same_value)) continue;
    revision.reworded = revision.reworded.joined({sentence, sentence + 1});
    end = std::max(end, id + kTimeWindow);
  }
}

void Pass::State::update_events(Analysis& analysis, Revision& revision, Detail detail) {
  const Passage& passage = analysis.passage;
  const SentenceId limit = detail == Detail::kChecks && analysis.method == Method::kDefault
                               ? end_for_checks(analysis)
                               : passage.size();
  const Splice region = region_of(revision);
  replace(analysis.events, region, kSentenceOf,
          list_events(passage, {region.start, std::min(region.new_end, limit)}), revision);

  // A clause may take its time from the next sentence.
  revision.replaced.start = region.start - std::min<SentenceId>(region.start, 1);
  Answers* const answers = answers_for(analysis, detail);
  if (analysis.method == Method::kPapers) {
    anchor_by_the_paper(passage, analysis.events);
    revision.replaced.end = place_from(analysis, revision, limit, limit, answers);
    return;
  }
  const std::optional<SentenceId> lead = tracker.update_lead(passage, region);
  const SentenceId tracked = tracker.update(passage, analysis.events, region, limit);
  const SentenceId end = std::max(tracked + kEventSentences, region.new_end + kTimeSentences) + 1;
  revision.replaced.end = place_from(analysis, revision, end, limit, answers);
  if (!lead) return;

  const SentenceId led = tracker.update(passage, analysis.events, {*lead, *lead, *lead}, limit);
  if (led == 0) return;
  const Revision at_lead{.reworded = {*lead, *lead}, .replaced = {*lead, *lead}};
  const SentenceId placed =
      place_from(analysis, at_lead, led + kEventSentences + 1, limit, answers);
  revision.replaced.end = std::max(revision.replaced.end, placed);
}

void Pass::run(Analysis& analysis, Revision& revision, Detail detail, unsigned threads) {
  // Only the default method, with all events placed, can be updated incrementally.
  revision.whole =
      revision.whole || analysis.method == Method::kPapers || detail == Detail::kChecks;
  if (revision.whole) {
    *state_ = {};
    analysis.times.clear();
    analysis.thens.clear();
    analysis.cousins.clear();
    analysis.thens_and_thans.clear();
    analysis.events.clear();
    analysis.passage.clear();
    analysis.entities = {};
    analysis.chronology = {};
    revision.sentences = Splice::of(0, 0, analysis.sentences.size());
  }
  if (Answers* answers = analysis.passage.answers.get()) {
    revision.whole ? answers->drop_questions()
                   : answers->apply_edit(revision.sentences, analysis.sentences.size());
  }
  state_->update_times(analysis, revision);
  const Splice region = region_of(revision);
  analysis.passage.update(analysis.sentences, analysis.times, analysis.date, region);
  widen_for_reader(analysis.passage, revision);

  // The events and the chronology do not read each other. If the system refuses a thread, the task
  // is deferred.
  const bool is_shared = threads > 1 && revision.reworded.size() >= kLeastSentencesForThread;
  std::future<void> events = std::async(
      is_shared ? std::launch::async | std::launch::deferred : std::launch::deferred, [&] {
        update_thens(analysis, revision, detail);
        state_->update_events(analysis, revision, detail);
        update_links(analysis, detail);
      });
  const FactsOf facts = analysis.facts_of();
  analysis.entities.update(analysis.passage, facts, revision.sentences, analysis.people);
  Chronology::Text text{analysis.passage, facts,           analysis.entities,
                        analysis.now,     analysis.people, analysis.source};
  if (!analysis.files.empty() && !analysis.passage.today()) {
    text.day_of_file = [&](SentenceId id) {
      return file_at(analysis.files, analysis.sentences[id].range().start)->day;
    };
  }
  analysis.chronology.update(text, revision.sentences, revision.reworded);
  events.get();
}

Revision Pass::take_answers(Analysis& analysis, Detail detail) {
  Revision revision{.whole = false};
  Answers* answers = analysis.passage.answers.get();
  const auto answered = answers ? answers->take_answered() : std::nullopt;
  if (!answered) return revision;
  revision.reworded = {answered->first, answered->second + 1};
  revision.sentences = {answered->first, answered->first, answered->first};
  if (detail == Detail::kChecks) {
    run(analysis, revision, detail);
    return revision;
  }
  widen_for_reader(analysis.passage, revision);
  update_thens(analysis, revision, detail);
  state_->update_events(analysis, revision, detail);
  update_links(analysis, detail);
  return revision;
}

}  // namespace thence
