// Patterns with a name for each.
#pragma once

#include <warpsift/pattern.hpp>

#include <string>
#include <vector>

namespace warpsift::io {

struct named_patterns {
  pattern_set patterns;
  std::vector<std::string> names;
};

}  // namespace warpsift::io
