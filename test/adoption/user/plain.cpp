#include "calls.hpp"

int main() try { return user::all_calls_work<std::vector>(thrust::host) ? 0 : 1; } catch (...) {
  return 1;
}
