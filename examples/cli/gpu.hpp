// All that the command does on a GPU. gpu.cu defines it, or no_gpu.cpp in a build without a CUDA compiler.
#pragma once

#include <warpsift/search_stream.hpp>

#include <string>

#include "byte_counter.hpp"

namespace cli {

/// Why no GPU can be used; empty if one can. This starts CUDA.
std::string gpu_problem();

warpsift::search_stream<char> gpu_search_stream(const warpsift::pattern_set& patterns,
                                                const warpsift::search_options& options,
                                                const warpsift::search_stream<char>::sink& sink,
                                                const warpsift::stream_limits& limits);

byte_counter gpu_byte_counter();

}  // namespace cli
