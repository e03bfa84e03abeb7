// What device tests need to show that a call keeps to its stream and its allocator.
#pragma once

#include <cuda_runtime.h>
#include <doctest/doctest.h>
#include <thrust/execution_policy.h>
#include <warpsift/detail/base/device.cuh>

#include <atomic>
#include <chrono>
#include <cstddef>
#include <thread>
#include <vector>

namespace test {

/// Runs `body` with the shared memory of Turing, and with that of Ampere's and Blackwell's desktop GPUs.
template <class Body>
void on_smaller_gpus(const Body& body) {
  struct restore {
    int before = warpsift::detail::shared_limit;
    ~restore() { warpsift::detail::shared_limit = before; }
  } const guard;
  for (const int kib : {64, 99}) {
    CAPTURE(kib);
    warpsift::detail::shared_limit = kib << 10;
    body();
  }
}

class stream {
 public:
  stream() { REQUIRE(cudaStreamCreateWithFlags(&handle_, cudaStreamNonBlocking) == cudaSuccess); }
  ~stream() { cudaStreamDestroy(handle_); }
  stream(const stream&) = delete;
  stream& operator=(const stream&) = delete;

  [[nodiscard]] auto policy() const { return thrust::cuda::par_nosync.on(handle_); }
  [[nodiscard]] cudaStream_t handle() const { return handle_; }

  void wait() const { REQUIRE(cudaStreamSynchronize(handle_) == cudaSuccess); }

  /// Captures `enqueue` in a graph, which fails if it waits or calls cudaMalloc, and runs the graph `runs` times.
  template <class Enqueue>
  void replay(int runs, const Enqueue& enqueue) const {
    cudaGraph_t graph = nullptr;
    cudaGraphExec_t ready = nullptr;
    REQUIRE(cudaDeviceSynchronize() == cudaSuccess);
    REQUIRE(cudaStreamBeginCapture(handle_, cudaStreamCaptureModeGlobal) == cudaSuccess);
    enqueue();
    REQUIRE(cudaStreamEndCapture(handle_, &graph) == cudaSuccess);
    CHECK(allocations_in(graph) == 0);
    REQUIRE(cudaGraphInstantiate(&ready, graph) == cudaSuccess);
    for (int run = 0; run < runs; ++run) REQUIRE(cudaGraphLaunch(ready, handle_) == cudaSuccess);
    wait();
    cudaGraphExecDestroy(ready);
    cudaGraphDestroy(graph);
  }

  /// Whether `enqueue` returns while the stream is still held up by earlier work. It runs once beforehand, because
  /// CUDA may wait for the device when it first loads a kernel.
  template <class Enqueue>
  [[nodiscard]] bool returns_while_busy(const Enqueue& enqueue) const {
    enum state : std::uint8_t { held, released, gave_up };
    REQUIRE(cudaDeviceSynchronize() == cudaSuccess);
    enqueue();
    wait();
    std::atomic<int> gate{held};
    const auto hold = [](void* address) {
      auto& shared = *static_cast<std::atomic<int>*>(address);
      for (int waited = 0; waited < 5000 && shared == held; ++waited) {
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
      }
      shared = gave_up;
    };
    REQUIRE(cudaLaunchHostFunc(handle_, hold, &gate) == cudaSuccess);
    enqueue();
    const bool in_time = gate.exchange(released) == held;
    wait();
    return in_time;
  }

 private:
  static int allocations_in(cudaGraph_t graph) {
    std::size_t count = 0;
    cudaGraphGetNodes(graph, nullptr, &count);
    std::vector<cudaGraphNode_t> nodes(count);
    cudaGraphGetNodes(graph, nodes.data(), &count);
    int allocations = 0;
    for (cudaGraphNode_t node : nodes) {
      cudaGraphNodeType type{};
      cudaGraphNodeGetType(node, &type);
      if (type == cudaGraphNodeTypeMemAlloc) ++allocations;
    }
    return allocations;
  }

  cudaStream_t handle_ = nullptr;
};

/// Counts its calls, and hands out memory at odd addresses.
struct odd_allocator {
  using value_type = char;

  char* allocate(std::ptrdiff_t bytes) {
    if (bytes > most_bytes) throw std::bad_alloc();
    void* memory = nullptr;
    REQUIRE(cudaMalloc(&memory, static_cast<std::size_t>(bytes) + 1) == cudaSuccess);
    ++calls;
    ++live;
    return static_cast<char*>(memory) + 1;
  }

  void deallocate(char* memory, std::size_t /*bytes*/) {
    cudaFree(memory - 1);
    --live;
  }

  std::ptrdiff_t most_bytes = std::ptrdiff_t{1} << 40;
  int calls = 0;
  int live = 0;
};

}  // namespace test
