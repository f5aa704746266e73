#include "entities/grammatical_links.h"

#include "base/words.h"
#include "text/token_patterns.h"

namespace thence {
namespace {

using Form = Mention::Form;

class GrammaticalLinker {
 public:
  GrammaticalLinker(const Parse& parse, std::span<const Mention> mentions,
                    std::span<MentionTraits> traits)
      : parse_(parse), mentions_(mentions), traits_(traits) {}

  void find(MentionIndex index) {
    if (traits_[index].form == Form::kPronoun) return;
    if (traits_[index].is_name() && (find_prefix(index) || find_alias(index))) return;
    const Word& word = parse_.words[mentions_[index].head];
    if (word.relation == Relation::kAppos) {
      if (const auto other = index_of_mention(mentions_, word.head)) link(index, *other);
    } else if (const auto subject = subject_of_predicate(mentions_[index].head)) {
      link(index, *subject);
    }
  }

 private:
  // "The actor Leo Finch", "his son, John,".
  bool find_prefix(MentionIndex name) {
    if (name == 0 || traits_[name - 1].form != Form::kDescription) return false;
    const MentionIndex noun = name - 1;
    const TokenRange between{mentions_[noun].tokens.end, mentions_[name].tokens.start};
    const TokenId head = mentions_[name].head;
    const bool is_set_off = traits_[noun].is_kin && reads_as(parse_, between, ",") &&
                            traits_[name].person > -4 &&
                            is_one_of(parse_.folded(mentions_[name].tokens.end), {",", "(", "."});
    const bool is_close = between.empty() && traits_[noun].person > 0 &&
                          (parse_.words[mentions_[noun].head].head == head ||
                           parse_.words[head].head == mentions_[noun].head ||
                           traits_[name].role != GrammaticalRole::kSubject);
    if (!is_set_off && !is_close && !reads_as(parse_, between, ",? named|called")) return false;
    describe(noun, name);
    return true;
  }

  bool find_alias(MentionIndex name) {
    TokenId start = mentions_[name].tokens.start;
    if (is_one_of(parse_.folded(start - 1), {"the", "\""})) --start;
    if (name > 0 && traits_[name - 1].is_name() && reads_up_to(parse_, start, "(") &&
        traits_[name - 1].name().acronym == traits_[name].name().spelling) {
      traits_[name].same_as = name - 1;
      return true;
    }
    // "They named him Nils".
    if (name > 0 && reads_up_to(parse_, start, "named|called|christened him|her")) {
      traits_[name].same_as = name - 1;
      if (parse_.folded(start - 2) != "called")
        traits_[name].birth.kind = StatedBirth::Kind::kClause;
      return true;
    }
    const std::string_view before = parse_.folded(start - 1);
    if (!is_one_of(before, {"as", "name", "pseudonym", "born", "alias", "nicknamed", "christened",
                            "renamed"}) ||
        parse_.folded(mentions_[name].tokens.end) == "'s") {
      return false;
    }
    if (is_one_of(before, {"as", "name"}) && !reads_up_to(parse_, start, "known *? as") &&
        !reads_up_to(parse_, start, "pen|stage|birth name")) {
      return false;
    }
    // "The Polish-born Marie Curie"
    if (parse_.folded(start - 2) == "-") return false;
    const std::optional<MentionIndex> holder = holder_of(name, start - 1);
    if (!holder) return false;
    if (traits_[*holder].form == Form::kDescription) {
      describe(*holder, name);
    } else {
      traits_[name].same_as = holder;
    }
    return true;
  }

