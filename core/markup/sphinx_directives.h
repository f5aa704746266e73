// Classifies the directives of Docutils, Sphinx and their extensions by what their bodies hold.
// reStructuredText and MyST share them. Any project can add its own, so many names are unknown.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace thence {

enum class DirectiveBody : std::uint8_t {
  kAdmonition,  // Prose, which may start on the directive's own line.
  kVersioned,   // The same, after the number of a version.
  kTitled,      // Prose, below a title.
  kProse,       // Prose, below an argument that may be a title.
  kObject,      // Prose, below a signature.
  kCode,
  kOtherFormat,  // It may hold prose, in a format that is not read here.
  kUnknown,      // It is read if it looks like prose.
};

DirectiveBody body_of_directive(std::string_view name);

// Where a directive's name that starts at `at` ends. It may have a domain, as in "py:function".
std::size_t past_directive_name(std::string_view text, std::size_t at);

// The message for prose that is left unread in it.
std::string unread_in_directive(std::string_view name);

}  // namespace thence
