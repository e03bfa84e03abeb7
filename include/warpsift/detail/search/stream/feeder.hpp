// How a stream copies and pins its text.
#pragma once

#include <warpsift/detail/base/pages.hpp>
#include <warpsift/detail/base/parallel.hpp>

#include <memory>

namespace warpsift::detail::search {

/// For the host. device_feeder.cuh has the GPU's.
template <class Policy, bool OnDevice = runs_on_device<Policy>>
struct feeder {
  static constexpr bool in_background = false;  // the search has the cores already

  explicit feeder(const Policy& given) : policy(given) {}

  Policy policy;

  void copy(void* to, const void* from, i64 bytes) const {
    detail::for_each_piece(policy, bytes, 256 << 10, [&](i64 /*piece*/, interval part) { copy_part(to, from, part); });
  }

  [[nodiscard]] static std::shared_ptr<void> pin(void* /*memory*/, i64 /*bytes*/) { return nullptr; }
};

}  // namespace warpsift::detail::search
