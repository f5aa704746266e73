#include "entities/events/event_mention.h"

#include <algorithm>
#include <functional>

#include "base/hash.h"
#include "base/words.h"
#include "facts/numerals.h"
#include "facts/occurrences.h"
#include "facts/verb_class.h"
#include "models/models.h"
#include "syntax/nouns.h"
#include "syntax/verbs.h"
#include "text/token_patterns.h"

namespace thence {
namespace {

using Dating = EventMention::Dating;
using Form = EventMention::Form;
using Role = EventWord::Role;

// The rest of a long list says little more about its event.
constexpr std::size_t kMostWords = 16;

std::uint8_t rarity_of(std::string_view folded) {
  static const std::span<const std::int8_t> rarities = event_weights().int8s("rarity");
  return static_cast<std::uint8_t>(rarities[hash_text(folded) % rarities.size()]);
}

void sort_words(std::vector<EventWord>& words) {
  std::ranges::sort(words, {}, [](const EventWord& word) {
    return std::tuple(word.lemma, word.role, !word.is_name, word.is_number, word.rarity);
  });
  words.erase(std::ranges::unique(words, {}, &EventWord::lemma).begin(), words.end());
  words.shrink_to_fit();
}

class Reader {
 public:
  Reader(const Passage& passage, SentenceId id, const SentenceFacts& facts)
      : passage_(passage),
        parse_(passage.parse(id)),
        facts_(facts),
        first_time_(passage.first_time(id)),
        times_(passage.times().subspan(first_time_, passage.first_time(id + 1) - first_time_)) {
    words_.reserve(parse_.size());
    for (TokenId token = 0; token < parse_.size(); ++token) words_.push_back(word_at(token));
    heads_own_event_.resize(parse_.size());
    for (const Clause& clause : parse_.clauses) {
      const TokenId predicate = clause.predicate;
      heads_own_event_[predicate] = heads_clause(predicate) && !is_infinitive(predicate);
    }
    for (const Time& time : times_) {
      const TokenRange tokens = time.expression->tokens;
      for (TokenId token = tokens.start; token < tokens.end; ++token) words_[token].reset();
    }
  }

  SentenceEvents read() const {
    SentenceEvents events;
    for (OccurrenceId id = 0; id < facts_.occurrences.size(); ++id) {
      if (auto mention = mention_of(id)) events.mentions.push_back(std::move(*mention));
    }
    if (events.mentions.empty()) return events;
    events.mentions.shrink_to_fit();
    events.words.reserve(words_.size());
    for (const std::optional<EventWord>& word : words_) {
      if (word) events.words.push_back(*word);
    }
    sort_words(events.words);
    return events;
  }

 private:
  bool is_capitalised(TokenId token) const {
    return parse_.words[token].pos == Pos::kPropn ||
           (token > 0 && is_ascii_upper(parse_.written(token).front()));
  }

  std::optional<EventWord> word_at(TokenId token) const {
    const Pos pos = parse_.words[token].pos;
    if (!is_one_of(pos, {Pos::kNoun, Pos::kPropn, Pos::kVerb, Pos::kAdj, Pos::kNum}))
      return std::nullopt;
    const std::string_view folded = parse_.folded(token);
    EventWord word{.is_name = is_capitalised(token) && pos != Pos::kNum,
                   .is_number = pos == Pos::kNum,
                   .rarity = rarity_of(folded)};
    if (pos == Pos::kVerb) {
      word.lemma = look_up_verb(folded).lemma;
    } else {
      const Noun noun = look_up_noun(folded);
      word.lemma = noun.verb != 0 ? noun.verb : noun.lemma;
    }
    return word;
  }

  bool heads_clause(TokenId token) const {
    const auto clause = parse_.words[token].clause;
    return clause && parse_.clauses[*clause].predicate == token;
  }

  // An infinitive's words count as its governor's: "hired him to carve a bust" is one event, and
  // "to carve" says which hiring.
  bool is_infinitive(TokenId predicate) const {
    const auto marker = parse_.clauses[*parse_.words[predicate].clause].marker;
    return parse_.words[predicate].relation == Relation::kXcomp ||
           (marker && parse_.folded(*marker) == "to");
  }

