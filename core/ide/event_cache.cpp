#include "ide/event_cache.h"

#include "base/hash.h"
#include "base/list_difference.h"
#include "base/words.h"
#include "ide/clause_label.h"
#include "ide/event_time.h"

namespace thence::ide {
namespace {

EventTraits traits_of(const Analysis& analysis, const Event& event) {
  const Clause* clause = event.clause;
  const std::optional<OccurrenceId> occurrence = occurrence_of(analysis, event);
  return {
      .occurrence = occurrence,
      .may_have_time = may_have_time(analysis, event, occurrence),
      .is_finite = clause && clause->finite,
      .is_past_perfect = clause && clause->tense == Tense::kPast &&
                         is_one_of(clause->aspect, {Aspect::kPerfect, Aspect::kPerfectProgressive}),
      .telling = telling_of(analysis, event)};
}

CachedLabel make_label(const Analysis& analysis, Place place, TokenRange time,
                       const SentenceSet& rows) {
  const Parse& parse = analysis.parse(place.sentence);
  std::vector<TokenId> words;
  for (TokenId id = 0; id < parse.size(); ++id) {
    if (rows.test(id)) words.push_back(id);
  }
  ClauseLabel label = label_clause(parse, {place.token, time}, words);
  CachedLabel cached{.hash = hash_text(label.text)};
  const auto& mentions = analysis.facts(place.sentence).mentions;
  for (std::size_t n = 0; n < mentions.size(); ++n)
    cached.mentions.set(n, label.kept[mentions[n].head]);
  const std::string_view sentence = parse.text;
  const Span span = parse.tokens[place.token].span;
  cached.text = std::make_unique<const RowText>(
      RowText{.word = std::string(slice(sentence, span)),
              .label = std::move(label.text),
              .before = tail_of(sentence.substr(0, span.start), kContextBytes),
              .after = head_of(sentence.substr(span.end), kContextBytes)});
  return cached;
}

}  // namespace

void EventCache::follow(const Analysis& analysis) {
  const auto is_same = [&](std::size_t was, std::size_t is) {
    const Cached& cached = events_[was];
    const Event& event = analysis.events[is];
    const PlacedSentence& sentence = analysis.sentences[event.place.sentence];
    return cached.parsed == analysis.parsed[event.place.sentence] &&
           cached.token == event.place.token && cached.is_clause == (event.clause != nullptr) &&
           cached.opens_in_quotation == sentence.opens_in_quotation &&
           cached.is_in_block_quotation == sentence.block->quoted;
  };
  const Splice changed = difference_of(events_.size(), analysis.events.size(), is_same);
  replaced_.clear();
  for (EventId id = changed.start; id < changed.old_end; ++id)
    replaced_.push_back(std::move(events_[id].label.text));
  std::vector<Cached> fresh;
  fresh.reserve(changed.new_end - changed.start);
  for (EventId id = changed.start; id < changed.new_end; ++id) {
    const Event& event = analysis.events[id];
    const PlacedSentence& sentence = analysis.sentences[event.place.sentence];
    fresh.push_back({analysis.parsed[event.place.sentence], event.place.token,
                     event.clause != nullptr, sentence.opens_in_quotation, sentence.block->quoted});
  }
  changed.apply(events_, std::move(fresh));
}

const EventTraits& EventCache::traits(const Analysis& analysis, EventId id) {
  std::optional<EventTraits>& traits = events_[id].traits;
  if (!traits) traits = traits_of(analysis, analysis.events[id]);
  return *traits;
}

const CachedLabel& EventCache::label(const Analysis& analysis, EventId id, TokenRange time,
                                     const SentenceSet& rows) {
  Cached& cached = events_[id];
  if (cached.label.text && cached.time == time && cached.rows == rows) return cached.label;
  if (cached.label.text) replaced_.push_back(std::move(cached.label.text));
  cached.time = time;
  cached.rows = rows;
  cached.label = make_label(analysis, analysis.events[id].place, time, rows);
  return cached.label;
}

}  // namespace thence::ide
