// The part of `date-conflict` that finds prose which names a row of the page's schedule but gives
// it another day, and a range of days that is given twice with different ends.
#include <algorithm>
#include <cstdlib>
#include <map>
#include <set>

#include "checks/records/claims.h"
#include "checks/rules/date_conflict.h"

namespace thence::checks {
namespace {

// A word that occurs in more claims than this is not used for matching, so the cost stays linear.
constexpr std::size_t kMostUses = 12;
// The share of a row's words that the prose must repeat. The row's first word must be one of them.
constexpr double kLeastShare = 0.6;

// Whether any two days could be compared. Naming them is costly, and in a log or in plain prose
// none can be: one must be outside the other's list, and one must be in a row or both must end a
// range.
bool may_conflict(const Records& records) {
  std::optional<std::uint32_t> series;
  bool are_apart = false;
  bool has_row = false;
  int ranges = 0;
  for (const Stamp& stamp : records.stamps) {
    if (!stamp.block || !stamp.has_day()) continue;
    const DocumentRow& row = records.row_of(stamp);
    are_apart = are_apart || (series && (row.series == 0 || row.series != series));
    series = row.series;
    has_row = has_row ||
              (row.kind != DocumentRow::Kind::kSentence && row.kind != DocumentRow::Kind::kHeading);
    ranges += stamp.ends_range ? 1 : 0;
  }
  return are_apart && (has_row || ranges > 1);
}

class ClaimCheck {
 public:
  ClaimCheck(const CheckContext& context, const Records& records, Findings& findings)
      : context_(context), records_(records), findings_(findings), claims_(find_claims(records)) {
    for (const DateClaim& claim : claims_) {
      for (const std::string& stem : claim.name) uses_[stem].push_back(&claim);
    }
  }

  void run() {
    for (const DateClaim& claim : claims_) {
      if (row_of(claim).kind == DocumentRow::Kind::kHeading) {
        compare_version(claim);
        continue;
      }
      const std::set<const DateClaim*> others = comparable_with(claim);
      if (!claim.is_entry && !counts_from_an_event(claim)) compare_with_entries(claim, others);
      if (claim.stamp->ends_range) compare_ranges(claim, others);
    }
  }

 private:
  // Whether the sentence has an offset from an event. "Ten days before the fair opens, on 1 June"
  // names the fair but dates something else.
  bool counts_from_an_event(const DateClaim& claim) const {
    if (!claim.stamp->time) return false;
    const SentenceFacts& facts =
        context_.analysis().facts(context_.time(*claim.stamp->time).sentence);
    return std::ranges::any_of(facts.facts, [](const Fact& fact) {
      return fact.kind == Fact::Kind::kStep && fact.from.kind == Point::Kind::kStart;
    });
  }

  struct Match {
    const DateClaim* entry = nullptr;
    double score = 0;
    int apart = 0;
    bool is_enough = false;
  };

  const DocumentRow& row_of(const DateClaim& claim) const { return records_.row_of(*claim.stamp); }

  // The claims that share a word with this one, are outside its list, and inherit the same date.
  std::set<const DateClaim*> comparable_with(const DateClaim& own) const {
    std::set<const DateClaim*> others;
    for (const std::string& stem : own.name) {
      const std::vector<const DateClaim*>& uses = uses_.at(stem);
      if (uses.size() <= kMostUses) others.insert(uses.begin(), uses.end());
    }
    std::erase_if(others, [&](const DateClaim* other) {
      const std::uint32_t series = row_of(own).series;
      return other->stamp->block == own.stamp->block ||
             (series != 0 && series == row_of(*other).series) ||
             records_.section_of(*own.stamp).inherited !=
                 records_.section_of(*other->stamp).inherited ||
             (own.edge != other->edge && own.edge != DateClaim::Edge::kNone &&
              other->edge != DateClaim::Edge::kNone) ||
             (has_other_number(own.name, other->name) && has_other_number(other->name, own.name));
    });
    return others;
  }

  std::optional<std::pair<GivenDate, GivenDate>> dates_of(const Stamp& own,
                                                          const Stamp& other) const {
    const int near = own.day_number.value_or(other.day_number.value_or(kSomeDay));
    const auto right = given_day(other, place_of(records_.row_of(other)), near);
    const auto mine = right ? given_day(own, "", right->days.first) : std::nullopt;
    return mine ? std::optional(std::pair(*mine, *right)) : std::nullopt;
  }

  int days_apart(const Stamp& own, const Stamp& other) const {
    const auto dates = dates_of(own, other);
    return dates ? dates->first.after(dates->second) : 0;
  }

