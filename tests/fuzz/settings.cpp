// Reads the input as thence.toml, as the editor's settings, as a date and as a file's bytes.
#include "config/settings.h"

#include <nlohmann/json.hpp>
#include <string>

#include "config/text_file.h"
#include "sound_prose.h"

namespace thence {
namespace {

void require_real(const std::optional<CalendarTime>& date) {
  if (date) REQUIRE(exists(*date) && interval_of(*date) && !to_timex(*date).empty());
}

void use(const SettingsLayer& layer, bool utf8) {
  for (const Error& problem : layer.problems) {
    REQUIRE(!problem.message.empty() && (!utf8 || is_utf8(problem.message)));
  }
  Settings settings;
  settings.override_with(layer.settings);
  const AnalysisOptions options = settings.analysis_options(Format::kText, "");
  require_real(options.config_date);
  require_real(options.now);
  for (const KnownPerson& person : options.people) {
    require_real(person.born);
    require_real(person.died);
  }
  for (const auto& [code, severity] : settings.check_settings().severities) {
    REQUIRE(find_check(code));
  }
  REQUIRE(!settings.excludes("/book/drafts/abc", true) ||
          settings.excludes("/book/drafts/abc/one.md"));
  REQUIRE(!settings.excludes("/elsewhere/one.md"));
}

}  // namespace

void fuzz(std::string_view input) {
  use(settings_from_toml(input, "/book/thence.toml"), is_utf8(input));
  use(settings_from_json(nlohmann::json::parse(input, nullptr, false), "/book"), true);
  if (const Result<CalendarTime> date = parse_date(input)) require_real(*date);

  // A fix writes the text back, which must not change the bytes that it did not touch.
  if (const Result<TextFile> file = decode_text(std::string(input))) {
    REQUIRE(is_utf8(file->text));
    const Result<std::string> bytes = encode_text(file->text, file->encoding);
    REQUIRE(bytes && *bytes == input);
  }
}

}  // namespace thence
