#include "entities/events/event_index.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "base/hash.h"

namespace thence {
namespace {

constexpr SentenceId kLeadSentences = 8;

// The postings of some mentions.
struct PostingBatch {
  std::vector<Posting> listed;
  std::vector<Posting> seekers;

  void add(const PlacedEvent& event) {
    const EventMention& mention = *event.mention;
    listed.push_back({head_key(mention), event.bookmark});
    if (mention.is_given()) seekers.push_back({head_key(mention), event.bookmark});
    if (mention.name != 0)
      (mention.is_definition ? listed : seekers)
          .push_back({definition_key(mention), event.bookmark});
    if (!seeks_by_words(event)) return;
    for (const EventWord& word : mention.words) {
      if (event.context.date.is_known()) listed.push_back({word_key(word.lemma), event.bookmark});
      seekers.push_back({word_key(word.lemma), event.bookmark});
    }
  }
};

EventContext context_of(const Passage& passage, const Entities& entities,
                        const PlacedEvent& event) {
  EventContext context{.in_lead = event.sentence < kLeadSentences};
  if (event.time)
    context.date = date_of(passage.times()[passage.first_time(event.sentence) + *event.time]);
  const auto name_of = [&](const Participant& participant) -> std::uint32_t {
    if (!participant.mention) return 0;
    const std::optional<Join>& join = entities.joins(event.sentence)[*participant.mention];
    if (!join) return 0;
    context.is_firm = context.is_firm && join->basis != Basis::kGuessed;
    return hash_text(entities.all()[join->entity].name);
  };
  context.subject = name_of(event.mention->subject);
  context.object = name_of(event.mention->object);
  return context;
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

std::span<const PlacedEvent> EventIndex::mentions_in(SentenceRange range) const {
  const auto first = std::ranges::lower_bound(mentions_, range.start, {}, &PlacedEvent::sentence);
  return {first, std::find_if(first, mentions_.end(), [&](const PlacedEvent& event) {
            return event.sentence >= range.end;
          })};
}

NearMentions EventIndex::near(std::uint32_t key, EventMentionId id) const {
  const auto [list, at] = listed_.find(key, id, ids_);
  auto start = at;
  auto end = at + (at != list.end() && at->key == key && ids_[at->mention] == id);
  for (std::size_t n = 0; n < kNearPostings; ++n) {
    start -= start != list.begin() && (start - 1)->key == key;
    end += end != list.end() && end->key == key;
  }
  NearMentions found;
  for (; start != end; ++start) found.push_back(ids_[start->mention]);
  return found;
}

Splice EventIndex::trimmed(const Passage& passage, Splice sentences) const {
  const auto is_kept = [&](SentenceId old_id, SentenceId id) {
    return sentences.start < std::min(sentences.old_end, sentences.new_end) &&
           hashes_[old_id] == hash_sentence(passage.sentences()[id]);
  };
  while (is_kept(sentences.start, sentences.start)) ++sentences.start;
  while (is_kept(sentences.old_end - 1, sentences.new_end - 1)) {
    --sentences.old_end;
    --sentences.new_end;
  }
  return sentences;
}

// Returns the splice of the mentions. The new ones have no context and no postings yet.
Splice EventIndex::replace_sentences(const Passage& passage, const FactsOf& facts, Splice sentences,
                                     std::vector<Touched>& touched) {
  std::vector<std::size_t> hashes;
  std::vector<std::shared_ptr<const SentenceEvents>> owners;
  std::vector<PlacedEvent> fresh;
  for (SentenceId id = sentences.start; id < sentences.new_end; ++id) {
    hashes.push_back(hash_sentence(passage.sentences()[id]));
    const auto events = std::make_shared<SentenceEvents>(read_events(passage, id, facts(id)));
    for (const EventMention& mention : events->mentions) {
      fresh.push_back(
          {.sentence = id, .time = mention.time, .mention = &mention, .events = events.get()});
      owners.push_back(events);
    }
  }
  sentences.apply(hashes_, std::move(hashes));

  const Splice ids = splice_by_key(mentions_, sentences, &PlacedEvent::sentence, fresh.size());
  PostingBatch gone;
  for (EventMentionId id = ids.start; id < ids.old_end; ++id) {
    gone.add(mentions_[id]);
    events_[mentions_[id].bookmark].reset();
    ids_.remove(mentions_[id].bookmark);
  }
  for (const Posting posting : gone.listed) touched.push_back({posting.key, ids.start});
  listed_.remove(std::move(gone.listed), ids_);
  seekers_.remove(std::move(gone.seekers), ids_);

  ids_.shift(ids);
  for (EventMentionId n = 0; n < fresh.size(); ++n) fresh[n].bookmark = ids_.add(ids.start + n);
  ids_.recycle();
  events_.resize(ids_.size());
  for (std::size_t n = 0; n < fresh.size(); ++n) events_[fresh[n].bookmark] = std::move(owners[n]);
  ids.apply(mentions_, std::move(fresh));
  if (sentences.moves_the_rest()) {
    for (PlacedEvent& event : std::span(mentions_).subspan(ids.new_end))
      sentences.move(event.sentence);
  }
  return ids;
}

// Returns the mentions that are new or whose context has changed. The ranges are sorted by their
// starts.
std::vector<EventMentionId> EventIndex::refresh_contexts(const Passage& passage,
                                                         const Entities& entities, Splice ids,
                                                         std::span<const SentenceRange> stale,
                                                         std::vector<Touched>& touched) {
  std::vector<EventMentionId> changed;
  PostingBatch gone;
  PostingBatch fresh;
  SentenceId done = 0;
  for (const SentenceRange range : stale) {
    for (const PlacedEvent& event : mentions_in({std::max(range.start, done), range.end})) {
      const EventMentionId id = ids_[event.bookmark];
      const EventContext context = context_of(passage, entities, event);
      if (id < ids.start || id >= ids.new_end) {
        if (context == event.context) continue;
        gone.add(event);
      }
      mentions_[id].context = context;
      fresh.add(event);
      changed.push_back(id);
    }
    done = std::max(done, range.end);
  }
  for (const PostingBatch* batch : {&gone, &fresh}) {
    for (const Posting posting : batch->listed)
      touched.push_back({posting.key, ids_[posting.mention]});
  }
  listed_.remove(std::move(gone.listed), ids_);
  seekers_.remove(std::move(gone.seekers), ids_);
  listed_.add(std::move(fresh.listed), ids_);
  seekers_.add(std::move(fresh.seekers), ids_);
  return changed;
}

void EventIndex::add_seekers(Touched place, std::vector<EventMentionId>& affected) const {
  const NearMentions seen = near(place.key, place.id);
  const auto before =
      static_cast<std::size_t>(std::ranges::lower_bound(seen, place.id) - seen.begin());
  const auto after =
      static_cast<std::size_t>(seen.end() - std::ranges::upper_bound(seen, place.id));
  auto [list, at] = seekers_.find(place.key, before < kNearPostings ? 0 : *seen.begin(), ids_);
  for (; at != list.end() && at->key == place.key; ++at) {
    if (after >= kNearPostings && ids_[at->mention] > *(seen.end() - 1)) break;
    affected.push_back(ids_[at->mention]);
  }
}

void EventIndex::add_neighbours(SentenceRange range, std::vector<EventMentionId>& affected) const {
  const SentenceId first = range.start - std::min(range.start, kNearSentences);
  for (const PlacedEvent& event : mentions_in({first, range.end + kNearSentences}))
    affected.push_back(ids_[event.bookmark]);
}

std::vector<EventMentionId> EventIndex::update(const Passage& passage, const FactsOf& facts,
                                               const Entities& entities, Splice sentences,
                                               std::vector<SentenceRange> stale) {
  std::vector<Touched> touched;
  const Splice ids = replace_sentences(passage, facts, sentences, touched);
  // The sentences after an early edit may move into the lead or out of it.
  const SentenceId moved = sentences.start < kLeadSentences ? kLeadSentences : 0;
  stale.push_back({sentences.start, sentences.new_end + moved});
  std::ranges::sort(stale);
  const std::vector<EventMentionId> changed =
      refresh_contexts(passage, entities, ids, stale, touched);

  std::vector<EventMentionId> affected;
  // When this many have changed, it is quicker to redo all the mentions than to find the affected
  // ones.
  if (changed.size() * 8 > mentions_.size()) {
    affected.resize(mentions_.size());
    std::iota(affected.begin(), affected.end(), 0);
    return affected;
  }
  for (const Touched place : touched) add_seekers(place, affected);
  for (const EventMentionId id : changed)
    add_neighbours({mentions_[id].sentence, mentions_[id].sentence + 1}, affected);
  add_neighbours({sentences.start, sentences.new_end}, affected);
  std::ranges::sort(affected);
  affected.erase(std::ranges::unique(affected).begin(), affected.end());
  return affected;
}

}  // namespace thence
