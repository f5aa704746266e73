#include "checks/milestones.h"

#include <algorithm>

#include "checks/draft.h"

namespace thence::checks {
namespace {

using Kind = Milestone::Kind;

// How many milestones of one name are searched, to either side.
constexpr std::ptrdiff_t kSearchReach = 24;
// "The bridge" and "her father" keep their meaning for only so many sentences.
constexpr SentenceId kDescriptionReach = 8;

// How many to either side may be those of someone else who is meant.
constexpr std::ptrdiff_t kRivalReach = 16;
// Stands for every name, where an answer depends on milestones whoever they happen to.
constexpr NameKey kAnyName = 0;

}  // namespace

Milestones::Milestones(const Draft& draft) : draft_(draft), introductions_(draft.passage()) {
  std::vector<Milestone> all = read_milestones(draft, {0, draft.size()});
  const Splice places = Splice::of(0, 0, all.size());
  std::vector<NameKey> names;
  replace(places, std::move(all), names);
}

// Adds to `names` those of the milestones that go and that come.
void Milestones::replace(Splice places, std::vector<Milestone> fresh, std::vector<NameKey>& names) {
  if (places.start == places.old_end && fresh.empty()) return;
  names.push_back(kAnyName);
  auto kept = by_name_.begin();
  for (const auto& [name, place] : by_name_) {
    if (places.replaces(place)) {
      names.push_back(name);
    } else {
      *kept++ = {name, places.moved(place)};
    }
  }
  by_name_.erase(kept, by_name_.end());
  const auto old_size = std::ssize(by_name_);
  places.apply(all_, std::move(fresh));
  for (std::uint32_t place = places.start; place < places.new_end; ++place) {
    const std::vector<std::string_view>& words = all_[place].who.words;
    by_name_.emplace_back(key_of(words.back()), place);
    if (words.front() != words.back()) by_name_.emplace_back(key_of(words.front()), place);
  }
  const auto added = by_name_.begin() + old_size;
  std::for_each(added, by_name_.end(), [&](const auto& entry) { names.push_back(entry.first); });
  std::sort(added, by_name_.end());
  std::inplace_merge(by_name_.begin(), added, by_name_.end());
}

std::vector<NameKey> Milestones::follow(const Revision& revision, SentenceRange near) {
  const auto place_of = [&](TimeId time) {
    return std::ranges::lower_bound(all_, time, {}, &Milestone::time) - all_.begin();
  };
  const Splice times = revision.times.widened(draft_.passage().first_time(near.start),
                                              draft_.passage().first_time(near.end));
  std::vector<Milestone> fresh = read_milestones(draft_, near);
  const Splice places = Splice::of(place_of(times.start), place_of(times.old_end), fresh.size());
  for (Milestone& later : std::span(all_).subspan(places.old_end)) {
    revision.times.move(later.time);
    revision.sentences.move(later.who.mention.sentence);
  }
  std::vector<NameKey> names;
  replace(places, std::move(fresh), names);
  introductions_.follow(revision.sentences, near, names);
  std::ranges::sort(names);
  return names;
}

std::span<const Milestone> Milestones::told_in(SentenceId id) const {
  const Passage& passage = draft_.passage();
  return {std::ranges::lower_bound(all_, passage.first_time(id), {}, &Milestone::time),
          std::ranges::lower_bound(all_, passage.first_time(id + 1), {}, &Milestone::time)};
}

std::span<const Milestone> Milestones::around(const Milestone& milestone) const {
  looked_up_.push_back(kAnyName);
  const std::ptrdiff_t at = &milestone - all_.data();
  return {all_.begin() + std::max<std::ptrdiff_t>(at - kRivalReach, 0),
          all_.begin() + std::min(at + kRivalReach, std::ssize(all_))};
}

// In a life of Einstein, a bare "Einstein" is not the son whose birth was told last.
bool Milestones::is_introduced_as(const Referent& mention, const Referent& known) const {
  if (!mention.named || mention.words.size() > 1 || mention.mention == known.mention) return true;
  looked_up_.push_back(key_of(mention.words.front()));
  const std::optional<Place> first = introductions_.find(mention.words.front());
  const auto introduced = first ? referent_of(draft_.passage(), *first) : std::nullopt;
  return !introduced || introduced->mention == known.mention ||
         (is_same(*introduced, known) &&
          (introduced->words.size() > 1 || known.words.size() == 1 ||
           known.mention.sentence < introduced->mention.sentence + kDescriptionReach));
}

const Milestone* Milestones::search(Kind kind, const Referent& who, TimeId from, bool ahead) const {
  const NameKey name = looked_up_.emplace_back(key_of(who.words.back()));
  const auto indices =
      std::ranges::equal_range(by_name_, name, {}, [](const auto& entry) { return entry.first; });
  const auto middle = std::ranges::lower_bound(
      indices, from, {}, [&](const auto& entry) { return all_[entry.second].time; });
  const std::ptrdiff_t count =
      std::min(kSearchReach, ahead ? indices.end() - middle : middle - indices.begin());
  for (std::ptrdiff_t step = 0; step < count; ++step) {
    const Milestone& milestone = all_[middle[ahead ? step : -1 - step].second];
    if (milestone.kind != kind || !is_same(milestone.who, who) ||
        !is_introduced_as(who, milestone.who) || !is_introduced_as(milestone.who, who))
      continue;
    const auto [first, last] = std::minmax(milestone.who.mention.sentence, who.mention.sentence);
    const bool lasting = (who.named && milestone.who.named) || who.qualifier == "my";
    if (!lasting && last - first > kDescriptionReach) return nullptr;
    return has_namesake(draft_.passage(), who, milestone.who) ? nullptr : &milestone;
  }
  return nullptr;
}

const Milestone* Milestones::find(Kind kind, const Referent& who, Place place) const {
  const TimeId next = draft_.passage().first_time(place.sentence + 1);
  const Milestone* before = search(kind, who, next, false);
  return before ? before : search(kind, who, next, true);
}

const Milestone* Milestones::find_before(Kind kind, const Referent& who, TimeId time) const {
  return search(kind, who, time, false);
}

std::optional<TimeId> Milestones::date_of_mention(Place place) const {
  const std::optional<Milestone> named = milestone_named(draft_, place);
  const Milestone* milestone = named ? find(named->kind, named->who, place) : nullptr;
  return milestone ? std::optional(milestone->time) : std::nullopt;
}

}  // namespace thence::checks
