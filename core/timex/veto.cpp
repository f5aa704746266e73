#include "timex/veto.h"

#include "base/words.h"

namespace thence::grammar {
namespace {

using Doubt = Meaning::Doubt;

// The least that the tagger must give a phrase, by its doubt.
constexpr float kSupportForSlightDoubt = 0.1F;
constexpr float kSupportForGraveDoubt = 0.5F;

bool is_alphanumeric(const Atom& atom) { return atom.is_digits() || atom.is_word(); }

// `edge` is the phrase's outermost atom, `next` touches it, and `beyond` touches that.
bool runs_on(const Atom& edge, const Atom& next, const Atom* beyond) {
  if (is_alphanumeric(next)) return is_alphanumeric(edge);
  if (is_one_of(next.text, {"_", "@", "\\"})) return true;
  if (!edge.is_digits()) return false;
  if (is_one_of(next.text, {"$", "£", "€", "¥", "#", "%", "°", "§", "=", "+"})) return true;
  return beyond && beyond->is_digits() && is_one_of(next.text, {".", ",", ":", "/"});
}

bool is_part_of_something_else(AtomRange range, const Atoms& atoms) {
  const Atom& first = atoms[range.start];
  const Atom& before = atoms[range.start - 1];
  const Atom& after = atoms[range.end];
  const Atom& beyond = atoms[range.end + 1];
  return (first.glued &&
          runs_on(first, before, before.glued ? &atoms[range.start - 2] : nullptr)) ||
         (after.glued && runs_on(atoms[range.end - 1], after, beyond.glued ? &beyond : nullptr));
}

bool looks_like_year(const Atom& atom) {
  return atom.is_digits() && atom.text.size() == 4 &&
         (atom.text[0] == '1' || atom.text.starts_with("20"));
}

bool is_time_preposition(std::string_view word) {
  return is_one_of(word, {"in", "since", "until", "till", "during", "by", "before", "after", "from",
                          "between", "through", "throughout"});
}

enum class Verdict : std::uint8_t { kTime, kNoTime, kOpen };

Verdict judge_year(std::uint32_t at, const Parse& parse, const Atoms& atoms) {
  const Atom& before = atoms[at - 1];
  const Atom& after = atoms[at + 1];
  const bool dash_before = atoms[at].glued && before.text == "-" && before.glued;
  const bool dash_after = after.glued && after.text == "-" && atoms[at + 2].glued;
  // "555-2010" and "ISO-2022" are codes.
  const Atom& stem = atoms[at - 2];
  if (dash_before && (stem.is_digits() ? !looks_like_year(stem) : stem.capitalised))
    return Verdict::kNoTime;
  if (dash_after && atoms[at + 2].is_digits() && !looks_like_year(atoms[at + 2]))
    return Verdict::kNoTime;
  if (is_one_of(before.text, {"§",    "$",      "£",       "#",    "no",    "number", "page",
                              "pp",   "p",      "section", "room", "port",  "rfc",    "iso",
                              "item", "flight", "version", "line", "issue", "id"}) ||
      (before.text == "." && is_one_of(stem.text, {"no", "p", "pp", "ct", "stat"})) ||
      is_one_of(after.text,
                {"%", "percent", "pct", "dlrs", "dollars", "tonnes", "tons", "feet", "ft", "metres",
                 "meters", "m", "km", "miles", "kg", "mhz", "px", "ms", "bytes"})) {
    return Verdict::kNoTime;
  }
  const bool before_plural = after.is_word() && parse.words[after.token].penn == Penn::kNns;
  if (before_plural) {
    const bool counts = parse.words[atoms[at].token].relation == Relation::kNummod &&
                        before.text != "the" && before.text != "in";
    return counts && parse.words[atoms[at].token].time_probability < 0.9F ? Verdict::kNoTime
                                                                          : Verdict::kOpen;
  }
  const bool in_range = (before.text == "-" && looks_like_year(stem)) ||
                        (after.text == "-" && looks_like_year(atoms[at + 2]));
  const bool bracketed = before.text == "(" && after.text == ")";
  return in_range || bracketed || (is_time_preposition(before.text) && looks_like_year(atoms[at]))
             ? Verdict::kTime
             : Verdict::kOpen;
}

// "Linda May", "May we", "April Jones".
Verdict judge_month(std::uint32_t at, const Parse& parse, const Atoms& atoms) {
  const Atom& before = atoms[at - 1];
  const Atom& after = atoms[at + 1];
  const bool ambiguous =
      is_one_of(atoms[at].text, {"may", "march", "april", "june", "august", "jan", "mar"});
  if (!ambiguous)
    return atoms[at].capitalised && atoms[at].text.size() > 3 ? Verdict::kTime : Verdict::kOpen;
  if (parse.words[atoms[at].token].pos == Pos::kAux && !is_time_preposition(before.text))
    return Verdict::kNoTime;
  if (is_time_preposition(before.text) && !after.capitalised &&
      (atoms[at].capitalised || before.text == "in"))
    return Verdict::kTime;
  const Atom& name = before.text == "." ? atoms[at - 2] : before;
  const bool after_name =
      name.capitalised && parse.words[name.token].pos == Pos::kPropn && !atoms[at].glued;
  return after_name && parse.words[atoms[at].token].time_probability < 0.9F ? Verdict::kNoTime
                                                                            : Verdict::kOpen;
}

Verdict judge_by_neighbours(const Phrase& phrase, const Parse& parse, const Atoms& atoms) {
  const std::uint32_t at = phrase.atoms.start;
  const WrittenFields& written = phrase.meaning.written;
  if (phrase.category == kPair && written.year) return Verdict::kTime;
  if (phrase.atoms.size() > 1) return Verdict::kOpen;
  if (written.year && atoms[at].text.size() == 4) return judge_year(at, parse, atoms);
  if (written.month) return judge_month(at, parse, atoms);
  if (written.weekday && atoms[at - 1].text == "on" && atoms[at].capitalised) return Verdict::kTime;
  // "Now, ..." and "now that" mark a turn in the argument.
  if (atoms[at].text == "now" &&
      (atoms[at + 1].text == "that" || (at == 0 && atoms[at + 1].text == ","))) {
    return parse.words[atoms[at].token].time_probability < 0.9F ? Verdict::kNoTime : Verdict::kOpen;
  }
  return Verdict::kOpen;
}

float support(AtomRange range, const Parse& parse, const Atoms& atoms) {
  float best = 0;
  for (TokenId token = atoms[range.start].token; token <= atoms[range.end - 1].token; ++token) {
    best = std::max(best, parse.words[token].time_probability);
  }
  return best;
}

}  // namespace

bool is_vetoed(const Phrase& phrase, const Parse& parse, const Atoms& atoms) {
  if (is_part_of_something_else(phrase.atoms, atoms)) return true;
  const Doubt doubt = phrase.meaning.doubt;
  if (doubt == Doubt::kNone) return false;
  const Verdict verdict = judge_by_neighbours(phrase, parse, atoms);
  if (verdict != Verdict::kOpen) return verdict == Verdict::kNoTime;
  return support(phrase.atoms, parse, atoms) <
         (doubt == Doubt::kSlight ? kSupportForSlightDoubt : kSupportForGraveDoubt);
}

}  // namespace thence::grammar
