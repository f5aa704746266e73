#include "entities/events/event_index.h"

#include <algorithm>

#include "base/hash.h"

namespace thence {
namespace {

constexpr SentenceId kLeadSentences = 8;

void add_postings(const PlacedEvent& event, EventMentionId id, std::vector<Posting>& listed,
                  std::vector<Posting>& seekers) {
  const EventMention& mention = *event.mention;
  listed.push_back({head_key(mention), id});
  if (mention.is_given()) seekers.push_back({head_key(mention), id});
  if (mention.name != 0)
    (mention.is_definition ? listed : seekers).push_back({definition_key(mention), id});
  if (!seeks_by_words(event)) return;
  for (const EventWord& word : mention.words) {
    if (event.context.date.is_known()) listed.push_back({word_key(word.lemma), id});
    seekers.push_back({word_key(word.lemma), id});
  }
}

// A book's times and coreference links do not fit in the CPU cache, so they are prefetched this far
// ahead.
constexpr EventMentionId kFetchedAhead = 16;

void fetch_context(const Passage& passage, const Entities& entities, const PlacedEvent& event) {
  if (const auto mention = event.subject ? event.subject : event.object)
    __builtin_prefetch(&entities.joins(event.sentence)[*mention]);
  if (!event.time) return;
  const Time& time = passage.times()[passage.first_time(event.sentence) + *event.time];
  __builtin_prefetch(&time.mod);
  __builtin_prefetch(&time.origin);
  __builtin_prefetch(&time.written.year);
  __builtin_prefetch(&time.impossible);
}

// Removes the postings of the mentions that were replaced or are `changed`, renumbers the rest and
// merges in the fresh ones. Returns the postings that were added or removed.
std::vector<Posting> update_postings(std::vector<Posting>& postings, Splice ids,
                                     const std::vector<char>& changed, std::vector<Posting> fresh) {
  std::vector<Posting> touched = fresh;
  auto kept = postings.begin();
  for (const Posting posting : postings) {
    const Posting moved{posting.key, ids.moved(posting.id)};
    if (ids.replaces(posting.id) || changed[moved.id]) {
      touched.push_back(moved);
    } else {
      *kept++ = moved;
    }
  }
  const auto size = kept - postings.begin();
  std::ranges::sort(fresh);
  postings.erase(kept, postings.end());
  postings.insert(postings.end(), fresh.begin(), fresh.end());
  std::ranges::inplace_merge(postings, postings.begin() + size);
  return touched;
}

}  // namespace

std::uint32_t head_key(const EventMention& mention) {
  return mention.name != 0 ? mention.name : mention.lemma;
}

std::uint32_t definition_key(const EventMention& mention) { return hash_step(mention.name, '='); }

std::uint32_t word_key(std::uint32_t lemma) { return hash_step(lemma, '+'); }

bool seeks_by_words(const PlacedEvent& event) {
  return event.context.date.is_known() || (!event.time && event.mention->is_measured);
}

std::span<const Posting> EventIndex::near(std::uint32_t key, EventMentionId id) const {
  const auto at = std::ranges::lower_bound(listed_, Posting{key, id});
  auto start = at;
  auto end = at + (at != listed_.end() && *at == Posting{key, id});
  for (std::size_t n = 0; n < kNearPostings; ++n) {
    start -= start != listed_.begin() && (start - 1)->key == key;
    end += end != listed_.end() && end->key == key;
  }
  return {start, end};
}

Splice EventIndex::replace_sentences(const Passage& passage, const FactsOf& facts,
                                     Splice sentences) {
  std::vector<std::shared_ptr<const SentenceEvents>> read;
  std::vector<PlacedEvent> fresh;
  for (SentenceId id = sentences.start; id < sentences.new_end; ++id) {
    read.push_back(std::make_shared<SentenceEvents>(read_events(passage, id, facts(id))));
    for (const EventMention& mention : read.back()->mentions) {
      fresh.push_back({.sentence = id,
                       .time = mention.time,
                       .subject = mention.subject.mention,
                       .object = mention.object.mention,
                       .mention = &mention,
                       .events = read.back().get()});
    }
  }
  const Splice ids = splice_by_key(mentions_, sentences, &PlacedEvent::sentence, fresh.size());
  sentences.apply(sentences_, std::move(read));
  ids.apply(mentions_, std::move(fresh));
  for (std::size_t id = ids.new_end; id < mentions_.size() && sentences.moves_the_rest(); ++id)
    sentences.move(mentions_[id].sentence);
  return ids;
}

// Returns the mentions that are new or whose context has changed.
std::vector<EventMentionId> EventIndex::refresh_contexts(const Passage& passage,
                                                         const Entities& entities, Splice ids) {
  std::vector<std::uint32_t> names;
  names.reserve(entities.all().size());
  for (const Entity& entity : entities.all()) names.push_back(hash_text(entity.name));

  std::vector<EventMentionId> changed;
  for (EventMentionId id = 0; id < mentions_.size(); ++id) {
    if (id + kFetchedAhead < mentions_.size())
      fetch_context(passage, entities, mentions_[id + kFetchedAhead]);
    PlacedEvent& event = mentions_[id];
    EventContext context{.in_lead = event.sentence < kLeadSentences};
    if (event.time)
      context.date = date_of(passage.times()[passage.first_time(event.sentence) + *event.time]);
    const auto name_of = [&](std::optional<std::uint16_t> mention) -> std::uint32_t {
      if (!mention) return 0;
      const std::optional<Join>& join = entities.joins(event.sentence)[*mention];
      if (!join) return 0;
      context.is_firm = context.is_firm && join->basis != Basis::kGuessed;
      return names[join->entity];
    };
    context.subject = name_of(event.subject);
    context.object = name_of(event.object);
    if (context == event.context && (id < ids.start || id >= ids.new_end)) continue;
    event.context = context;
    changed.push_back(id);
  }
  return changed;
}

void EventIndex::mark_seekers(Posting place, std::vector<char>& affected) const {
  const std::span<const Posting> seen = near(place.key, place.id);
  const auto before = static_cast<std::size_t>(
      std::ranges::count_if(seen, [&](Posting each) { return each.id < place.id; }));
  const auto after = static_cast<std::size_t>(
      std::ranges::count_if(seen, [&](Posting each) { return each.id > place.id; }));
  const EventMentionId first = before < kNearPostings ? 0 : seen.front().id;
  for (auto at = std::ranges::lower_bound(seekers_, Posting{place.key, first});
       at != seekers_.end() && at->key == place.key; ++at) {
    if (after >= kNearPostings && at->id > seen.back().id) break;
    affected[at->id] = true;
  }
}

void EventIndex::mark_sentences(SentenceRange range, std::vector<char>& affected) const {
  const SentenceId first = range.start - std::min(range.start, kNearSentences);
  for (auto at = std::ranges::lower_bound(mentions_, first, {}, &PlacedEvent::sentence);
       at != mentions_.end() && at->sentence < range.end + kNearSentences; ++at)
    affected[static_cast<std::size_t>(at - mentions_.begin())] = true;
}

EventIndex::Change EventIndex::update(const Passage& passage, const FactsOf& facts,
                                      const Entities& entities, Splice sentences) {
  // A keystroke replaces its whole paragraph, but leaves most of the sentences as they were.
  const auto is_kept = [&](SentenceId old_id, SentenceId id) {
    return sentences.start < std::min(sentences.old_end, sentences.new_end) &&
           sentences_[old_id]->hash == hash_sentence(passage.sentences()[id]);
  };
  while (is_kept(sentences.start, sentences.start)) ++sentences.start;
  while (is_kept(sentences.old_end - 1, sentences.new_end - 1)) {
    --sentences.old_end;
    --sentences.new_end;
  }

  Change change{.ids = replace_sentences(passage, facts, sentences)};
  const std::vector<EventMentionId> changed = refresh_contexts(passage, entities, change.ids);
  std::vector<char> affected(mentions_.size());
  std::vector<Posting> listed;
  std::vector<Posting> seekers;
  for (const EventMentionId id : changed) {
    affected[id] = true;
    add_postings(mentions_[id], id, listed, seekers);
  }
  std::vector<Posting> touched;
  if (!changed.empty() || change.ids.moves_the_rest()) {
    touched = update_postings(listed_, change.ids, affected, std::move(listed));
    update_postings(seekers_, change.ids, affected, std::move(seekers));
  }
  // When this many have changed, it is quicker to redo all the mentions than to find the affected
  // ones.
  if (changed.size() * 8 > mentions_.size()) {
    std::ranges::fill(affected, true);
  } else {
    for (const Posting place : touched) mark_seekers(place, affected);
    for (const EventMentionId id : changed)
      mark_sentences({mentions_[id].sentence, mentions_[id].sentence + 1}, affected);
    mark_sentences({sentences.start, sentences.new_end}, affected);
  }
  for (EventMentionId id = 0; id < affected.size(); ++id) {
    if (affected[id]) change.affected.push_back(id);
  }
  return change;
}

}  // namespace thence
