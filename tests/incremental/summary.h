// Every field of a result as text, so that two results can be compared and their difference read.
#pragma once

#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "checks/diagnostic.h"
#include "document/analysis.h"

namespace thence {

std::string summary(const Prose&);
std::string summary(const Analysis&);
std::string summary(const std::vector<Diagnostic>&);

// On failure it shows the first lines that differ.
testing::AssertionResult same_lines(const std::string& found, const std::string& wanted);

}  // namespace thence
