// Each mention chooses its partners, and the links of a sentence follow from the choices that its
// mentions have made or received. An update lists again only the sentences where those have
// changed.
#include "entities/event_links.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <tuple>
#include <vector>

#include "entities/events/event_index.h"
#include "entities/events/event_partner.h"
#include "entities/multi_splice.h"

namespace thence {
namespace {

// An EventPartner as it is kept between edits.
struct KeptPartner {
  Bookmark to = 0;
  float probability = 0;  // 0 where the mention has no such partner.
  Basis basis = Basis::kGuessed;
  bool from_is_first = false;

  friend bool operator==(const KeptPartner&, const KeptPartner&) = default;
};

// One for each EventLink::Kind.
using KeptPartners = std::array<KeptPartner, 2>;

// The multiplier is odd, so no two bookmarks share a key.
std::uint32_t key_of(Bookmark chosen) { return chosen * 0x9E3779B1U; }

PlacedOccurrence place_of(const PlacedEvent& event) { return {event.sentence, event.mention->id}; }

SentenceId later_sentence(const EventLink& link) {
  return std::max(link.first.sentence, link.second.sentence);
}

auto order_of(const EventLink& link) {
  return std::tuple(std::max(link.first, link.second), std::min(link.first, link.second),
                    link.kind);
}

bool is_same(const EventLink& a, const EventLink& b) {
  return std::tie(a.kind, a.first, a.second, a.basis, a.probability) ==
         std::tie(b.kind, b.first, b.second, b.basis, b.probability);
}

EventLink link_of(const PlacedEvent& from, const PlacedEvent& to, EventLink::Kind kind,
                  const KeptPartner& partner) {
  EventLink link{kind, place_of(to), place_of(from), partner.basis, partner.probability};
  if (kind == EventLink::Kind::kSame ? link.second < link.first : partner.from_is_first)
    std::swap(link.first, link.second);
  return link;
}

// Links a noun to the verb that dates it. In "caught fire in 1985", a link to "fire" reaches the
// date only through "caught".
void link_to_host(const PlacedEvent& event, std::vector<EventLink>& links) {
  constexpr float kIntroducedByHost = 0.9F;
  const EventMention& mention = *event.mention;
  if (!mention.host) return;
  const bool is_term = mention.form == EventMention::Form::kName;
  links.push_back({EventLink::Kind::kSame,
                   {event.sentence, std::min(mention.id, *mention.host)},
                   {event.sentence, std::max(mention.id, *mention.host)},
                   is_term ? Basis::kStated : Basis::kGuessed,
                   is_term ? 1 : kIntroducedByHost});
}

}  // namespace

struct EventLinks::State {
  EventIndex index;
  std::vector<KeptPartners> partners;  // By the bookmark of the mention that chose them.
  Postings choosers;                   // Under the key of each mention, those that chose it.
  std::vector<EventLink> links;
  std::vector<SentenceId> changed;