  // The dependent of `head` whose subtree holds the token. None if it is a conjunct, or if another
  // clause lies between the two.
  std::optional<TokenId> branch_to(TokenId head, TokenId token) const {
    for (TokenId at = token; parse_.words[at].head != at; at = parse_.words[at].head) {
      const Word& word = parse_.words[at];
      if (heads_own_event_[at]) break;
      if (word.head != head) continue;
      if (is_one_of(word.relation, {Relation::kConj, Relation::kParataxis})) break;
      return at;
    }
    return std::nullopt;
  }

  std::optional<Role> role_of(const Occurrence& occurrence, TokenId token) const {
    if (token == occurrence.word) return Role::kHead;
    const auto within = [&](std::optional<TokenId> head) {
      if (!head || token == *head) return head.has_value();
      const auto branch = branch_to(*head, token);
      // A participant may be the predicate of another clause. That clause's words are left out.
      return branch &&
             !is_one_of(parse_.words[*branch].relation,
                        {Relation::kNsubj, Relation::kObl, Relation::kAdvmod}) &&
             !parse_.dominates(*branch, occurrence.head);
    };
    if (within(occurrence.subject)) return Role::kSubject;
    if (within(occurrence.object) || token == occurrence.head) return Role::kObject;
    return branch_to(occurrence.head, token) ? std::optional(Role::kModifier) : std::nullopt;
  }

  void read_words(const Occurrence& occurrence, EventMention& mention) const {
    mention.words.reserve(kMostWords);
    for (TokenId token = 0; token < parse_.size(); ++token) {
      const bool is_mark = is_one_of(parse_.words[token].pos, {Pos::kAdv, Pos::kDet});
      const auto role = words_[token] || is_mark ? role_of(occurrence, token) : std::nullopt;
      if (!role) continue;
      const std::string_view folded = parse_.folded(token);
      const TokenId head = parse_.words[token].head;
      const bool is_near = head == occurrence.head || head == occurrence.subject ||
                           head == occurrence.object || parse_.folded(head) == "time";
      if (is_near && is_one_of(folded, {"again", "another", "further", "other", "anew"}))
        mention.is_repeat = true;
      if (is_mark && head == occurrence.head && occurrence.clause && mention.adverb == 0)
        mention.adverb = hash_text(folded);
      if (const std::uint32_t ordinal = is_near ? ordinal_at(token) : 0) mention.ordinal = ordinal;
      if (!words_[token] || (mention.words.size() >= kMostWords && *role == Role::kModifier))
        continue;
      mention.words.push_back(*words_[token]);
      mention.words.back().role = *role;
    }
    sort_words(mention.words);
  }

  std::uint32_t ordinal_at(TokenId token) const {
    if (is_one_of(parse_.words[token].pos, {Pos::kNoun, Pos::kVerb, Pos::kDet})) return 0;
    if (const auto numeral = numeral_at(parse_, token))
      return numeral->ordinal ? static_cast<std::uint32_t>(numeral->value) : 0;
    const std::string_view word = parse_.folded(token);
    return is_one_of(word, {"last", "final", "next", "previous", "latest", "subsequent"})
               ? hash_text(word) | kUncounted
               : 0;
  }

  Participant participant(std::optional<TokenId> token) const {
    if (!token) return {};
    using Kind = Participant::Form;
    Participant result{.form = Kind::kIndefinite,
                       .lemma = words_[*token] ? words_[*token]->lemma : 0};
    const auto article = parse_.child(*token, Relation::kDet);
    if (parse_.words[*token].pos == Pos::kPron) {
      result.form = Kind::kPronoun;
    } else if (parse_.words[*token].pos == Pos::kPropn) {
      result.form = Kind::kName;
    } else if (article ? parse_.folded(*article).starts_with("th")
                       : parse_.child(*token, Relation::kNmodPoss).has_value()) {
      result.form = Kind::kDefinite;
    }
    if (const Mention* mention = facts_.mention_at(*token))
      result.mention = static_cast<std::uint16_t>(mention - facts_.mentions.data());
    return result;
  }

