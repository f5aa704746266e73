#include "entities/events/event_groups.h"

#include <algorithm>
#include <map>

namespace thence {
namespace {

struct Member {
  PlacedOccurrence leader;  // Its parent in the union-find forest: an earlier member, or itself.
  Basis basis = Basis::kGuessed;
  std::size_t group = 0;
};

using Members = std::map<PlacedOccurrence, Member>;

PlacedOccurrence first_of_group(Members& members, PlacedOccurrence place) {
  while (members[place].leader != place) {
    Member& member = members[place];
    place = member.leader = members[member.leader].leader;
  }
  return place;
}

}  // namespace

std::vector<std::vector<GroupedOccurrence>> group_events(const EventLinks& links) {
  Members members;
  for (const EventLink& link : links.all()) {
    if (link.kind != EventLink::Kind::kSame || link.probability < 0.5F) continue;
    for (const PlacedOccurrence place : {link.first, link.second}) {
      Member& member = members.try_emplace(place, Member{place}).first->second;
      member.basis = std::min(member.basis, link.basis);
    }
    const PlacedOccurrence a = first_of_group(members, link.first);
    const PlacedOccurrence b = first_of_group(members, link.second);
    members[std::max(a, b)].leader = std::min(a, b);
  }
  std::vector<std::vector<GroupedOccurrence>> groups;
  for (auto& [place, member] : members) {
    if (member.leader == place) {
      member.group = groups.size();
      groups.push_back({{place, Basis::kStated}});
    } else {
      member.group = members[member.leader].group;
      groups[member.group].push_back({place, member.basis});
    }
  }
  std::erase_if(groups, [](const std::vector<GroupedOccurrence>& group) {
    return group.front().place.sentence == group.back().place.sentence;
  });
  return groups;
}

}  // namespace thence
