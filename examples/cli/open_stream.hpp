// Opens a search stream on whichever processor a job takes.
#pragma once

#include <warpsift/search_stream.hpp>

#include "job.hpp"

namespace cli {

using stream = warpsift::search_stream<char>;

stream open_stream(const job& settings, const warpsift::pattern_set& patterns, const warpsift::search_options& options,
                   const stream::sink& sink);

}  // namespace cli
