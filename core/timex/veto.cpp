#include "timex/veto.h"

#include "base/words.h"
#include "calendar/english_names.h"
#include "timex/conventions.h"

namespace thence::grammar {
namespace {

using Doubt = Meaning::Doubt;

// The lowest probability from the tagger at which a phrase is accepted, for each level of doubt.
constexpr float kSupportForSlightDoubt = 0.1F;
constexpr float kSupportForGraveDoubt = 0.5F;
// A probability from the tagger that overrules the neighbouring words.
constexpr float kStrongSupport = 0.9F;

bool is_alphanumeric(const Atom& atom) { return atom.is_digits() || atom.is_word(); }

// Whether the phrase is part of a longer word or number. `edge` is its outermost atom, `next`
// touches that, and `beyond`, if not null, touches `next`.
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
  // A slash joins the ends of an ISO interval: "2020-12-30/2021-01-02".
  const bool iso =
      range.size() == 5 && first.text.size() == 4 && atoms[range.start + 1].text == "-";
  if (iso && ((after.text == "/" && beyond.text.size() == 4) ||
              (before.text == "/" && atoms[range.start - 3].text == "-")))
    return false;
  return (first.attached &&
          runs_on(first, before, before.attached ? &atoms[range.start - 2] : nullptr)) ||
         (after.attached &&
          runs_on(atoms[range.end - 1], after, beyond.attached ? &beyond : nullptr));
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

bool is_dashed_to_digits(std::uint32_t dash, const Atoms& atoms) {
  return atoms[dash].text == "-" && atoms[dash].attached && atoms[dash + 1].attached &&
         atoms[dash - 1].is_digits() && atoms[dash + 1].is_digits();
}

// The page of a law report: "F.3d 1154", "Stat. 1075", "at 1322", and the pages listed after one.
bool is_cited_page(std::uint32_t at, const Atoms& atoms) {
  if (atoms[at + 1].text == "wl" || is_one_of(atoms[at - 1].text, {"at", "pp", "p"}))
    return !atoms[at + 1].is_word() || atoms[at + 1].text == "wl";
  while (atoms[at - 2].is_digits() && is_one_of(atoms[at - 1].text, {",", "-"})) at -= 2;
  const Atom& before = atoms[at - 1];
  if (before.text == "d" && before.attached) return true;
  const Atom& word = before.text == "." ? atoms[at - 2] : before;
  const bool abbreviation = before.text == "." || word.text.find('.') != std::string_view::npos;
  // "(9th Cir. 2009)" gives the year of a judgment.
  return abbreviation && word.capitalised && word.text.size() < 6 && !atoms[at + 1].is_word() &&
         atoms[at + 1].text != ")" && atoms[at + 1].text != ".";
}

// Whether the number is a count: "from 2010 to 1850 employees".
bool counts_things(std::uint32_t at, const Parse& parse, const Atoms& atoms) {
  if (atoms[at + 1].text == "to" && atoms[at + 2].is_digits()) at += 2;
  if (!atoms[at + 1].is_word() || parse.words[atoms[at + 1].token].penn != Penn::kNns) return false;
  const Word& number = parse.words[atoms[at].token];
  return is_one_of(atoms[at - 1].text,
                   {"about", "some", "than", "nearly", "almost", "over", "only"}) ||
         (atoms[at - 1].text == "to" && atoms[at - 2].is_digits() &&
          atoms[at].text < atoms[at - 2].text) ||
         (number.relation == Relation::kNummod && !is_one_of(atoms[at - 1].text, {"the", "in"}) &&
          number.time_probability < kStrongSupport);
}

// Whether the number ends a name: "Windows 2000", "Euro 2016". In "Acme 1986 profits" it is a year,
// and belongs to what follows.
bool ends_name(std::uint32_t at, const Parse& parse, const Atoms& atoms) {
  const Atom& name = atoms[at - 1];
  if (!name.capitalised || parse.words[name.token].pos != Pos::kPropn ||
      !is_ascii_lower(parse.text[name.span.end - 1]))
    return false;
  const Word& year = parse.words[atoms[at].token];
  return year.head == name.token && atoms[at + 1].text != "-" && atoms[at + 1].text != ")" &&
         !is_one_of(name.text, {"act", "acts", "census", "copyright", "ramadan", "year", "term",
                                "since", "in", "circa"});
}

// Part of an address, a telephone number or a size: "1600 Elm Street", "0800 1999", "1920 x 1080".
bool is_other_number(std::uint32_t at, const Atoms& atoms) {
  const auto is_street = [&](std::uint32_t word) {
    return atoms[word].capitalised && atoms[word - 1].capitalised &&
           is_one_of(atoms[word].text, {"street", "st", "avenue", "ave", "road", "rd", "boulevard",
                                        "blvd", "drive", "lane"});
  };
  const std::string_view before = atoms[at - 1].text;
  if (!is_time_preposition(before) && before != "the" && atoms[at + 1].capitalised &&
      (is_street(at + 2) || is_street(at + 3)))
    return true;
  // A unit marks a quantity, but not after "in": in "In 2006 HP led the market", HP is not
  // horsepower.
  if (before != "in" &&
      is_one_of(atoms[at + 1].text,
                {"rpm", "lb",    "lbs",   "cc",    "hp",    "khz",      "kw",     "mw",  "watts",
                 "mah", "mg",    "ml",    "mm",    "kcal",  "calories", "pixels", "dpi", "mb",
                 "gb",  "euros", "acres", "yards", "cents", "am",       "fm"}))
    return true;
  // "Flight BA 2019", "my PIN was 1984".
  const std::string_view label = atoms[at - 2].text;
  if ((label == "flight" && atoms[at - 1].capitalised) ||
      (is_one_of(before, {"is", "was", ":"}) &&
       is_one_of(label, {"number", "pin", "code", "password", "passcode", "extension", "id"})))
    return true;
  const auto is_dialled = [&](std::uint32_t group) {
    return atoms[group].is_digits() && atoms[group].text.size() > 2 &&
           atoms[group].text.starts_with('0');
  };
  if (is_dialled(at - 1) || (atoms[at - 1].is_digits() && is_dialled(at - 2))) return true;
  return (is_one_of(atoms[at + 1].text, {"x", "×"}) && atoms[at + 2].is_digits()) ||
         (is_one_of(before, {"x", "×"}) && atoms[at - 2].is_digits());
}

// For a year alone, or one that opens a pair such as "1914–18".
Verdict judge_year(const Phrase& phrase, const Parse& parse, const Atoms& atoms) {
  const auto [at, end] = phrase.atoms;
  const Atom& before = atoms[at - 1];
  const Atom& stem = atoms[at - 2];
  const Atom& after = atoms[end];
  // "555-2010", "ISO-2022" and "2010-2015-86" are codes.
  if (is_dashed_to_digits(at - 1, atoms) &&
      (!looks_like_year(stem) || is_dashed_to_digits(at - 3, atoms) ||
       is_dashed_to_digits(end, atoms)))
    return Verdict::kNoTime;
  if (is_dashed_to_digits(end, atoms) &&
      (!looks_like_year(atoms[end + 1]) || is_dashed_to_digits(end + 2, atoms)))
    return Verdict::kNoTime;
  if (atoms[at].attached && before.text == "-" && before.attached && stem.capitalised &&
      stem.text.size() < 5)
    return Verdict::kNoTime;
  if (is_cited_page(at, atoms) || ends_name(at, parse, atoms) || counts_things(at, parse, atoms) ||
      is_other_number(at, atoms))
    return Verdict::kNoTime;
  if (is_one_of(before.text,
                {"§",     "$",    "£",     "#",   "no",   "number", "page",    "section",
                 "room",  "port", "rfc",   "iso", "item", "flight", "version", "line",
                 "issue", "id",   "suite", "ext", "apt",  "box",    "pin"}) ||
      (before.text == "." && is_one_of(stem.text, {"no", "p", "pp", "ct", "stat", "ext", "apt"})) ||
      is_one_of(after.text,
                {"%", "percent", "pct", "dlrs", "dollars", "tonnes", "tons", "feet", "ft", "metres",
                 "meters", "m", "km", "miles", "kg", "mhz", "px", "ms", "bytes"})) {
    return Verdict::kNoTime;
  }
  const bool in_range = phrase.category == kPair || (before.text == "-" && looks_like_year(stem)) ||
                        (after.text == "-" && looks_like_year(atoms[end + 1]));
  const bool bracketed = before.text == "(" && after.text == ")";
  const bool has_cue = is_time_preposition(before.text) ||
                       (stem.is_digits() && is_time_preposition(atoms[at - 3].text) &&
                        is_one_of(before.text, {"to", "and", "-"}));
  const bool before_plural = after.is_word() && parse.words[after.token].penn == Penn::kNns;
  const bool likely =
      has_cue ? !before_plural : (in_range || bracketed) && phrase.meaning.doubt == Doubt::kSlight;
  return likely && looks_like_year(atoms[at]) ? Verdict::kTime : Verdict::kOpen;
}

bool follows_title(std::uint32_t at, const Atoms& atoms) {
  const Atom& title = atoms[at - (atoms[at - 1].text == "." ? 2 : 1)];
  return title.capitalised && is_one_of(title.text, {"mr", "mrs", "miss", "dr", "prof"});
}

bool is_relative(std::string_view word) {
  return is_one_of(word, {"sister", "brother",   "daughter",  "son",         "mother",
                          "father", "wife",      "husband",   "aunt",        "uncle",
                          "cousin", "niece",     "nephew",    "grandmother", "granddaughter",
                          "friend", "colleague", "neighbour", "neighbor",    "parents"});
}

bool is_said_of_people(std::string_view verb) {
  return is_one_of(
      verb,
      {"said",      "says",    "asked",   "asks",    "told",    "tells",    "replied", "answered",
       "whispered", "shouted", "smiled",  "laughed", "nodded",  "shrugged", "sighed",  "cried",
       "wrote",     "thinks",  "thought", "knows",   "knew",    "wants",    "wanted",  "likes",
       "loves",     "loved",   "agreed",  "phoned",  "married", "lives",    "works"});
}

// Whether a month's name is a person's: "April said", "my sister June", "August's wife", "Dear
// May".
bool is_first_name(std::uint32_t at, const Parse& parse, const Atoms& atoms) {
  if (!atoms[at].capitalised || atoms[at].text == "march") return false;
  const std::string_view before = atoms[at - 1].text;
  const Atom& after = atoms[at + 1];
  if (after.text == "'" && is_relative(atoms[at + 3].text)) return true;
  // "April and her husband", "June and I", "May is my aunt", but not "from June and I left".
  const bool opens = !atoms[at - 1].is_word() || before == "with";
  if (opens && is_one_of(after.text, {"and", "is", "was"}) &&
      ((at == 0 && atoms[at + 2].text == "i") ||
       (is_one_of(atoms[at + 2].text, {"my", "her", "his", "our"}) &&
        is_relative(atoms[at + 3].text))))
    return true;
  if (is_said_of_people(before) && is_one_of(atoms[at - 2].text, {"\"", "”", "'"}) &&
      !after.is_word())
    return true;
  const auto is_tagged = [&](const Atom& atom, std::initializer_list<Pos> tags) {
    return atom.is_word() && is_one_of(parse.words[atom.token].pos, tags);
  };
  // The word is still a month in "the report for June said" and "he said June sales fell".
  if (is_said_of_people(after.text))
    return !is_tagged(atoms[at - 1], {Pos::kAdp, Pos::kAdj, Pos::kDet});
  if (is_tagged(after, {Pos::kNoun, Pos::kAdj, Pos::kNum}) || after.text == "'") return false;
  return is_relative(before) || (before == "," && is_relative(atoms[at - 2].text)) ||
         is_one_of(before, {"dear", "hi", "hello", "thanks", "ask", "asked", "tell", "told",
                            "married", "named"});
}

// Judges a month's name that stands alone. It is not a month in "Linda May", "May we" or "April
// Jones".
Verdict judge_month(std::uint32_t at, const Parse& parse, const Atoms& atoms) {
  const Atom& before = atoms[at - 1];
  const Atom& after = atoms[at + 1];
  const bool ambiguous =
      is_one_of(atoms[at].text, {"may", "march", "april", "june", "august", "jan", "mar"});
  if (!ambiguous)
    return atoms[at].capitalised && atoms[at].text.size() > 3 ? Verdict::kTime : Verdict::kOpen;
  if (is_first_name(at, parse, atoms)) return Verdict::kNoTime;
  if (parse.words[atoms[at].token].pos == Pos::kAux && !is_time_preposition(before.text))
    return Verdict::kNoTime;
  if (is_time_preposition(before.text) && !after.capitalised &&
      (atoms[at].capitalised || before.text == "in"))
    return Verdict::kTime;
  const Atom& name = before.text == "." ? atoms[at - 2] : before;
  const bool after_name = name.capitalised && at > 1 && !atoms[at].attached;
  // In "Ida May 3 June 2020" the date has a month of its own.
  if (after_name && !month_named(name.text) &&
      month_named(atoms[at + (after.is_digits() ? 2 : 1)].text))
    return Verdict::kNoTime;
  const bool procession =
      atoms[at].text == "march" && (is_one_of(before.text, {"long", "great"}) ||
                                    (is_one_of(after.text, {"for", "to", "on"}) &&
                                     is_one_of(before.text, {"the", "his", "annual", "\"", "“"})));
  const Word& next = parse.words[after.token];
  const bool before_surname = after.capitalised && next.relation == Relation::kFlat &&
                              next.head == atoms[at].token && before.text != "in";
  const float support = parse.words[atoms[at].token].time_probability;
  return procession || before_surname ||
                 support < (after_name ? kStrongSupport : kSupportForGraveDoubt)
             ? Verdict::kNoTime
             : Verdict::kOpen;
}

// Whether the phrase is part of a name: "USA Today", "60 Minutes", "the Sunday Times". Capitals are
// no evidence in a headline, where every word has one.
bool is_in_name(const Phrase& phrase, const Parse& parse, const Atoms& atoms) {
  const Meaning& meaning = phrase.meaning;
  const WrittenFields& written = meaning.written;
  const Atom& last = atoms[phrase.atoms.end - 1];
  const Atom& next = atoms[phrase.atoms.end];
  if (phrase.atoms.size() == 1 && last.capitalised && follows_title(phrase.atoms.start, atoms))
    return true;
  if (written.weekday && phrase.atoms.size() == 1) {
    const Atom& before = atoms[phrase.atoms.start - 1];
    if (before.capitalised &&
        is_one_of(before.text, {"good", "black", "bloody", "super", "palm", "ash"}))
      return true;
    return before.text != "on" &&
           is_one_of(next.text, {"times", "telegraph", "mail", "mirror", "express", "herald"}) &&
           next.capitalised;
  }
  const bool common_words = !written.year && !written.month && !meaning.root().fields.month &&
                            !written.weekday && !meaning.root().fields.weekday && !written.clock &&
                            meaning.root().form != Meaning::Form::kHoliday &&
                            meaning.fields.grain != Grain::kQuarter &&
                            meaning.fields.grain <= Grain::kYear;
  // Contracts capitalise their defined terms, so "ten Business Days" is still a duration.
  if (!common_words || meaning.working_days || !last.capitalised || phrase.atoms.end == 1 ||
      (meaning.fields.grain == Grain::kSeason && !next.capitalised))
    return false;
  if (phrase.atoms.size() == 1 && !atoms[phrase.atoms.start - 1].is_word()) return false;
  return std::ranges::any_of(parse.tokens, [&](const Token& token) {
    const bool minor =
        token.span.size() <= 4 && parse.words[&token - parse.tokens.data()].pos != Pos::kVerb;
    return !minor && is_ascii_lower(parse.text[token.span.start]);
  });
}

bool is_set_phrase(std::uint32_t at, const Atoms& atoms) {
  const std::string_view word = atoms[at].text;
  const std::string_view next = atoms[at + 1].text;
  return (word == "now" && next == "and" && is_one_of(atoms[at + 2].text, {"then", "again"})) ||
         (word == "right" && atoms[at - 1].text == "all") || (word == "recently" && next == "as") ||
         (word == "to" && atoms[at - 1].text == "-" && atoms[at - 2].text == "day");
}

Verdict judge_by_neighbours(const Phrase& phrase, const Parse& parse, const Atoms& atoms) {
  const std::uint32_t at = phrase.atoms.start;
  const WrittenFields& written = phrase.meaning.written;
  const bool opens_with_year = atoms[at].is_digits() && atoms[at].text.size() == 4 && written.year;
  if (opens_with_year && (phrase.atoms.size() == 1 || phrase.category == kPair))
    return judge_year(phrase, parse, atoms);
  if (phrase.category == kPair && phrase.first->written.year &&
      phrase.first->written.year->size() == 4)
    return Verdict::kTime;
  if (phrase.atoms.size() > 1) return Verdict::kOpen;
  if (written.month) return judge_month(at, parse, atoms);
  if (written.weekday && atoms[at - 1].text == "on" && atoms[at].capitalised) return Verdict::kTime;
  // "Now, ..." and "now that" mark a turn in the argument.
  if (atoms[at].text == "now" &&
      (atoms[at + 1].text == "that" || (at == 0 && atoms[at + 1].text == ","))) {
    return parse.words[atoms[at].token].time_probability < kStrongSupport ? Verdict::kNoTime
                                                                          : Verdict::kOpen;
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
  if (is_part_of_something_else(phrase.atoms, atoms) || is_set_phrase(phrase.atoms.start, atoms) ||
      is_in_name(phrase, parse, atoms))
    return true;
  const Doubt doubt = phrase.meaning.doubt;
  if (doubt == Doubt::kNone) return false;
  const Verdict verdict = judge_by_neighbours(phrase, parse, atoms);
  if (verdict != Verdict::kOpen) return verdict == Verdict::kNoTime;
  return support(phrase.atoms, parse, atoms) <
         (doubt == Doubt::kSlight ? kSupportForSlightDoubt : kSupportForGraveDoubt);
}

}  // namespace thence::grammar