  // The capitalised words around a noun, with the small words between them: "Battle of the Nile".
  TokenRange name_around(TokenId head) const {
    const auto is_part = [&](TokenId token) {
      return token < parse_.size() && words_[token] && is_capitalised(token);
    };
    const auto is_joint = [&](TokenId token) {
      return is_one_of(parse_.folded(token), {"of", "the", "'s", "-"});
    };
    TokenRange name{head, head + 1};
    for (TokenId at = head - 1; is_part(at) || is_joint(at); --at) {
      if (!parse_.dominates(head, at)) break;
      if (is_part(at)) name.start = at;
    }
    for (TokenId at = head + 1; is_part(at) || is_joint(at); ++at) {
      if (is_part(at)) name.end = at + 1;
    }
    return name;
  }

  Form form_of_noun(const Occurrence& occurrence) const {
    if (is_capitalised(occurrence.head)) return Form::kName;
    if (occurrence.subject) return Form::kPossessed;
    const auto article = parse_.child(occurrence.head, Relation::kDet);
    const std::string_view word = article ? parse_.folded(*article) : "";
    if (is_one_of(word, {"this", "that"})) return Form::kDemonstrative;
    // "Tuesday's fire".
    const bool is_owned = parse_.child(occurrence.head, Relation::kNmodPoss).has_value();
    return word == "the" || is_owned ? Form::kDefinite : Form::kIndefinite;
  }

  Form form_of_clause(const Clause& clause) const {
    if (clause.marker && is_temporal_marker(parse_.folded(*clause.marker)))
      return Form::kPresupposed;
    const Relation relation = parse_.words[clause.predicate].relation;
    return is_one_of(relation, {Relation::kAcl, Relation::kAclRelcl}) ? Form::kRelative
                                                                      : Form::kNarrated;
  }

  // Whether only a noun's own modifiers lie between a time and it: "the 1985–86 oil glut".
  bool stands_before(TokenRange time, TokenId noun) const {
    if (time.end > noun || (time.start > 0 && parse_.words[time.start - 1].pos == Pos::kAdp))
      return false;
    for (TokenId token = time.end; token < noun; ++token) {
      if (!is_one_of(parse_.words[token].pos,
                     {Pos::kNoun, Pos::kPropn, Pos::kAdj, Pos::kNum, Pos::kSym, Pos::kPart}) &&
          parse_.folded(token) != "-")
        return false;
    }
    return true;
  }

  Dating dating_of(const Occurrence& occurrence, std::uint32_t time) const {
    const TimeRole& role = passage_.role(first_time_ + time);
    const TokenRange tokens = times_[time].expression->tokens;
    // Also the predicate of "it is a 1958 film".
    const bool is_nominal = !occurrence.clause || occurrence.word < occurrence.head;
    const bool modifies =
        tokens.end <= occurrence.head && role.governor == occurrence.head && !occurrence.clause;
    if (modifies || (is_nominal && stands_before(tokens, occurrence.head))) return Dating::kLabel;
    if (is_one_of(role.preposition, {"from", "since"}) ||
        facts_.date_of(Point::end(id_of(occurrence))))
      return facts_.date_of(Point::end(id_of(occurrence))) == time ? Dating::kAdverbial
                                                                   : Dating::kSpan;
    if (occurrence.clause) return Dating::kAdverbial;
    if (parse_.folded(tokens.start - 1) == "(")
      return name_around(occurrence.head).end + 1 == tokens.start ? Dating::kBracket
                                                                  : Dating::kLabel;
    if (is_one_of(parse_.words[occurrence.head].relation,
                  {Relation::kNsubj, Relation::kNsubjPass}) &&
        !parse_.dominates(occurrence.head, role.head))
      return Dating::kEquation;
    return role.preposition == "of" ? Dating::kLabel : Dating::kAdverbial;
  }

  OccurrenceId id_of(const Occurrence& occurrence) const {
    return static_cast<OccurrenceId>(&occurrence - facts_.occurrences.data());
  }