  // The mention that the alias is another name for.
  std::optional<MentionIndex> holder_of(MentionIndex alias, TokenId cue) const {
    if (parse_.folded(cue) == "as") cue -= parse_.folded(cue - 1) == "known" ? 1 : 2;
    if (cue == 0) {
      // "Born Arthur Levine, Laurents…"
      const auto subject =
          std::ranges::find_if(traits_.subspan(alias + 1), &MentionTraits::is_main_subject);
      if (subject == traits_.subspan(alias + 1).end()) return std::nullopt;
      return static_cast<MentionIndex>(&*subject - traits_.data());
    }
    const Word& word = parse_.words[cue];
    std::optional<TokenId> holder = parse_.child(cue, Relation::kNsubjPass);
    if (is_one_of(word.relation, {Relation::kAcl, Relation::kAclRelcl})) holder = word.head;
    if (holder) {
      const auto found = index_of_mention(mentions_, *holder);
      if (found && *found < alias) return found;
    }
    return alias > 0 && traits_[0].is_name() && traits_[0].is_main_subject()
               ? std::optional<MentionIndex>(0)
               : std::nullopt;
  }

  std::optional<MentionIndex> subject_of_predicate(TokenId head) const {
    if (parse_.child(head, Relation::kCase)) return std::nullopt;
    // "A chemist and physicist"
    if (parse_.words[head].relation == Relation::kConj && !parse_.child(head, Relation::kCop)) {
      head = parse_.words[head].head;
    }
    const Word& word = parse_.words[head];
    const bool is_predicate =
        (parse_.child(head, Relation::kCop) && !parse_.child(head, Relation::kCase)) ||
        is_one_of(parse_.folded(word.head), {"became", "become", "becomes"});
    if (!is_predicate || !word.clause || word.relation == Relation::kNsubj) return std::nullopt;
    const Clause& clause = parse_.clauses[*word.clause];
    if (clause.negated || !clause.subject) return std::nullopt;
    return index_of_mention(mentions_, *clause.subject);
  }

  void describe(MentionIndex description, MentionIndex name) {
    traits_[description].same_as = name;
    MentionTraits& named = traits_[name];
    const MentionTraits& noun = traits_[description];
    if (!named.description || noun.is_kin) named.description = description;
    named.is_named_kin = named.is_named_kin || noun.is_kin;
    if (noun.person >= 4) named.person = std::max(named.person, noun.person);
    if (noun.person <= -4 && named.person < 6) named.person = std::min(named.person, noun.person);
    if (std::abs(noun.female) == kCertain && std::abs(named.female) < kCertain) {
      named.female = noun.female;
    }
    if (named.birth.kind == StatedBirth::Kind::kNone) named.birth = noun.birth;
    named.dies = named.dies || noun.dies;
  }

  void link(MentionIndex dependent, MentionIndex head) {
    MentionTraits& from = traits_[dependent];
    const MentionTraits& to = traits_[head];
    // The parser also sees apposition in "Tom Reed, Leeds" and "the mayor, Leeds".
    const bool disagree = from.person * to.person < -24 || from.female * to.female <= -48;
    if (dependent == head || disagree || from.same_as) return;
    if (from.form == Form::kDescription) {
      if (to.is_name() && from.role != GrammaticalRole::kPredicate) {
        describe(dependent, head);
      } else {
        from.same_as = head;
      }
    } else if (to.form == Form::kDescription && !to.same_as) {
      describe(head, dependent);
    } else if (to.is_name() && from.name().title != 0 && from.name().size == 1 &&
               to.name().size > 1 && head + 1 == dependent && !from.is_conjunct) {
      // "Agatha Christie, Lady Mallowan"
      from.same_as = head;
    }
  }

  const Parse& parse_;
  std::span<const Mention> mentions_;
  std::span<MentionTraits> traits_;
};

}  // namespace

std::optional<MentionIndex> index_of_mention(std::span<const Mention> mentions, TokenId token) {
  const auto found = std::ranges::upper_bound(mentions, token, {},
                                              [](const Mention& each) { return each.tokens.end; });
  if (found == mentions.end() || !found->tokens.contains(token)) return std::nullopt;
  return static_cast<MentionIndex>(found - mentions.begin());
}

void link_mentions(const Parse& parse, std::span<const Mention> mentions,
                   std::span<MentionTraits> traits) {
  GrammaticalLinker linker(parse, mentions, traits);
  for (std::size_t n = 0; n < mentions.size(); ++n) linker.find(static_cast<MentionIndex>(n));
}

}  // namespace thence
