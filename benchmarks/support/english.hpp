// 40 MB of English: the GNU Collaborative International Dictionary.
#pragma once

#include <warpsift/io/byte_reader.hpp>

#include "inputs.hpp"

namespace bench {

inline std::string english() {
  std::string text;
  warpsift::io::read_lines(data_file("gcide.dict.dz"), 1 << 20,
                           [&](std::string_view lines) { return !(text += lines).empty(); });
  return text;
}

}  // namespace bench
