#include <vector>

#include "use.hpp"

bool plain_file_works() {
  return answers_are_right<std::vector>(thrust::host) && answers_are_right<std::vector>(thrust::device);
}
