// The bare numbers in a list of three or more days of one month: "July 4, 5 and 6", "3, 4 or 7
// May". The member that stands beside the month is an ordinary date.
#include "calendar/english_names.h"
#include "timex/rules/build.h"

namespace thence::grammar {
namespace {

constexpr int kShortestList = 3;

struct Member {
  AtomRange atoms;
  int day = 0;
};

bool is_suffix(const Atom& atom) {
  return atom.attached && is_one_of(atom.text, {"st", "nd", "rd", "th"});
}

bool is_conjunction(const Atom& atom) { return is_one_of(atom.text, {"and", "or", "&"}); }

std::optional<Member> member_at(const Atoms& atoms, std::uint32_t at) {
  const std::string_view text = atoms[at].text;
  if (!atoms[at].is_digits() || text.size() > 2) return std::nullopt;
  const int day = (text.size() == 2 ? 10 * (text.front() - '0') : 0) + (text.back() - '0');
  if (day < 1 || day > 31) return std::nullopt;
  return Member{{at, at + (is_suffix(atoms[at + 1]) ? 2 : 1)}, day};
}

// The next day in the list. Days must increase, which also limits how far a list is scanned.
std::optional<Member> member_after(const Atoms& atoms, const Member& member) {
  std::uint32_t at = member.atoms.end;
  if (atoms[at].text == ",") ++at;
  if (is_conjunction(atoms[at])) ++at;
  const auto next = at == member.atoms.end ? std::nullopt : member_at(atoms, at);
  return next && next->day > member.day ? next : std::nullopt;
}

std::optional<Member> member_before(const Atoms& atoms, const Member& member) {
  std::uint32_t at = member.atoms.start - 1;
  if (is_conjunction(atoms[at])) --at;
  if (atoms[at].text == ",") --at;
  if (at + 1 == member.atoms.start) return std::nullopt;
  const auto previous = member_at(atoms, is_suffix(atoms[at]) ? at - 1 : at);
  return previous && previous->day < member.day ? previous : std::nullopt;
}

std::optional<int> month_at(const Atoms& atoms, std::uint32_t at) {
  return atoms[at].capitalised ? month_named(atoms[at].text) : std::nullopt;
}

// Whether the last number belongs to what follows, and is not a day: "on May 4, 12 or 15 people
// came", "May 4, 9 and 10:30".
bool runs_on(const RuleMatch& m, const Member& last) {
  const Atom& next = m.atoms[last.atoms.end];
  if (!next.is_word()) return next.text == "%" || m.atoms[last.atoms.end + 1].attached;
  return month_named(next.text) || is_one_of(next.text, {"am", "pm", "a.m", "p.m", "of"}) ||
         is_one_of(m.parse.words[next.token].pos, {Pos::kNoun, Pos::kAdj, Pos::kNum});
}

Meaning listed_day(const RuleMatch& m) {
  const auto own = member_at(m.atoms, m.whole.start);
  if (!own || own->atoms != m.parts[0].atoms || m.has(1) > m.has(2)) return {};
  Member first = *own;
  Member last = *own;
  int count = 1;
  for (; const auto previous = member_before(m.atoms, first); ++count) first = *previous;
  for (; const auto next = member_after(m.atoms, last); ++count) last = *next;
  if (count < kShortestList) return {};

  Meaning meaning = m[0];
  const Atom& opener = m.atoms[first.atoms.start - 1];
  if (const auto month = month_at(m.atoms, first.atoms.start - 1)) {
    meaning.fields.month = month;
    return ONLY_IF(own->day != first.day && !runs_on(m, last),
                   m.has(2) ? merged(meaning, m[2]) : meaning);
  }
  const std::uint32_t end = last.atoms.end;
  meaning.fields.month = month_at(m.atoms, m.atoms[end].text == "of" ? end + 1 : end);
  // After a capitalised noun the numbers are not days: "Chapters 3, 4 and 7 May Be Skipped".
  const bool numbered =
      opener.capitalised && first.atoms.start > 1 && !opener.text.ends_with("days");
  return ONLY_IF(meaning.fields.month && own->day != last.day && !numbered, meaning);
}

constexpr Rule kRules[] = {
    {kDate, "<day> ,? <year>?", listed_day,
     "July 4, 5 and 6, 2021 = 2021-07-04 2021-07-05 2021-07-06; "
     "3rd, 4th, or 7th May 2020 = 2020-05-03 2020-05-04 2020-05-07; July 9, 5 and 6 = 2024-07-09"},
};

}  // namespace

std::span<const Rule> day_list_rules() { return kRules; }

}  // namespace thence::grammar
