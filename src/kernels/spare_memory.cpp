#include "kernels/spare_memory.hpp"

#include <bit>
#include <new>
#include <utility>

namespace nimbers::detail {
namespace {

/// A request of n binary digits, for n below this, gets 2^n bytes. A sanitizer must see each at its true size.
#ifdef NIMBERS_INSTRUMENTED
constexpr std::size_t kept_sizes = 1;
#else
constexpr std::size_t kept_sizes = 20;
#endif

/// This outlives the thread's other objects, whose destructors may take products.
struct Spares {
    void* by_size[kept_sizes];
    bool closed;
};
constinit thread_local Spares spares{};

struct SparesCloser {
    ~SparesCloser() {
        spares.closed = true;
        for (void*& memory : spares.by_size) ::operator delete(std::exchange(memory, nullptr));
    }
};

} // namespace

void* borrow_memory(std::size_t bytes) {
    const std::size_t digits = std::bit_width(bytes);
    if (digits >= kept_sizes || spares.closed) return ::operator new(bytes);
    if (spares.by_size[digits] != nullptr) return std::exchange(spares.by_size[digits], nullptr);
    [[maybe_unused]] thread_local const SparesCloser closer;
    return ::operator new(std::size_t{1} << digits);
}

void give_back_memory(void* memory, std::size_t bytes) noexcept {
    const std::size_t digits = std::bit_width(bytes);
    if (digits < kept_sizes && !spares.closed) memory = std::exchange(spares.by_size[digits], memory);
    if (memory != nullptr) ::operator delete(memory);
}

} // namespace nimbers::detail
