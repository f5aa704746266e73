// The standard headers to precompile. Nearly every source needs them, and with libc++ parsing them
// takes most of the time to compile a file.
#include <algorithm>
#include <array>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <ranges>
#include <set>
#include <span>
#include <sstream>
#include <string>
#include <unordered_map>
#include <vector>
