#include "handlers/diagnostics_json.h"

#include <fmt/compile.h>

#include <array>

#include "output/json_writer.h"
#include "protocol/serialized.h"

namespace thence {
namespace {

// About the size of a finding with two related places.
constexpr std::size_t kBytesPerFinding = 640;

void append_range(lsp::PositionRange range, std::string& json) {
  const auto number = [](auto unit) { return static_cast<std::uint32_t>(unit); };
  std::array<char, 128> text;
  const char* end = fmt::format_to(
      text.data(),
      FMT_COMPILE(
          R"("range":{{"start":{{"line":{},"character":{}}},"end":{{"line":{},"character":{}}}}})"),
      number(range.start.line), number(range.start.column), number(range.end.line),
      number(range.end.column));
  json.append(text.data(), end - text.data());
}

void append_message(std::string_view message, std::string& json) {
  json += R"(,"message":)";
  JsonWriter(json).string(message);
}

}  // namespace

std::string diagnostics_json(View& view, std::span<const Diagnostic> diagnostics) {
  const std::string own_uri = json_string(view.snapshot.state.uri);
  std::string json = "[";
  json.reserve(kBytesPerFinding * diagnostics.size());
  for (const Diagnostic& diagnostic : diagnostics) {
    json += &diagnostic == diagnostics.data() ? "{" : ",{";
    append_range(view.positions(diagnostic.range), json);
    json.append(R"(,"severity":)")
        .push_back(static_cast<char>('1' + static_cast<int>(diagnostic.severity)));
    json.append(R"(,"code":")").append(diagnostic.code).append(R"(","source":"thence")");
    append_message(diagnostic.message, json);
    if (view.client.related_information && !diagnostic.related.empty()) {
      json += R"(,"relatedInformation":[)";
      for (const Related& related : diagnostic.related) {
        json += R"({"location":{"uri":)";
        if (view.is_in_this_file(related.range)) {
          json += own_uri;
        } else {
          JsonWriter(json).string(view.uri_of(related.range));
        }
        json += ',';
        append_range(view.positions(related.range), json);
        json += '}';
        append_message(related.message, json);
        json += "},";
      }
      json.back() = ']';
    }
    json += '}';
  }
  json += ']';
  return json;
}

std::string diagnostics_json(const Snapshot& snapshot, const lsp::Client& client) {
  View view(snapshot, client);
  return diagnostics_json(view, snapshot.diagnostics);
}

Json publish_params(std::string_view uri, std::optional<std::int64_t> version,
                    std::string_view diagnostics) {
  std::string json = R"({"uri":)" + json_string(uri);
  if (version) json += R"(,"version":)" + std::to_string(*version);
  json.reserve(json.size() + diagnostics.size() + kBytesPerFinding);
  return lsp::serialized(json.append(R"(,"diagnostics":)").append(diagnostics).append("}"));
}

}  // namespace thence
