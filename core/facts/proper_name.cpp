#include "facts/proper_name.h"

#include "base/words.h"
#include "syntax/nouns.h"
#include "text/abbreviations.h"
#include "text/token_patterns.h"

namespace thence {
namespace {

bool is_particle(std::string_view folded) {
  return is_one_of(folded,
                   {"de",  "da",  "di",  "du", "del", "della", "des", "dos", "van", "von", "der",
                    "den", "ten", "ter", "la", "le",  "al",    "el",  "bin", "ibn", "ben", "y"});
}

bool is_generation(std::string_view folded) {
  return is_one_of(folded, {"jr", "jr.", "sr", "sr.", "junior", "senior"});
}

bool is_roman(std::string_view written) {
  return written.find_first_not_of("IVX") == std::string_view::npos;
}

// "FRS", "OBE"
bool is_in_capitals(std::string_view written) {
  return written.size() > 1 && std::ranges::all_of(written, is_ascii_upper);
}

bool opens_sentence(const Parse& parse, TokenId id) {
  return id == 0 || is_one_of(parse.folded(id - 1), {"\"", "'", ":"});
}

// Whether the word would need an article as a common noun. "Work began" needs none, so "Work" may
// be common, but "Baker began" must be a name.
bool needs_an_article(std::string_view noun) {
  return is_one_of(look_up_noun(noun).field,
                   {NounField::kUnknown, NounField::kPerson, NounField::kAnimal,
                    NounField::kQuantity, NounField::kLocation});
}

bool is_name_word(const Parse& parse, TokenId id) {
  const std::string_view written = parse.written(id);
  if (!is_capitalised(written)) {
    // "d'Alembert"
    return parse.words[id].pos == Pos::kPropn && std::ranges::any_of(written, is_ascii_upper);
  }
  const Pos pos = parse.words[id].pos;
  if (pos == Pos::kPropn) return true;
  // The tagger takes the first initial of "A. E. Housman" for an article.
  if (written.size() == 2 && written[1] == '.')
    return id + 1 < parse.size() && is_capitalised(parse.written(id + 1));
  // "Dad was born in 1948."
  if (const std::optional<Kin> kin = kinship(parse.folded(id)); kin && kin->is_unique) return true;
  if (!is_one_of(pos, {Pos::kNoun, Pos::kAdj, Pos::kX, Pos::kVerb, Pos::kIntj, Pos::kAdv})) {
    return false;
  }
  const bool is_subject =
      is_one_of(parse.words[id].relation, {Relation::kNsubj, Relation::kNsubjPass});
  if (!opens_sentence(parse, id)) return pos == Pos::kNoun || pos == Pos::kX || is_subject;
  // At the start of a sentence the capital proves nothing, and the tagger takes a rare name for a
  // common word.
  if (id + 1 < parse.size() && parse.words[id + 1].pos == Pos::kPropn) {
    return title_sex(parse.folded(id)) ||
           (pos != Pos::kVerb && look_up_person_word(parse.folded(id)).is_given_name());
  }
  return pos == Pos::kNoun &&
         is_one_of(parse.words[id].relation,
                   {Relation::kNsubj, Relation::kNsubjPass, Relation::kNmodPoss}) &&
         (look_up_person_word(parse.folded(id)).is_given_name() ||
          (parse.words[id].penn != Penn::kNns && needs_an_article(parse.folded(id))));
}

// Inside a name the capital is enough: "Omar Said", "Harwick Choral Society".
bool continues_name(const Parse& parse, TokenId id, TokenId limit) {
  if (id >= limit) return false;
  if (is_name_word(parse, id)) return true;
  const std::string_view written = parse.written(id);
  return is_capitalised(written) && !opens_sentences(written) &&
         !is_one_of(parse.words[id].pos, {Pos::kPron, Pos::kAdp, Pos::kCconj, Pos::kSconj});
}

// "New York", but not "the Swiss Roger Federer".
bool is_leading_adjective(const Parse& parse, TokenId id) {
  if (parse.words[id].pos != Pos::kAdj || !is_capitalised(parse.written(id))) return false;
  const PersonWord next = look_up_person_word(parse.folded(id + 1));
  return next.is(PersonWord::kPlace) || (!opens_sentence(parse, id) && !next.is_given_name());
}

bool touches_next(const Parse& parse, TokenId id) {
  return id + 1 < parse.size() && parse.tokens[id].span.end == parse.tokens[id + 1].span.start;
}

// "The School of Art" and "Catherine of Aragon" are one name, and "Tom Reed of Leeds" is two.
bool takes_of(const Parse& parse, TokenRange name) {
  return name.size() == 1 || parse.folded(name.start - 1) == "the" ||
         is_roman(parse.written(name.end - 1)) || title_sex(parse.folded(name.end - 1)) ||
         look_up_noun(parse.folded(name.end - 1)).field == NounField::kGroup;
}

// How many of the next tokens extend the name. 0 if it ends here.
TokenId extension(const Parse& parse, TokenRange name, TokenId limit, bool has_of) {
  const TokenId at = name.end;
  if (at >= limit) return 0;
  const auto continues = [&](TokenId id) { return continues_name(parse, id, limit); };
  const std::string_view word = parse.folded(at);
  if (parse.written(at) == "I") {
    // The "I" is a numeral in "Charles I was", but a pronoun in "told Charles I would".
    const bool is_subject = parse.words[at].pos == Pos::kPron &&
                            !is_one_of(parse.folded(at + 1), {"", ",", ".", "(", "of", "'s"});
    return is_subject && name.start > 0 ? 0 : 1;
  }
  if (continues(at)) return 1;
  if (word == "-" && touches_next(parse, at - 1) && touches_next(parse, at) && at + 1 < limit) {
    // "Ban Ki-moon", but not "Leeds-born".
    const bool is_syllable = parse.words[at + 1].pos == Pos::kPropn;
    return continues(at + 1) || is_syllable ? 2 : 0;
  }
  if (word == "&") return continues(at + 1) ? 2 : 0;
  if (word == ",") return at + 1 < limit && is_generation(parse.folded(at + 1)) ? 2 : 0;
  if (is_one_of(word, {"\"", "'", "("})) {
    const bool is_closed = is_one_of(parse.folded(at + 2), {"\"", "'", ")"});
    return is_closed && touches_next(parse, at) && continues(at + 1) && continues(at + 3) ? 4 : 0;
  }
  if (word == "the") {
    // "Alfred the Great"
    const bool is_epithet = name.size() == 1 && continues(at + 1) && !continues(at + 2);
    return is_epithet && look_up_person_word(parse.folded(name.start)).is_given_name() ? 2 : 0;
  }
  // "The Holt Prize for Poetry"
  if (word == "for")
    return !has_of && parse.folded(name.start - 1) == "the" && continues(at + 1) ? 2 : 0;
  if (word == "of") return !has_of && takes_of(parse, name) && continues(at + 1) ? 2 : 0;
  TokenId end = at;
  while (end < at + 2 && is_particle(parse.folded(end))) ++end;
  if (end > at && parse.folded(end) == "-") ++end;
  return end > at && continues(end) ? end + 1 - at : 0;
}

}  // namespace

bool is_capitalised(std::string_view written) {
  if (written.empty()) return false;
  if (is_ascii_upper(written[0])) return true;
  if (written.size() < 2) return false;
  // Latin-1's capitals, and those of Latin Extended-A, which seldom starts a word in lower case.
  const auto lead = static_cast<unsigned char>(written[0]);
  const auto trail = static_cast<unsigned char>(written[1]);
  return (lead == 0xC3 && trail < 0x9F && trail != 0x97) || lead == 0xC4 || lead == 0xC5;
}

std::optional<TokenRange> name_from(const Parse& parse, TokenId start, TokenId limit) {
  const bool leads = start + 1 < limit && is_capitalised(parse.written(start + 1)) &&
                     parse.words[start + 1].pos == Pos::kPropn &&
                     (is_particle(parse.folded(start)) || is_leading_adjective(parse, start));
  // "Pan-African Savings Bank"
  const bool is_prefix = is_capitalised(parse.written(start)) && !opens_sentence(parse, start) &&
                         start + 3 < limit && parse.folded(start + 1) == "-" &&
                         is_capitalised(parse.written(start + 2)) &&
                         parse.words[start + 3].pos == Pos::kPropn;
  if (!leads && !is_prefix && !is_name_word(parse, start)) return std::nullopt;
  TokenRange name{start, start + 1};
  bool has_of = false;
  while (const TokenId more = extension(parse, name, limit, has_of)) {
    has_of = has_of || parse.folded(name.end) == "of";
    name.end += more;
  }
  return name;
}

std::optional<TokenId> office_in(const Parse& parse, TokenRange name) {
  const std::optional<TokenId> of = find_any(parse, name, "of");
  const TokenId last = of.value_or(name.end) - 1;
  const std::string_view noun = parse.folded(last);
  const PersonWord word = look_up_person_word(noun);
  // "Father" and "Mum" are used as names.
  if (kinship(noun) || (!title_sex(noun) && !word.is(PersonWord::kUsualNoun))) return std::nullopt;
  const bool has_article = is_one_of(parse.folded(name.start - 1), {"the", "a", "an"});
  const bool may_be_name = word.is(PersonWord::kSurname) || word.is_given_name();
  if (last == name.start) {
    const bool is_office =
        title_sex(noun) ? of || has_article || !may_be_name : has_article || (of && !may_be_name);
    return is_office ? std::optional(last) : std::nullopt;
  }
  // "Prime Minister", but not "Leo Bishop" or "Mr Fowler".
  const bool is_personal = look_up_person_word(parse.folded(name.start)).is_given_name() ||
                           (title_sex(parse.folded(name.start)) && !title_sex(noun));
  return title_sex(noun) && !may_be_name && !is_personal ? std::optional(last) : std::nullopt;
}

NameParts parts_of_name(const Parse& parse, TokenRange name) {
  NameParts parts{.titles = {name.start, name.start}, .words = name};
  bool has_given_name = false;
  for (TokenId id = name.start; id + 1 < name.end; ++id) {
    if (!is_capitalised(parse.written(id + 1)) && !is_particle(parse.folded(id + 1))) continue;
    if (is_generation(parse.folded(id + 1)) || is_roman(parse.written(id + 1))) break;
    const std::optional<Sex> sex = title_sex(parse.folded(id));
    const PersonWord word = look_up_person_word(parse.folded(id));
    // "Martin Luther King Jr." has no title, and "Apple Spokesman Tom Reed" has.
    const bool is_role =
        word.is(PersonWord::kUsualNoun) && !word.is(PersonWord::kSurname) && !word.is_given_name();
    if ((sex && !has_given_name) || is_role) {
      parts.titles.end = parts.words.start = id + 1;
      if (sex && parts.sex == Sex::kUnknown) parts.sex = *sex;
      has_given_name = false;
    } else {
      has_given_name = has_given_name || word.is_given_name();
    }
  }

  TokenRange& words = parts.words;
  for (TokenId id = words.start + 1; id + 1 < words.end; ++id) {
    if (parse.folded(id) != "of") continue;
    parts.place = id + 1;
    words.end = id;
  }
  while (words.size() > 1) {
    const TokenId last = words.end - 1;
    const std::string_view written = parse.written(last);
    if (is_generation(parse.folded(last)) || is_roman(written)) {
      parts.numeral = last;
    } else if (written != "," && (words.size() < 3 || !is_in_capitals(written) ||
                                  is_in_capitals(parse.written(words.start)))) {
      break;
    }
    --words.end;
  }
  if (const std::optional<Kin> kin = kinship(parse.folded(name.start)); kin && name.size() == 1) {
    parts.sex = kin->sex;
  }
  return parts;
}

}  // namespace thence
