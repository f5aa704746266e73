#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "document/copy.h"
#include "support/fixture.h"

namespace thence {
namespace {

// The join of the mention that has this range.
std::optional<Join> join_in(const Analysis& analysis, Range range) {
  for (SentenceId id = 0; id < analysis.sentences.size(); ++id) {
    const std::vector<Mention>& mentions = analysis.facts(id).mentions;
    for (std::size_t n = 0; n < mentions.size(); ++n) {
      if (analysis.sentences[id].range(mentions[n].tokens) == range) {
        return analysis.entities.joins(id)[n];
      }
    }
  }
  return std::nullopt;
}

// A letter for the entity of each marked mention, from A in the order that they come. A guess is in
// lower case, and "-" is no mention or no join.
std::string who(std::string_view marked) {
  const Fixture fixture(marked);
  const auto analysis = analyzed(fixture.text);
  std::vector<EntityId> seen;
  std::string letters;
  for (const Range range : fixture.ranges) {
    const std::optional<Join> join = join_in(*analysis, range);
    if (!join) {
      letters += '-';
      continue;
    }
    const auto number = std::ranges::find(seen, join->entity) - seen.begin();
    if (number == std::ssize(seen)) seen.push_back(join->entity);
    letters += static_cast<char>((join->basis == Basis::kGuessed ? 'a' : 'A') + number);
  }
  return letters;
}

// Of the first marked mention.
Entity entity_of(std::string_view marked) {
  const Fixture fixture(marked);
  const auto analysis = analyzed(fixture.text);
  const std::optional<Join> join = join_in(*analysis, fixture.ranges.at(0));
  return join ? analysis->entities.all()[join->entity] : Entity{.kind = EntityKind::kEvent};
}

TEST(Mention, HoldsTitlesParticlesNicknamesAndNumerals) {
  EXPECT_EQ(who("«Sir Owen de Vere» met «Afonso IV» at «Pryce & Sons»."), "ABC");
  EXPECT_EQ(who("«Antoine-Joseph \"Adolphe\" Sax» wrote to «Tom Reed Jr.» about it."), "AB");
}

TEST(Mention, IsAPersonOrAThing) {
  EXPECT_EQ(entity_of("«Ida Marsh» moved to Leeds.").kind, EntityKind::kPerson);
  EXPECT_EQ(entity_of("Ida Marsh moved to «Leeds».").kind, EntityKind::kThing);
  EXPECT_EQ(entity_of("The «midwife» stayed for a week.").kind, EntityKind::kPerson);
  EXPECT_EQ(entity_of("The «museum» opened in 1950.").kind, EntityKind::kThing);
}

TEST(Entity, IsListedByItsFullestName) {
  EXPECT_EQ(entity_of("«Pryce» arrived late. Owen Pryce was always late.").name, "Owen Pryce");
  EXPECT_EQ(entity_of("Tom wrote to his «father».").name, "his father");
}

TEST(Name, MayBeShortened) {
  EXPECT_EQ(who("«Nora Beck» was born in 1960.\n\nThe town was small.\n\nIn 1990 «Beck» opened a "
                "shop. «Nora» sold bread."),
            "AAA");
  EXPECT_EQ(who("«Antoine-Joseph \"Adolphe\" Sax» was an inventor. «Adolphe Sax» moved to Paris."),
            "AA");
  EXPECT_EQ(who("«Samuel Clemens», known as «Mark Twain», was a pilot. «Twain» died in 1910."),
            "AAA");
}

TEST(Name, InATitleIsThatOfTheLead) {
  EXPECT_EQ(who("«Bill Hart»\n\n«William James Hart» (1921–1990) was a sailor. «Hart» retired."),
            "AAA");
}

TEST(Namesake, HasAnotherFirstNameNumeralOrTitle) {
  EXPECT_EQ(who("«John Marsh» was born in 1950. «Peter Marsh» died in 2010."), "AB");
  EXPECT_EQ(who("«Afonso IV» was king. «Afonso V» came later. «Afonso IV» died in 1357."), "ABA");
  EXPECT_EQ(who("«Tom Reed» was born in 1900. «Tom Reed Jr.» was born in 1930."), "AB");
  EXPECT_EQ(who("«Tom Reed» came in. «Mrs Reed» followed."), "AB");
}

TEST(Namesake, HasABirthOfHisOwn) {
  EXPECT_EQ(who("«Tom Reed» was born in 1900. His son «Tom Reed» was born in 1930."), "AB");
  EXPECT_EQ(who("«Tom Reed» (1816–1888) was a farmer. «Tom Reed» (1850–1921) took over."), "AB");
}

TEST(Namesake, IsNotMadeByABirthToldTwice) {
  EXPECT_EQ(who("«Albert Camus» (7 November 1913 – 4 January 1960) was a writer.\n\n«Camus» was "
                "born on 7 November 1931."),
            "AA");
}

TEST(Namesake, IsBornAfterAWholeLifeHasBeenTold) {
  const std::string opening = "Ida Marsh was born in 1700 and died in 1760.\n\n";
  EXPECT_EQ(who(opening + "«Tom Reed» was born in 1801. Reed died in 1861.\n\n«Tom Reed» was born "
                          "in 1805. «Reed» died in 1870."),
            "ABB");
  EXPECT_EQ(who("Tom Reed\n\n«Tom Reed» was born in 1801. He died in 1861.\n\nTom Reed\n\n«Tom "
                "Reed» was born in 1890."),
            "AB");
  // His death has not been told, or the year is the same.
  EXPECT_EQ(who(opening + "«Tom Reed» was born in 1801.\n\n«Tom Reed» was born in 1805."), "AA");
  EXPECT_EQ(
      who(opening +
          "«Tom Reed» was born in 1801 and died in 1861.\n\n«Tom Reed» was born in May 1801."),
      "AA");
}

TEST(Namesake, IsNotMadeByTheBodyOfABiography) {
  const std::string body = "\n\n«Tom Reed» was born in 1805. Reed died in 1861.";
  EXPECT_EQ(who("«Tom Reed» was born in 1801 and died in 1861." + body), "AA");
  EXPECT_EQ(who("«Tom Reed» (1801–1861) was a farmer." + body), "AA");
  EXPECT_EQ(who("Ida Marsh\n\nIda Marsh was born in 1700.\n\nTom Reed\n\n«Tom Reed» was born in "
                "1801 and died in 1861." +
                body),
            "AA");
}

TEST(Namesake, IsNotMergedWithTheFirstOfALongLine) {
  std::string text;
  for (int year = 1700; year < 1850; year += 30)
    text += "«Tom Reed» was born in " + std::to_string(year) + " and died in " +
            std::to_string(year + 60) + ".\n\n";
  EXPECT_THAT(who(text), testing::EndsWith("BCD"));
}

TEST(Namesake, LeavesTheBareSurnameToTheSubject) {
  EXPECT_EQ(who("«Albert Stein» was a chemist. His son «Hans Albert Stein» was born in 1904. "
                "«Stein» died in 1955."),
            "ABA");
}

TEST(Namesake, OfAThingDiffersInAWordOrAPlace) {
  EXPECT_EQ(who("The «Harwick Choral Society» was founded in 1900. The «Harwick Operatic Society» "
                "followed in 1920. The «Choral Society» still sings."),
            "ABA");
  EXPECT_EQ(who("She studied at the «School of Art» in Leith. He taught at the «School of Art» in "
                "Perth."),
            "AB");
}

TEST(Description, IsTiedByAppositionOrACopula) {
  EXPECT_EQ(who("«Tom Reed» was a «chemist». His «son» «John» was a «baker»."), "AABBB");
}

TEST(Description, OfKinNeedsTheSamePossessor) {
  EXPECT_EQ(
      who("Tom Reed loved his «father». Ida Marsh feared her «father». Reed's «father» died."),
      "ABA");
  EXPECT_EQ(who("Our «daughter» was born in 2015. Our «daughter» is tall."), "AA");
}

TEST(Description, OfAParentFindsWhoseChildOneIs) {
  EXPECT_EQ(
      who("Ida Ellis was born in York, the daughter of «Tom Ellis». Her «father» died in 1950."),
      "AA");
  EXPECT_EQ(who("«Dad» was born in 1948. «Dad» turned 60 in 2008."), "AA");
}

TEST(Description, TakesUpAThing) {
  EXPECT_EQ(who("«Acme Tools» was founded in 1920. The «company» celebrated «its» jubilee."),
            "AAA");
  EXPECT_EQ(who("The «museum» opened in 1950. Few people came. The «museum» shut in 1960."), "AA");
}

TEST(Pronoun, FollowsTheSubject) {
  EXPECT_EQ(who("«Ida Marsh» was born in 1950. «She» died in 2010."), "AA");
  EXPECT_EQ(who("My «father» was born in 1948. «He» turned 60 in 2008."), "AA");
  EXPECT_EQ(who("Born in Leeds in 1921, «Gould» joined the navy. «She» retired in 1960."), "AA");
  EXPECT_EQ(who("The «strike» began on 3 May. «It» lasted ten days."), "AA");
}

TEST(Pronoun, MayLookAheadToTheSubject) {
  EXPECT_EQ(who("In «his» youth, «Owen Pryce» sailed to Chile."), "AA");
}

TEST(Pronoun, AgreesInSex) {
  EXPECT_THAT(
      who("«Tom» was born in 1950. The «midwife» stayed for a week. «She» retired in 1960."),
      testing::AnyOf("ABB", "ABb"));
  EXPECT_THAT(who("«Ida Marsh» was born in 1950 to «Karl Marsh». «He» died in 1970."),
              testing::AnyOf("ABB", "ABb"));
}

TEST(Pronoun, IsNotFirmAcrossSomeoneElse) {
  EXPECT_EQ(who("«Hugh Tarrant» was born in 1902. The village had one schoolmaster. «He» had "
                "taught there since 1880."),
            "Aa");
}

TEST(Pronoun, WithoutAnAntecedentStartsAPerson) {
  EXPECT_EQ(who("Born in 1890, «she» published «her» first novel in 1925. «He» read it."), "AAB");
}

TEST(Pronoun, IIsTheNarratorOutsideQuotationsAndTheSpeakerInThem) {
  EXPECT_EQ(who("«I» was born in 1982. \"«I» am older.\" «My» school was small."), "A-A");
  EXPECT_EQ(who("«I» was born in 1982. \"«I» am older,\" said «Tom»."), "AbB");
}

TEST(Pronoun, ADiaristGoesOnAfterALetter) {
  EXPECT_EQ(who("3 May\n\n«I» am well.\n\nDear Ann,\n\n«I» send a cake.\n\nAunt Ivy\n\n9 May\n\n"
                "«I» ate it."),
            "ABA");
}

TEST(Pronoun, ABareNameOpensALetter) {
  EXPECT_EQ(who("Dear Ann,\n\n«I» need money.\n\nAmos,\n\n«I» have none."), "AB");
}

TEST(Relative, IsFoundThroughAWedding) {
  EXPECT_EQ(
      who("«Ida Lowe» married «Owen Pratt». The «bride» wore blue. Lowe outlived her «husband»."),
      "ABab");
}

TEST(Relative, DadIsTheNarratorsFather) {
  EXPECT_EQ(who("My «father» kept a shop. I swept it. «Dad» kept the books."), "AA");
}

TEST(Topic, IsWhomALifeIsAbout) {
  const auto analysis = analyzed("Ida Marsh\n\nIda Marsh was born in 1950. She married Tom Reed.");
  EXPECT_EQ(analysis->entities.topic(), 0U);
  EXPECT_EQ(analyzed("It rained. Tom met Ida.")->entities.topic(), std::nullopt);
}

TEST(Entities, OutliveTheAnalysisThatTheyWereCopiedFrom) {
  const Fixture fixture("Ida Marsh was born in 1950. «She» died in 2010.");
  const auto copy = copy_of(*analyzed(fixture.text));
  const Join join = join_in(*copy, fixture.ranges[0]).value_or(Join{.entity = 1});
  ASSERT_EQ(join.entity, 0U);
  EXPECT_EQ(copy->entities.all()[0].name, "Ida Marsh");
}

}  // namespace
}  // namespace thence