  // A day that is neither a start nor an end agrees with any range that contains it.
  int days_apart(const DateClaim& own, const DateClaim& other) const {
    for (const auto& [day, range] : {std::pair(&own, &other), {&other, &own}}) {
      const Stamp* start = range->stamp->ends_range ? range->stamp - 1 : range->stamp;
      const Stamp* end = records_.range_end(*start);
      if (day->edge == DateClaim::Edge::kNone && end && end->has_day() &&
          days_apart(*day->stamp, *start) >= 0 && days_apart(*day->stamp, *end) <= 0)
        return 0;
    }
    return std::abs(days_apart(*own.stamp, *other.stamp));
  }

  Match match(const DateClaim& own, const DateClaim& entry) const {
    const bool has_edge = entry.edge != DateClaim::Edge::kNone;
    const auto shared = static_cast<double>(count_shared(own.name, entry.name) +
                                            (has_edge && own.edge == entry.edge ? 1 : 0));
    const double share = shared / static_cast<double>(entry.name.size() + (has_edge ? 1 : 0));
    return {&entry, shared * share, days_apart(own, entry),
            shared >= 2 && share >= kLeastShare && count_shared(entry.opening, own.name) > 0};
  }

  void compare_with_entries(const DateClaim& own, const std::set<const DateClaim*>& others) {
    std::vector<Match> matches;
    for (const DateClaim* other : others) {
      if (other->is_entry && row_of(*other).kind != DocumentRow::Kind::kHeading)
        matches.push_back(match(own, *other));
    }
    const auto best = std::ranges::max_element(
        matches, {}, [](const Match& each) { return std::pair(each.score, -each.apart); });
    if (best == matches.end() || !best->is_enough) return;
    // Another row that matches fairly well and has the same day may be the one that is meant.
    const auto is_rival = [&](const Match& each) {
      return each.apart == 0 && 2 * each.score >= best->score;
    };
    if (std::ranges::none_of(matches, is_rival) && asked_.insert(best->entry).second)
      report(*own.stamp, *best->entry->stamp);
  }

  // Compares the heading of a release, such as "1.2.0", with its only row in a table of releases.
  void compare_version(const DateClaim& heading) {
    if (heading.name.empty() || std::ranges::count(heading.name.front(), '.') < 2) return;
    const std::vector<const DateClaim*>& uses = uses_.at(heading.name.front());
    const DateClaim& other = *(uses.front() == &heading ? uses.back() : uses.front());
    if (uses.size() == 2 && other.is_entry && other.name == heading.name &&
        row_of(other).kind != DocumentRow::Kind::kHeading && days_apart(other, heading) != 0)
      report(*other.stamp, *heading.stamp);
  }

  // Finds ranges that share only one end: "From 9 to 12 July in Leeds" and "Leeds, 9–14 July".
  void compare_ranges(const DateClaim& own, const std::set<const DateClaim*>& others) {
    const Stamp& start = *(own.stamp - 1);
    const DateClaim* differing = nullptr;
    for (const DateClaim* other : others) {
      const auto shared = static_cast<double>(count_shared(own.name, other->name));
      if (!other->stamp->ends_range || shared < 2 ||
          shared < kLeastShare * static_cast<double>(std::min(own.name.size(), other->name.size())))
        continue;
      // Entries of a schedule are named carefully, so one different word means a different
      // occasion.
      if (own.is_entry && other->is_entry && own.name != other->name) continue;
      const bool starts_differ = days_apart(start, *(other->stamp - 1)) != 0;
      const bool ends_differ = days_apart(*own.stamp, *other->stamp) != 0;
      if (!starts_differ && !ends_differ) return;
      if (starts_differ != ends_differ) differing = other;
    }
    if (!differing) return;
    const int back = days_apart(*own.stamp, *differing->stamp) == 0 ? 1 : 0;
    report(*(own.stamp - back), *(differing->stamp - back));
  }

  void report(const Stamp& own, const Stamp& other) {
    const auto dates = dates_of(own, other);
    if (!dates) return;
    const auto& [mine, right] = *dates;
    const int apart = std::abs(mine.after(right));
    // A difference of one day passes across time zones, and after "before": "before the 5th" is by
    // the 4th.
    const auto is_loose = [&](const Stamp& stamp) {
      return records_.word_before(stamp) == "before";
    };
    if ((apart > kFarthestMove && years_off(mine, right, 0) == 0) ||
        (apart == 1 &&
         ((own.zone && other.zone && own.zone != other.zone) || is_loose(own) || is_loose(other))))
      return;
    report_conflict(context_, mine, right, false, findings_);
  }

  const CheckContext& context_;
  const Records& records_;
  Findings& findings_;
  std::vector<DateClaim> claims_;
  // The entries already reported, so that each is reported once.
  std::set<const DateClaim*> asked_;
  std::map<std::string_view, std::vector<const DateClaim*>> uses_;
};

}  // namespace

void compare_claims(const CheckContext& context, const Records& records, Findings& findings) {
  if (may_conflict(records)) ClaimCheck(context, records, findings).run();
}

}  // namespace thence::checks
