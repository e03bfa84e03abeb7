#include <stdexcept>

#include "gpu.hpp"

namespace cli {

std::string gpu_problem() { return "this program was built without CUDA"; }

warpsift::search_stream<char> gpu_search_stream(const warpsift::pattern_set& /*patterns*/,
                                                const warpsift::search_options& /*options*/,
                                                const warpsift::search_stream<char>::sink& /*sink*/,
                                                const warpsift::stream_limits& /*limits*/) {
  throw warpsift::cuda_error(0, gpu_problem());
}

byte_counter gpu_byte_counter() { throw std::logic_error(gpu_problem()); }

}  // namespace cli
