#include "checks/milestone.h"

#include <algorithm>
#include <array>

#include "base/words.h"
#include "checks/dating.h"
#include "checks/draft.h"
#include "checks/gap.h"
#include "checks/voice.h"
#include "text/wording.h"

namespace thence::checks {
namespace {

using Kind = Milestone::Kind;

struct Wording {
  std::string_view verbs;
  std::string_view nouns;  // The first is its name.
};

// In the order of Milestone::Kind.
constexpr auto kWordings = std::to_array<Wording>({
    {"born", "birth"},
    {"died|dies|killed|murdered|assassinated|executed|passed", "death|assassination|murder"},
    {"founded|established", "founding|foundation|establishment"},
    {"opened|opens", "opening"},
    {"closed|closes", "closure|closing"},
    {"completed|built", "completion"},
    {"launched", "launch"},
    {"married", "marriage|wedding"},
    {"retired", "retirement"},
    {"resigned", "resignation"},
    {"arrived", "arrival"},
    {"graduated", "graduation"},
    {"demolished", "demolition"},
});

std::optional<Kind> kind_named(std::string_view word, std::string_view Wording::* form) {
  const auto* found = std::ranges::find_if(
      kWordings, [&](const Wording& each) { return is_any(word, each.*form); });
  return found == kWordings.end() ? std::nullopt
                                  : std::optional(static_cast<Kind>(found - kWordings.begin()));
}

struct Mention {
  Kind kind = Kind::kBirth;
  TokenId who = 0;
  bool presupposed = false;
};

std::optional<Mention> mention_by_verb(const Parse& parse, ClauseId id) {
  const Clause& clause = parse.clauses[id];
  const std::string_view verb = parse.folded(clause.verb);
  const auto kind = kind_named(verb, &Wording::verbs);
  if (!kind || !is_factual(parse, id) ||
      (verb == "passed" && parse.folded(clause.verb + 1) != "away"))
    return std::nullopt;
  const auto object = parse.child(clause.predicate, Relation::kObj);
  const bool transitive =
      object && parse.words[*object].time_tag == TimeTag::kOutside && !clause.passive;
  if (!transitive && !clause.passive &&
      is_any(verb, "killed|murdered|assassinated|executed|founded|established"))
    return std::nullopt;
  if (transitive && (kind == Kind::kMarriage || kind == Kind::kResignation || kind == Kind::kDeath))
    return std::nullopt;
  const auto who = transitive ? object : subject_of(parse, id);
  if (!who) return std::nullopt;
  return Mention{
      *kind, *who,
      clause.marker && is_any(parse.folded(*clause.marker), "when|after|before|since|until")};
}

// "Her death", "the opening of the bridge".
std::optional<Mention> mention_by_noun(const Parse& parse, TokenId noun) {
  const auto kind = kind_named(parse.folded(noun), &Wording::nouns);
  if (!kind) return std::nullopt;
  if (is_any(parse.folded(noun - 1), "his|her|its|my")) return Mention{*kind, noun - 1, true};
  if (parse.folded(noun - 1) == "'s" && noun >= 2) return Mention{*kind, noun - 2, true};
  const auto of = parse.child(noun, Relation::kNmod);
  if (parse.folded(noun - 1) == "the" && parse.folded(noun + 1) == "of" && of)
    return Mention{*kind, *of, true};
  return std::nullopt;
}

// The last word of a name that a bracket follows, at or shortly before this token.
std::optional<TokenId> name_before_bracket(const Parse& parse, TokenId inside) {
  constexpr TokenId kLongestAside = 16;
  for (TokenId id = inside;
       id-- > tokens_before(inside, kLongestAside).start && parse.folded(id) != ")";) {
    if (parse.folded(id) != "(") continue;
    return id > 0 && parse.words[id - 1].pos == Pos::kPropn ? std::optional(id - 1) : std::nullopt;
  }
  return std::nullopt;
}

// "Ada Lovelace (1815–1852)", but not the years of a reign, a war or a term of office.
std::optional<TokenId> whose_life(const Draft& draft, TimeId birth) {
  const Parse& parse = draft.parse_of(birth);
  const auto name = is_any(draft.word_before(birth), "(|;|,")
                        ? name_before_bracket(parse, draft.tokens(birth).start)
                        : std::nullopt;
  const auto gap = name ? gap_between(draft, birth, birth + 1) : std::nullopt;
  if (!gap || gap->cycle > 0 || gap->count(Grain::kYear) > 115) return std::nullopt;
  if (gap->from.grain == Grain::kDay && gap->seconds > 0) return name;
  const bool office =
      find_any(
          parse, tokens_before(*name + 1, 4),
          "king|queen|emperor|pope|sultan|president|bishop|duke|i|ii|iii|iv|v|vi|vii|viii|the") ||
      find_any(parse, {*name, draft.tokens(birth).start}, "reign*|r.|fl.|ruled|active");
  return office || gap->count(Grain::kYear) < 18 ? std::nullopt : name;
}

std::optional<Mention> mention_dated(const Draft& draft, TimeId id) {
  const Parse& parse = draft.parse_of(id);
  const TokenId start = draft.tokens(id).start;
  if (draft.role(id).starts_range || draft.time(id).range_start) {
    const auto name = whose_life(draft, draft.time(id).range_start.value_or(id));
    return name ? std::optional(
                      Mention{draft.role(id).starts_range ? Kind::kBirth : Kind::kDeath, *name})
                : std::nullopt;
  }
  const bool led = is_one_of(parse.folded(start - 1), {"in", "on"});
  const std::string_view cue = parse.folded(start - 1 - led);
  if (draft.role(id).in_brackets && is_one_of(cue, {"born", "b.", "died", "d."})) {
    const auto name = name_before_bracket(parse, start);
    return name ? std::optional(Mention{cue.front() == 'b' ? Kind::kBirth : Kind::kDeath, *name})
                : std::nullopt;
  }
  if (led && start >= 2) {
    if (const auto mention = mention_by_noun(parse, start - 2)) return mention;
    const auto governor = draft.role(id).governor;
    if (const auto mention =
            governor && *governor < start ? mention_by_noun(parse, *governor) : std::nullopt)
      return mention;
  }
  auto clause = clause_dated(draft, id);
  if (!clause && is_one_of(cue, {"born", "died"})) clause = parse.words[start - 1 - led].clause;
  return clause ? mention_by_verb(parse, *clause) : std::nullopt;
}

}  // namespace

std::string_view name(Kind kind) {
  const std::string_view nouns = kWordings[static_cast<std::size_t>(kind)].nouns;
  return nouns.substr(0, nouns.find('|'));
}

std::vector<Milestone> read_milestones(const Draft& draft, SentenceRange sentences) {
  std::vector<Milestone> milestones;
  const Passage& passage = draft.passage();
  for (TimeId id = passage.first_time(sentences.start); id < passage.first_time(sentences.end);
       ++id) {
    const Time& time = draft.time(id);
    if (!time.calendar || time.calendar->grain > Grain::kYear ||
        time.expression->link == TimeExpression::Link::kList)
      continue;
    const auto mention = mention_dated(draft, id);
    if (!mention || !firm_date(draft, id) || is_any(draft.word_after(id), "or|/|?")) continue;
    auto who = referent_of(passage, {time.sentence, mention->who});
    if (who) milestones.push_back({mention->kind, *std::move(who), id, mention->presupposed});
  }
  return milestones;
}

std::optional<Milestone> milestone_named(const Draft& draft, Place place) {
  constexpr TokenId kLongestMention = 5;
  const Parse& parse = draft.parse(place.sentence);
  for (TokenId id = place.token;
       id < std::min(place.token + kLongestMention, parse.size()) && parse.folded(id) != ",";
       ++id) {
    const auto clause = parse.words[id].clause;
    const bool is_verb = clause && parse.clauses[*clause].verb == id;
    const auto mention = is_verb ? mention_by_verb(parse, *clause) : mention_by_noun(parse, id);
    if (!mention && !is_verb) continue;
    auto who =
        mention ? referent_of(draft.passage(), {place.sentence, mention->who}) : std::nullopt;
    return who ? std::optional(Milestone{mention->kind, *std::move(who)}) : std::nullopt;
  }
  return std::nullopt;
}

}  // namespace thence::checks
