#include "discourse/identity.h"

#include <algorithm>

#include "base/words.h"
#include "text/wording.h"

namespace thence {
namespace {

// How many sentences back a pronoun may reach, from pronoun to pronoun.
constexpr SentenceId kPersonReach = 16;
constexpr SentenceId kThingReach = 3;

constexpr std::string_view kMen =
    "father|son|brother|husband|uncle|nephew|grandfather|grandson|stepfather|dad|grandpa|man|boy|"
    "king|prince|widower";
constexpr std::string_view kWomen =
    "mother|daughter|sister|wife|aunt|niece|grandmother|granddaughter|stepmother|mum|mom|grandma|"
    "woman|girl|queen|princess|widow";
constexpr std::string_view kPeople =
    "child|baby|cousin|friend|partner|heir|successor|predecessor|teacher|pupil|student|colleague|"
    "mentor|rival|founder|author|patient|victim|driver|defendant|plaintiff|claimant|applicant|"
    "appellant|suspect|twin";
constexpr std::string_view kBodies =
    "company|firm|business|club|society|charity|organisation|organization|group|band|institution";
constexpr std::string_view kTitles =
    "mr|mr.|ms|ms.|dr|dr.|miss|sir|dame|prof.|professor|president|senator|captain|general|judge|"
    "rev.";

enum class Gender : std::uint8_t { kNone, kMale, kFemale };

Gender gender_of_pronoun(std::string_view word) {
  if (is_one_of(word, {"he", "his", "him"})) return Gender::kMale;
  return is_one_of(word, {"she", "her"}) ? Gender::kFemale : Gender::kNone;
}

bool is_subject(const Word& word) {
  return is_one_of(word.relation, {Relation::kNsubj, Relation::kNsubjPass});
}

bool is_name_part(const Parse& parse, TokenId id) {
  return id < parse.size() && parse.words[id].time_tag == TimeTag::kOutside &&
         (parse.words[id].pos == Pos::kPropn ||
          (id > 0 && is_ascii_upper(parse.written(id).front()) &&
           is_one_of(parse.words[id].pos, {Pos::kNoun, Pos::kNum})));
}

TokenRange name_around(const Parse& parse, TokenId id) {
  TokenRange name{id, id + 1};
  const auto joins = [&](TokenId at) {
    return is_one_of(parse.folded(at), {"-", "de", "van", "von", "da", "del"});
  };
  while (is_name_part(parse, name.start - 1) ||
         (joins(name.start - 1) && is_name_part(parse, name.start - 2)))
    --name.start;
  while (is_name_part(parse, name.end) || (joins(name.end) && is_name_part(parse, name.end + 1)))
    ++name.end;
  // The adjective of "the Asian Development Bank" is what tells it from the others.
  const TokenId before = name.start - 1;
  if (name.size() > 1 && name.start > 1 && parse.words[before].pos == Pos::kAdj &&
      is_ascii_upper(parse.written(before).front()))
    name.start = before;
  return name;
}

Referent named(const Parse& parse, Place place) {
  const TokenRange name = name_around(parse, place.token);
  Referent referent{.mention = place, .named = true};
  for (TokenId id = name.start; id < name.end; ++id) {
    if (id + 1 == name.end || !is_any(parse.folded(id), kTitles))
      referent.words.push_back(parse.folded(id));
  }
  if (is_one_of(parse.folded(name.end), {"of", "for"}) && is_name_part(parse, name.end + 1)) {
    // Each town has its "Academy of Music in …".
    const bool placed = parse.folded(name.end + 2) == "in" && is_name_part(parse, name.end + 3);
    referent.qualifier = parse.folded(name.end + (placed ? 3 : 1));
  }
  return referent;
}

std::optional<Referent> described(const Parse& parse, Place place) {
  const TokenId at = place.token;
  const Word& word = parse.words[at];
  if (is_subject(word) && parse.child(at, Relation::kConj)) {
    const TokenId other = *parse.child(at, Relation::kConj);
    if (parse.child(other, Relation::kCc)) return std::nullopt;
  }
  if (word.penn == Penn::kNnps && parse.child(at, Relation::kNummod)) return std::nullopt;
  if (is_name_part(parse, at)) return named(parse, place);
  if (word.pos != Pos::kNoun || word.penn == Penn::kNns) return std::nullopt;
  const TokenId next = at + (parse.folded(at + 1) == "," ? 2 : 1);
  if (is_name_part(parse, next) && parse.dominates(at, next))
    return named(parse, {place.sentence, next});
  Referent referent{.mention = place};
  const auto article = parse.child(at, Relation::kDet);
  referent.is_new = parse.child(at, Relation::kNummod) ||
                    (article && is_one_of(parse.folded(*article), {"a", "an", "another"}));
  for (TokenId id = 0; id <= at; ++id) {
    if (id == at || (parse.words[id].head == at &&
                     is_one_of(parse.words[id].relation, {Relation::kCompound, Relation::kAmod}))) {
      referent.words.push_back(parse.folded(id));
    }
  }
  const auto owner = parse.child(at, Relation::kNmodPoss);
  const auto complement = parse.child(at, Relation::kNmod);
  if (owner || (complement && preposition_of(parse, *complement) == "of"))
    referent.qualifier = parse.folded(owner ? *owner : *complement);
  return referent;
}

// Whether the word could be the person that a pronoun of this gender means.
bool may_be_person(const Parse& parse, TokenId id, Gender gender) {
  const std::string_view text = parse.folded(id);
  if (parse.words[id].pos == Pos::kNoun)
    return is_any(text, gender == Gender::kMale ? kMen : kWomen) || is_any(text, kPeople);
  if (parse.words[id].pos != Pos::kPropn || !is_name_part(parse, id)) return false;
  const TokenRange name = name_around(parse, id);
  const std::string_view before = parse.folded(name.start - 1);
  if (is_one_of(before, {"the", "in", "at", "near", "a", "an"})) return false;
  if (is_subject(parse.words[id])) return true;
  // "Leeds, England", "moved to Leeds".
  const bool place = is_one_of(before, {",", "from", "to", "for"}) && name.size() == 1;
  return !place &&
         is_one_of(parse.words[id].relation, {Relation::kObj, Relation::kObl, Relation::kNmod,
                                              Relation::kAppos, Relation::kConj});
}

std::optional<TokenId> main_subject(const Parse& parse) {
  const auto clause = parse.words[parse.head_of({0, parse.size()})].clause;
  return clause ? parse.clauses[*clause].subject : std::nullopt;
}

// The nearest person who is a subject, unless another comes between them and the first pronoun.
std::optional<Referent> person_meant(const Passage& passage, Place place, Gender gender) {
  const Parse& own = passage.parse(place.sentence);
  const auto subject = main_subject(own);
  // "When she was nine, Ada fell ill."
  if (subject && *subject > place.token && !own.dominates(*subject, place.token) &&
      is_name_part(own, *subject) && may_be_person(own, *subject, gender)) {
    return described(own, {place.sentence, *subject});
  }
  bool rival = false;
  for (SentenceId id = place.sentence + 1;
       id-- > place.sentence - std::min(place.sentence, kPersonReach);) {
    const Parse& parse = passage.parse(id);
    for (TokenId token = id == place.sentence ? place.token : parse.size(); token-- > 0;) {
      const Word& word = parse.words[token];
      if (word.pos == Pos::kPron) {
        const Gender other = gender_of_pronoun(parse.folded(token));
        if (other == gender) rival = false;
        if (other != gender && other != Gender::kNone && is_subject(word)) return std::nullopt;
      } else if (may_be_person(parse, token, gender)) {
        // "Choi took over when Park died. He …": the subject of a lesser clause is only a rival.
        const bool lesser = id != place.sentence && word.clause &&
                            parse.clauses[*word.clause].type != ClauseType::kMain;
        if (is_subject(word) && !lesser)
          return rival ? std::nullopt : described(parse, {id, token});
        const bool same_as_subject =
            is_subject(parse.words[word.head]) && word.head < token &&
            (word.relation == Relation::kAppos || word.relation == Relation::kFlat);
        rival = rival || (!same_as_subject && word.relation != Relation::kRoot);
      }
    }
  }
  // A text may tell of "her" from its first line, and never give a name.
  if (rival || place.sentence > kPersonReach) return std::nullopt;
  return Referent{
      .mention = place, .words = {gender == Gender::kMale ? "he" : "she"}, .named = true};
}

// "It" and "the firm" go on with what the last sentence was about.
std::optional<Referent> thing_meant(const Passage& passage, Place place) {
  std::optional<Referent> body;
  for (SentenceId id = place.sentence + 1;
       id-- > place.sentence - std::min(place.sentence, kThingReach);) {
    const Parse& parse = passage.parse(id);
    const auto subject = main_subject(parse);
    if (!subject) break;
    if (Place{id, *subject} == place || parse.folded(*subject) == "it") continue;
    auto thing = described(parse, {id, *subject});
    if (id != place.sentence || !is_any(parse.folded(*subject), kBodies))
      return thing && (thing->named || !body) ? thing : body;
    body = thing;
  }
  return body;
}

}  // namespace

std::optional<Referent> referent_of(const Passage& passage, Place place) {
  const Parse& parse = passage.parse(place.sentence);
  const std::string_view word = parse.folded(place.token);
  const bool quoted = passage.sentences()[place.sentence].is_quoted(place.token);
  if (is_one_of(word, {"i", "my"}))
    return quoted ? std::nullopt : std::optional(Referent{place, {"i"}, {}, true});
  if (const Gender gender = gender_of_pronoun(word); gender != Gender::kNone)
    return person_meant(passage, place, gender);
  if (word == "it" || word == "its") return thing_meant(passage, place);
  if (parse.folded(place.token - 1) == "the" && is_any(word, kBodies)) {
    if (auto earlier = thing_meant(passage, place); earlier && earlier->named) return earlier;
  }
  return described(parse, place);
}

std::optional<Referent> referent_of_subject(const Passage& passage, SentenceId sentence,
                                            ClauseId clause) {
  const auto subject = subject_of(passage.parse(sentence), clause);
  return subject ? referent_of(passage, {sentence, *subject}) : std::nullopt;
}

bool is_same(const Referent& a, const Referent& b) {
  if (a.mention == b.mention) return true;
  if ((a.mention > b.mention ? a : b).is_new) return false;
  const Referent& shorter = a.words.size() < b.words.size() ? a : b;
  const Referent& longer = &shorter == &a ? b : a;
  const bool one_unqualified = (a.named || b.named) && shorter.qualifier.empty();
  if (a.qualifier != b.qualifier && !one_unqualified) return false;
  if (!a.named && !b.named)
    return a.words == b.words || (shorter.words.size() == 1 && shorter.mention > longer.mention &&
                                  a.words.back() == b.words.back());
  // "The museum" may be the Harbour Museum, but a later "Harbour Museum" need not be "the museum".
  if (!shorter.named && (shorter.mention < longer.mention || !shorter.qualifier.empty()))
    return false;
  if (!longer.named) return false;
  if (shorter.words.size() == 1 && shorter.named && shorter.words.front() == longer.words.front())
    return true;
  // "Hans Albert Einstein" is not "Albert Einstein".
  if (shorter.named && shorter.words.size() > 1 && shorter.words.front() != longer.words.front())
    return false;
  return shorter.words.back() == longer.words.back() &&
         std::ranges::all_of(shorter.words, [&](std::string_view word) {
           return std::ranges::find(longer.words, word) != longer.words.end();
         });
}

bool has_namesake(const Passage& passage, const Referent& mention, const Referent& known) {
  if (!mention.named || mention.mention == known.mention ||
      mention.words.size() >= std::max<std::size_t>(known.words.size(), 2))
    return false;
  const SentenceId last = mention.mention.sentence;
  for (SentenceId id = last - std::min(last, kThingReach); id <= last; ++id) {
    const Parse& parse = passage.parse(id);
    for (TokenId token = 0; token < parse.size(); ++token) {
      if (parse.folded(token) == mention.words.back() && Place{id, token} != mention.mention &&
          !is_same(named(parse, {id, token}), known)) {
        return true;
      }
    }
  }
  return false;
}

}  // namespace thence
