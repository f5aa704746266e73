#include "checks/milestones.h"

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

// How many milestones of one name are searched, to either side.
constexpr std::ptrdiff_t kSearchReach = 24;
// "The bridge" and "her father" keep their meaning for only so many sentences.
constexpr SentenceId kDescriptionReach = 8;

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

Milestones::Milestones(const Draft& draft) : draft_(draft) {
  for (const TimeId id : draft.times()) {
    const Time& time = draft.time(id);
    if (!time.calendar || time.calendar->grain > Grain::kYear ||
        time.expression->link == TimeExpression::Link::kList)
      continue;
    const auto mention = mention_dated(draft, id);
    if (!mention || !firm_date(draft, id) || is_any(draft.word_after(id), "or|/|?")) continue;
    auto who = referent_of(draft.passage(), {time.sentence, mention->who});
    if (!who) continue;
    const auto index = static_cast<std::uint32_t>(all_.size());
    by_word_[who->words.back()].push_back(index);
    if (who->words.front() != who->words.back()) by_word_[who->words.front()].push_back(index);
    all_.push_back({mention->kind, *std::move(who), id, mention->presupposed});
  }
  for (SentenceId id = 0; id < draft.size() && !all_.empty(); ++id) {
    const Parse& parse = draft.parse(id);
    if (parse.clauses.empty()) continue;
    for (TokenId token = 0; token < parse.size(); ++token) {
      if (parse.words[token].pos == Pos::kPropn && by_word_.contains(parse.folded(token)))
        introductions_.try_emplace(parse.folded(token), Place{id, token});
    }
  }
}

// In a life of Einstein, a bare "Einstein" is not the son whose birth was told last.
bool Milestones::is_introduced_as(const Referent& mention, const Referent& known) const {
  if (!mention.named || mention.words.size() > 1 || mention.mention == known.mention) return true;
  const auto first = introductions_.find(mention.words.front());
  const auto introduced =
      first == introductions_.end() ? std::nullopt : referent_of(draft_.passage(), first->second);
  return !introduced || introduced->mention == known.mention ||
         (is_same(*introduced, known) &&
          (introduced->words.size() > 1 || known.words.size() == 1 ||
           known.mention.sentence < introduced->mention.sentence + kDescriptionReach));
}

const Milestone* Milestones::search(Kind kind, const Referent& who, TimeId from, bool ahead) const {
  const auto entry = by_word_.find(who.words.back());
  if (entry == by_word_.end()) return nullptr;
  const std::vector<std::uint32_t>& indices = entry->second;
  const auto middle =
      std::ranges::lower_bound(indices, from, {}, [&](std::uint32_t n) { return all_[n].time; });
  const std::ptrdiff_t count =
      std::min(kSearchReach, ahead ? indices.end() - middle : middle - indices.begin());
  for (std::ptrdiff_t step = 0; step < count; ++step) {
    const Milestone& milestone = all_[ahead ? middle[step] : middle[-1 - step]];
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
  constexpr TokenId kLongestMention = 5;
  if (all_.empty()) return std::nullopt;
  const Parse& parse = draft_.parse(place.sentence);
  for (TokenId id = place.token;
       id < std::min(place.token + kLongestMention, parse.size()) && parse.folded(id) != ",";
       ++id) {
    const auto clause = parse.words[id].clause;
    const bool is_verb = clause && parse.clauses[*clause].verb == id;
    const auto mention = is_verb ? mention_by_verb(parse, *clause) : mention_by_noun(parse, id);
    if (!mention && !is_verb) continue;
    const auto who =
        mention ? referent_of(draft_.passage(), {place.sentence, mention->who}) : std::nullopt;
    const Milestone* milestone = who ? find(mention->kind, *who, place) : nullptr;
    return milestone ? std::optional(milestone->time) : std::nullopt;
  }
  return std::nullopt;
}

}  // namespace thence::checks