  // The clause that introduces this noun's event, and starts with it: "caught fire", "a storm sank
  // the ship", "was hurt in a crash". But "planned a raid" and "ended a war" do not date the raid
  // or the start of the war.
  std::optional<OccurrenceId> introducing_clause(const Occurrence& noun) const {
    const Word& word = parse_.words[noun.head];
    const auto id = facts_.occurrence_at(word.head);
    if (!id || !facts_.occurrences[*id].clause) return std::nullopt;
    const Occurrence& clause = facts_.occurrences[*id];
    const bool is_argument =
        is_one_of(word.relation, {Relation::kObj, Relation::kNsubj, Relation::kNsubjPass}) ||
        (word.relation == Relation::kObl && preposition_of(parse_, noun.head) == "in");
    const bool happens = parse_.words[clause.word].event == EventClass::kOccurrence &&
                         !is_in(VerbClass::kEnding, clause) &&
                         !look_up_verb(parse_.folded(clause.word)).reporting;
    // The parse may take the noun of "after the flood, the school reopened" for a subject.
    const bool is_apart = is_temporal_marker(parse_.folded(parse_.subtree(noun.head).start - 1));
    return is_argument && happens && !is_apart ? id : std::nullopt;
  }

  void set_host(OccurrenceId host, EventMention& mention) const {
    mention.host = host;
    if (const auto time = facts_.date_of(Point::start(host))) {
      mention.time = static_cast<std::uint16_t>(*time);
      mention.dating = Dating::kInherited;
    }
  }

  // `made on 1 March 2025 (the "Effective Date")` and `"Closing Date" means 30 June 2025`.
  void read_definition(TokenRange name, EventMention& mention) const {
    if (parse_.folded(name.start - 1) != "\"" || parse_.folded(name.end) != "\"") return;
    mention.is_definition = reads_from(parse_, name.end + 1, "shall? means|mean|is|be");
    for (std::uint32_t time = 0; time < times_.size(); ++time) {
      const TokenId end = times_[time].expression->tokens.end;
      if (end >= name.start || !reads_as(parse_, {end, name.start}, ",? ( the? \"")) continue;
      mention.is_definition = true;
      for (OccurrenceId id = 0; id < facts_.occurrences.size() && !mention.time; ++id) {
        if (facts_.date_of(Point::start(id)) == time) set_host(id, mention);
      }
    }
  }

  // The time that dates the occurrence, also through a verb that only says when its subject
  // happens: "the vote took place on 3 May".
  std::optional<std::uint32_t> start_date(OccurrenceId id) const {
    if (const auto time = facts_.date_of(Point::start(id))) return time;
    for (const Fact& fact : facts_.facts) {
      if (fact.kind == Fact::Kind::kDate && fact.from.kind == Point::Kind::kStart &&
          fact.to == Point::start(id) && fact.gap == kSameMoment)
        return facts_.date_of(fact.from);
    }
    return std::nullopt;
  }

  bool is_measured(OccurrenceId id) const {
    const auto is_at = [&](Point point) {
      return point.kind <= Point::Kind::kEnd && point.index == id;
    };
    return std::ranges::any_of(facts_.facts, [&](const Fact& fact) {
      return is_one_of(fact.kind, {Fact::Kind::kOrder, Fact::Kind::kLength, Fact::Kind::kStep,
                                   Fact::Kind::kAge}) &&
             (is_at(fact.from) || is_at(fact.to));
    });
  }

  // Whether later text could refer back to the occurrence. Most nouns for acts name a kind of thing
  // and not an occasion: "the use", "the practice".
  bool could_be_antecedent(const Occurrence& occurrence) const {
    const Word& word = parse_.words[occurrence.word];
    if (occurrence.clause)
      return is_one_of(word.event, {EventClass::kOccurrence, EventClass::kAspectual});
    // One capitalised word is more often a firm or a product than an event: "Go", "the Times".
    if (is_capitalised(occurrence.head))
      return name_around(occurrence.head).size() > 1 &&
             is_one_of(look_up_noun(parse_.folded(occurrence.head)).field,
                       {NounField::kAct, NounField::kEvent, NounField::kTime});
    const NounField field = look_up_noun(parse_.folded(occurrence.word)).field;
    return word.penn != Penn::kNns && field != NounField::kTime &&
           (word.event != EventClass::kNone || field == NounField::kEvent);
  }

