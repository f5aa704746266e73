// Finds the person whom a line of a record, such as "Born: 3 May 1920", is about.
#include <algorithm>

#include "chronology/life_notes.h"
#include "chronology/stages.h"
#include "text/token_patterns.h"

namespace thence {
namespace {

using Kind = Fact::Kind;

// The lines of one record are about the same person: the one who is named just before them, or else
// the document's topic.
void join_record_line(FactGraph& graph, PlacedPoint point) {
  constexpr SentenceId kMostLines = 12;
  constexpr TokenId kLongestLabel = 5;
  const auto states = [&](SentenceId id, Point milestone) {
    return std::ranges::any_of(graph.facts(id).facts, [&](const Fact& fact) {
      return fact.kind == Kind::kMilestone && fact.to == milestone;
    });
  };
  const auto is_field = [&](SentenceId id) {
    const Parse& parse = graph.parse(id);
    return find_any(parse, {0, std::min(kLongestLabel, parse.size())}, ":").has_value();
  };
  // In a field, only "Name: Ada Quill" names the person: "Father: John Quill" does not.
  const auto person_named = [&](SentenceId id) -> std::optional<Place> {
    const Parse& parse = graph.parse(id);
    for (const Mention& mention : graph.facts(id).mentions) {
      const TokenId start = mention.tokens.start;
      const bool is_holder = !is_field(id) || reads_as(parse, {0, start}, "full? name|patient :") ||
                             (start == 0 && parse.folded(mention.tokens.end) != ":");
      const Join* join = graph.join_at({id, mention.head});
      if (join && is_holder && mention.form == Mention::Form::kName &&
          graph.is_person(join->entity))
        return Place{id, mention.head};
    }
    return std::nullopt;
  };
  const auto join_to = [&](Place name, Confidence confidence = {Basis::kDerived}) {
    const Join* join = graph.join_at(name);
    if (!join) return;
    note_recorded(graph, join->entity, point.point.kind);
    const PlacedPoint named{name.sentence, {point.point.kind, name.token}};
    if (states(name.sentence, named.point)) {
      // Two dates for one birth are reported as a conflict only if a coreference link connects
      // them.
      graph.begin_statement(Kind::kJoin, point.sentence, {0, 1});
      return graph.add_join(point, join->entity, confidence);
    }
    graph.begin_statement(Kind::kDate, point.sentence, {0, 1});
    graph.add(point, named, kSameMoment, confidence);
    graph.begin_statement(Kind::kJoin, name.sentence,
                          graph.facts(name.sentence).mention_at(name.token)->tokens);
    graph.add_join(named, join->entity, Confidence::of(join->basis, join->probability));
  };

  const Point birth = Point::birth(kRecord);
  const Point own = states(point.sentence, birth) ? birth : Point::death(kRecord);
  bool wants_line = !states(point.sentence, point.point);
  SentenceId id = point.sentence;
  auto named = is_field(id) ? person_named(id) : std::nullopt;
  while (!named && id > 0 && point.sentence - id < kMostLines &&
         (id == point.sentence || is_field(id))) {
    // A second "Born:" means that another record has started, whose person is unknown.
    if (states(--id, own)) return;
    if (const PlacedPoint earlier{id, point.point}; wants_line && states(id, point.point)) {
      wants_line = false;
      graph.begin_statement(Kind::kDate, point.sentence, {0, 1});
      graph.add(earlier, point, kSameMoment, {Basis::kDerived});
    }
    named = person_named(id);
  }
  if (named) {
    // A sentence may name someone in passing, so it is weaker evidence than a heading.
    const Parse& parse = graph.parse(id);
    const bool is_prose = !is_field(id) && parse.verbs_in({0, parse.size()}) > 0;
    return is_prose ? join_to(*named, Confidence::guess(0.7F)) : join_to(*named);
  }
  const bool opens_text = id == 0 && is_field(id);
  if (const auto topic = graph.topic()) {
    const Entity& subject = graph.entity(*topic);
    if (subject.kind != EntityKind::kPerson) return;
    join_to(subject.introduced, opens_text ? Confidence{Basis::kDerived} : Confidence::guess(0.6F));
  } else if (opens_text) {
    // An infobox comes before the sentence that opens with its subject's name.
    const SentenceId end = std::min(graph.passage().size(), point.sentence + kMostLines);
    for (id = point.sentence; id < end && is_field(id);) ++id;
    const auto lead = id < end ? person_named(id) : std::nullopt;
    if (lead && lead->token == graph.facts(id).mentions.front().head) join_to(*lead);
  }
}

}  // namespace

void join_records(FactGraph& graph, SentenceId /*id*/) {
  for (const PlacedPoint point : graph.life_points()) {
    if (point.point.index == kRecord) join_record_line(graph, point);
  }
}

}  // namespace thence
