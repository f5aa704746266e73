// Reads the parameters of LSP's messages. What is missing or of the wrong type throws an RpcError
// that names it. A path is member names joined by dots: "textDocument.uri".
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "protocol/json_rpc.h"
#include "protocol/text.h"

namespace thence::lsp {

// Returns null if there is no such member. It never throws.
const Json& member(const Json&, std::string_view path);
// Whether the member is an array that holds this string.
bool lists(const Json&, std::string_view path, std::string_view item);

const std::string& string_at(const Json&, std::string_view path);
std::int64_t integer_at(const Json&, std::string_view path);
const Json& array_at(const Json&, std::string_view path);
Position position_at(const Json&, std::string_view path);
PositionRange range_at(const Json&, std::string_view path);

void to_json(Json&, Position);
void to_json(Json&, PositionRange);

}  // namespace thence::lsp