  void read_noun(const Occurrence& occurrence, EventMention& mention) const {
    const Word& word = parse_.words[occurrence.head];
    mention.form = form_of_noun(occurrence);
    const Noun noun = look_up_noun(parse_.folded(occurrence.word));
    mention.noun = noun.lemma;
    mention.field = static_cast<std::uint8_t>(noun.field);
    mention.is_plural = is_one_of(word.penn, {Penn::kNns, Penn::kNnps});
    mention.preposition = hash_text(preposition_of(parse_, occurrence.head));
    if (mention.form == Form::kName) {
      const TokenRange name = name_around(occurrence.head);
      mention.name = hash_text("name");
      for (TokenId token = name.start; token < name.end; ++token)
        mention.name = hash_text(parse_.folded(token), mention.name);
      read_definition(name, mention);
      // "Shall pay on the Closing Date".
      const auto host = facts_.occurrence_at(word.head);
      if (host && !mention.time && word.relation == Relation::kObl &&
          parse_.folded(occurrence.head) == "date" &&
          preposition_of(parse_, occurrence.head) == "on")
        set_host(*host, mention);
    } else if (mention.form == Form::kIndefinite && !mention.time) {
      const auto host = introducing_clause(occurrence);
      if (host && facts_.date_of(Point::start(*host))) set_host(*host, mention);
    }
  }

  std::optional<EventMention> mention_of(OccurrenceId id) const {
    const Occurrence& occurrence = facts_.occurrences[id];
    if (occurrence.modality >= Modality::kSupposed) return std::nullopt;
    const Mention* named = occurrence.clause ? nullptr : facts_.mention_at(occurrence.head);
    if (named && named->person > 0.5F) return std::nullopt;
    // In "the date falls on a Sunday" the event is the subject.
    if (occurrence.clause && occurrence.subject && is_in(VerbClass::kHappening, occurrence) &&
        look_up_noun(parse_.folded(*occurrence.subject)).field == NounField::kTime)
      return std::nullopt;
    const auto time = start_date(id);
    const bool measured = is_measured(id);
    if (!time && !measured && !could_be_antecedent(occurrence)) return std::nullopt;

    const Word& head = parse_.words[occurrence.head];
    EventMention mention{.id = id,
                         .lemma = occurrence.lemma,
                         .modality = occurrence.modality,
                         .relation = head.relation,
                         .is_inaugural = is_in(VerbClass::kInauguration, occurrence),
                         .is_measured = measured,
                         .subject = participant(occurrence.subject),
                         .object = participant(occurrence.object)};
    if (time) {
      mention.time = static_cast<std::uint16_t>(*time);
      mention.dating = dating_of(occurrence, *time);
    }
    if (head.clause) {
      mention.tense = parse_.governing_tense(*head.clause);
      mention.aspect = parse_.clauses[*head.clause].aspect;
    }
    if (occurrence.clause) {
      const Clause& clause = parse_.clauses[*occurrence.clause];
      mention.form = form_of_clause(clause);
      mention.field = static_cast<std::uint8_t>(look_up_verb(parse_.folded(occurrence.word)).field);
      mention.is_passive = clause.passive;
      mention.preposition = hash_text(clause.marker ? parse_.folded(*clause.marker) : "");
    } else {
      read_noun(occurrence, mention);
    }
    read_words(occurrence, mention);
    return mention;
  }

  const Passage& passage_;
  const Parse& parse_;
  const SentenceFacts& facts_;
  TimeId first_time_;
  std::span<const Time> times_;
  std::vector<std::optional<EventWord>> words_;  // By token. None for a function word or a time.
  std::vector<bool> heads_own_event_;            // By token.
};

}  // namespace

const EventWord* find_word(std::span<const EventWord> words, std::uint32_t lemma) {
  // The lists are short, and a binary search's branches are unpredictable.
  const auto found = std::ranges::find(words, lemma, &EventWord::lemma);
  return found != words.end() ? &*found : nullptr;
}

bool have_related_heads(const EventMention& a, const EventMention& b) {
  return a.lemma == b.lemma || find_word(a.words, b.lemma) || find_word(b.words, a.lemma);
}

std::size_t hash_sentence(const PlacedSentence& sentence) {
  const std::size_t opening =
      sentence.offset == 0 ? 1 + static_cast<std::size_t>(sentence.block->kind) : 0;
  return std::hash<std::string>{}(sentence.parse->text) + opening;
}

SentenceEvents read_events(const Passage& passage, SentenceId id, const SentenceFacts& facts) {
  return Reader(passage, id, facts).read();
}

}  // namespace thence
