#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "config/settings.h"
#include "config/text_file.h"

namespace thence {
namespace {

std::string problem_in(std::string_view toml) {
  const SettingsLayer layer = settings_from_toml(toml, "thence.toml");
  return layer.problems.empty() ? "" : layer.problems.front().message;
}

TEST(Settings, TomlAndJsonSayTheSame) {
  const SettingsLayer toml = settings_from_toml(
      "date = 2024-03-15\nprofile = 'news'\n[hints]\ntimes = false\n[checks]\nthen-than = 'error'",
      "thence.toml");
  const SettingsLayer json = settings_from_json(nlohmann::json::parse(
      R"({"date": "15 March 2024", "now": "", "method": null, "profile": "news", "path": "thence",
          "exclude": [], "hints.times": false, "checks": {"then-than": "error"}})"));
  for (const SettingsLayer& layer : {toml, json}) {
    EXPECT_TRUE(layer.problems.empty());
    const AnalysisOptions options = layer.settings.analysis_options(Format::kText, "");
    EXPECT_EQ(to_timex(options.config_date.value()), "2024-03-15");
    EXPECT_FALSE(options.date);
    EXPECT_EQ(layer.settings.check_settings().profile, Profile::kNews);
    EXPECT_EQ(layer.settings.check_settings().severities.at("then-than"), Severity::kError);
    EXPECT_FALSE(layer.settings.shows_time_hints());
    EXPECT_TRUE(layer.settings.shows_then_hints());
  }
}

TEST(Settings, APersonIsTheSameInTomlAndJsonAndALaterLayerReplacesThem) {
  const KnownPerson ada{"Ada Reed", {"Addie"}, *parse_date("1850-03-15"), *parse_date("1931")};
  Settings settings =
      settings_from_toml("[people.'Ada Reed']\naliases = ['Addie']\nborn = 1850-03-15\ndied = 1931",
                         "")
          .settings;
  EXPECT_TRUE(settings.analysis_options(Format::kText, "").people == std::vector{ada});
  const auto json = nlohmann::json::parse(
      R"({"people": {"Ada Reed": {"aliases": "Addie", "born": "15 March 1850", "died": 1931}}})");
  EXPECT_TRUE(settings_from_json(json).settings.people == std::vector{ada});
  settings.override_with(settings_from_toml("people.'Ada Reed'.born = 1849", "").settings);
  ASSERT_EQ(settings.people.size(), 1);
  EXPECT_EQ(settings.people[0].born->year, 1849);
}

TEST(Settings, DeepNestingIsRefused) {
  std::string key;
  while (key.size() < 1'000'000) key += "a.";
  for (const std::string& toml : {key + "a = 1", "[" + key + "a]", "a = {" + key + "a = 1}"}) {
    EXPECT_EQ(problem_in(toml), "thence.toml: its keys nest too deeply; the limit is 4096 dots");
  }
  EXPECT_NE(problem_in("a = " + std::string(1'000'000, '[')).find("depth"), std::string::npos);
}

TEST(Settings, ALongNameIsCutBetweenCharacters) {
  const std::string name(79, 'x');
  EXPECT_TRUE(problem_in("['" + name + "éé']\nkey = 1")
                  .starts_with("thence.toml:2: unknown setting \"" + name + ".\";"));
}

TEST(Settings, APatternOfManyStarsIsMatched) {
  std::string stars;
  for (int i = 0; i < 100; ++i) stars += "*a";
  PathPatterns patterns("/book");
  patterns.add(stars + "b");
  EXPECT_FALSE(patterns.covers("/book/" + std::string(250, 'a'), false));
  EXPECT_TRUE(patterns.covers("/book/" + std::string(250, 'a') + "b", false));
}

TEST(Settings, ALaterLayerOverridesOnlyWhatItSets) {
  Settings settings =
      settings_from_toml("profile = 'news'\nmethod = 'papers'\nchecks.then-than = 'off'", "")
          .settings;
  settings.override_with(
      settings_from_toml("profile = 'docs'\nchecks.than-then = 'hint'", "").settings);
  EXPECT_EQ(settings.profile, Profile::kDocs);
  EXPECT_EQ(settings.method, Method::kPapers);
  EXPECT_EQ(settings.severities.size(), 2);
}

TEST(Settings, AMistakeGetsItsLineAndTheNearestRightName) {
  EXPECT_EQ(problem_in("\nprofle = 'news'"),
            R"(thence.toml:2: unknown setting "profle"; did you mean "profile"?)");
  EXPECT_EQ(problem_in("[checks]\nthen-thn = 'off'"),
            R"(thence.toml:2: unknown check "then-thn"; did you mean "then-than"?)");
  EXPECT_EQ(problem_in("[checks]\nthen-than = 'warn'"),
            R"(thence.toml:2: unknown severity "warn"; did you mean "warning"?)");
  EXPECT_EQ(problem_in("[hints]\nprofile = 'news'"),
            R"(thence.toml:2: unknown setting "hints.profile"; did you mean "profile"?)");
  EXPECT_EQ(problem_in("hints.times = 'no'"), "thence.toml:1: hints.times takes true or false");
  EXPECT_TRUE(problem_in("\n\nprofile = news").starts_with("thence.toml:3: "));
}

TEST(Settings, TheRightOnesHoldBesideAWrongOne) {
  const SettingsLayer layer =
      settings_from_json(nlohmann::json::parse(R"({"date": [1], "profile": "docs"})"));
  EXPECT_EQ(layer.problems.size(), 1);
  EXPECT_EQ(layer.settings.profile, Profile::kDocs);
}

TEST(PathPatterns, MeanWhatTheyDoInGitignore) {
  PathPatterns patterns("/book");
  for (const char* line :
       {"# note", "*.log.md", "!keep.log.md", "/top.md", "drafts/", "a/**/z.md", "old/**"})
    patterns.add(line);
  for (const char* path : {"/book/x/y.log.md", "/book/top.md", "/book/x/drafts/y.md",
                           "/book/a/z.md", "/book/a/b/c/z.md", "/book/old/x.md"}) {
    EXPECT_TRUE(patterns.covers(path, false)) << path;
  }
  for (const char* path : {"/book/keep.log.md", "/book/x/top.md", "/book/drafts", "/book/x/a/z.md",
                           "/other/y.log.md"}) {
    EXPECT_FALSE(patterns.covers(path, false)) << path;
  }
}

TEST(TextFile, GoesBackToTheBytesThatItCameFrom) {
  using namespace std::string_literals;
  for (const std::string& bytes :
       {"é’\r\n"s, "\xEF\xBB\xBFé’\r\n"s, "\xE9\x92\r\n"s, "\xFF\xFE\xE9\0\x19\x20\r\0\n\0"s,
        "\xFE\xFF\0\xE9\x20\x19\0\r\0\n"s}) {
    const Result<TextFile> file = decode_text(bytes);
    ASSERT_TRUE(file) << file.error().message;
    EXPECT_EQ(file->text, "é’\r\n");
    EXPECT_EQ(*encode_text(file->text, file->encoding), bytes);
  }
  EXPECT_FALSE(decode_text("a\0b\0"s));
  EXPECT_FALSE(decode_text("\xFF\xFE\x61"));
  EXPECT_FALSE(encode_text("ł", {"windows-1252"}));
}

}  // namespace
}  // namespace thence