  // These two add the mentions whose links they may have changed to `touched`.
  void drop_partners(SentenceRange, std::vector<Bookmark>& touched);
  void choose_partners(const EventText&, std::span<const EventMentionId>,
                       std::vector<Bookmark>& touched);
  // Adds a mention and its partners, if it has any.
  void touch(Bookmark chooser, std::vector<Bookmark>& touched) const;
  void add_postings(Bookmark chooser, std::vector<Posting>&) const;
  // The mentions that have chosen one in these sentences, and those in them that have chosen any.
  std::vector<EventMentionId> choosers_around(SentenceRange) const;
  std::vector<EventLink> links_of(SentenceId) const;
  void renumber_links(Splice sentences);
  void list_again(std::span<const SentenceId>, SentenceRange replaced);
};

void EventLinks::State::touch(Bookmark chooser, std::vector<Bookmark>& touched) const {
  for (const KeptPartner& partner : partners[chooser]) {
    if (partner.probability > 0) touched.insert(touched.end(), {chooser, partner.to});
  }
}

void EventLinks::State::add_postings(Bookmark chooser, std::vector<Posting>& postings) const {
  for (const KeptPartner& partner : partners[chooser]) {
    if (partner.probability > 0) postings.push_back({key_of(partner.to), chooser});
  }
}

void EventLinks::State::drop_partners(SentenceRange range, std::vector<Bookmark>& touched) {
  std::vector<Posting> gone;
  for (const PlacedEvent& event : index.mentions_in(range)) {
    add_postings(event.bookmark, gone);
    touch(event.bookmark, touched);
    partners[event.bookmark] = {};
  }
  choosers.remove(std::move(gone), index.ids());
}

void EventLinks::State::choose_partners(const EventText& text, std::span<const EventMentionId> ids,
                                        std::vector<Bookmark>& touched) {
  partners.resize(index.ids().size());
  std::vector<Posting> gone;
  std::vector<Posting> fresh;
  std::vector<EventPartner> found;
  for (const EventMentionId id : ids) {
    found.clear();
    find_partners(text, id, found);
    KeptPartners chosen;
    for (const EventPartner& each : found) {
      chosen[static_cast<std::size_t>(each.kind)] = {index[each.to].bookmark, each.probability,
                                                     each.basis, each.from_is_first};
    }
    const Bookmark chooser = index[id].bookmark;
    if (chosen == partners[chooser]) continue;
    add_postings(chooser, gone);
    touch(chooser, touched);
    partners[chooser] = chosen;
    add_postings(chooser, fresh);
    touch(chooser, touched);
  }
  choosers.remove(std::move(gone), index.ids());
  choosers.add(std::move(fresh), index.ids());
}

std::vector<EventMentionId> EventLinks::State::choosers_around(SentenceRange range) const {
  std::vector<EventMentionId> ids;
  for (const PlacedEvent& event : index.mentions_in(range)) {
    if (partners[event.bookmark] != KeptPartners()) ids.push_back(index.ids()[event.bookmark]);
    const std::uint32_t key = key_of(event.bookmark);
    for (auto [list, at] = choosers.find(key, 0, index.ids()); at != list.end() && at->key == key;
         ++at)
      ids.push_back(index.ids()[at->mention]);
  }
  std::ranges::sort(ids);
  ids.erase(std::ranges::unique(ids).begin(), ids.end());
  return ids;
}

// The links whose later mention is in this sentence. Where two mentions chose each other, the first
// one's link holds.
std::vector<EventLink> EventLinks::State::links_of(SentenceId sentence) const {
  std::vector<EventLink> found;
  for (const EventMentionId id : choosers_around({sentence, sentence + 1})) {
    const PlacedEvent& from = index[id];
    for (const auto kind : {EventLink::Kind::kSame, EventLink::Kind::kBefore}) {
      const KeptPartner& partner = partners[from.bookmark][static_cast<std::size_t>(kind)];
      if (partner.probability == 0) continue;
      const PlacedEvent& to = index[index.ids()[partner.to]];
      found.push_back(link_of(from, to, kind, partner));
      link_to_host(from, found);
      link_to_host(to, found);
    }
  }
  std::erase_if(found, [&](const EventLink& link) { return later_sentence(link) != sentence; });
  std::ranges::stable_sort(found, {}, order_of);
  found.erase(std::ranges::unique(found, {}, order_of).begin(), found.end());
  return found;
}

void EventLinks::State::renumber_links(Splice sentences) {
  const Splice gone = splice_by_key(links, sentences, later_sentence, 0);
  links.erase(links.begin() + gone.start, links.begin() + gone.old_end);
  if (!sentences.moves_the_rest()) return;
  for (EventLink& link : std::span(links).subspan(gone.start)) {
    sentences.move(link.first.sentence);
    sentences.move(link.second.sentence);
  }
}

void EventLinks::State::list_again(std::span<const SentenceId> sentences, SentenceRange replaced) {
  const auto touches_splice = [&](const EventLink& link) {
    return replaced.contains(link.first.sentence) || replaced.contains(link.second.sentence);
  };
  changed.clear();
  MultiSplice<EventLink> splice;
  for (const SentenceId id : sentences) {
    const std::vector<EventLink> fresh = links_of(id);
    const auto old = std::ranges::equal_range(links, id, {}, later_sentence);
    if (std::ranges::equal(old, fresh, is_same) && std::ranges::none_of(fresh, touches_splice) &&
        !replaced.contains(id))
      continue;
    changed.push_back(id);
    splice.replace(old.begin() - links.begin(), old.end() - links.begin());
    for (const EventLink& link : fresh) splice.add(link);
  }
  std::move(splice).apply(links);
}

EventLinks::EventLinks() : state_(std::make_unique<State>()) {}
EventLinks::EventLinks(const EventLinks& other) : state_(std::make_unique<State>(*other.state_)) {}
EventLinks& EventLinks::operator=(const EventLinks& other) {
  if (this != &other) *state_ = *other.state_;
  return *this;
}
EventLinks::~EventLinks() = default;

void EventLinks::update(const Passage& passage, const FactsOf& facts, const Entities& entities,
                        Splice whole, SentenceRange reworded) {
  State& state = *state_;
  const EventIndex& index = state.index;
  const Splice sentences = index.trimmed(passage, whole);
  const SentenceRange replaced{whole.start, whole.new_end};
  std::vector<SentenceRange> stale{replaced, reworded};
  for (const SentenceId id : entities.changed()) stale.push_back({id, id + 1});

  std::vector<Bookmark> touched;
  state.drop_partners({sentences.start, sentences.old_end}, touched);
  state.choose_partners({passage, facts, index},
                        state.index.update(passage, facts, entities, sentences, std::move(stale)),
                        touched);
  for (const EventMentionId id : state.choosers_around(replaced))
    state.touch(index[id].bookmark, touched);

  std::vector<SentenceId> relisted(replaced.size());
  std::iota(relisted.begin(), relisted.end(), replaced.start);
  for (const Bookmark bookmark : touched) {
    if (const PlacedEvent* event = index.find(bookmark)) relisted.push_back(event->sentence);
  }
  std::ranges::sort(relisted);
  relisted.erase(std::ranges::unique(relisted).begin(), relisted.end());
  state.renumber_links(sentences);
  state.list_again(relisted, replaced);
}

std::span<const EventLink> EventLinks::all() const { return state_->links; }

std::span<const SentenceId> EventLinks::changed() const { return state_->changed; }

}  // namespace thence
