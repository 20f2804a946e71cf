#pragma once

// The headers in this folder are compiled once for each instruction set. They keep everything in an unnamed namespace
// and use no template of the standard library, so that the linker can never merge one kernel's code into another's.

#include "kernels/kernel.hpp"
#include "kernels/spare_memory.hpp"

#include <cstddef>
#include <cstdint>
#include <cstring>

// The fixed-size recursions are meant to vanish into straight-line code. An instrumented build would take minutes
// over that, and gain nothing.
#if defined(__OPTIMIZE__) && !defined(NIMBERS_INSTRUMENTED)
#define NIMBERS_INLINE [[gnu::always_inline]] inline
#define NIMBERS_UNROLL _Pragma("GCC unroll 32")
#else
#define NIMBERS_INLINE inline
#define NIMBERS_UNROLL
#endif

namespace nimbers::detail {
namespace {

using std::size_t;

/// Element `index` of an array of any alignment.
template <class T>
NIMBERS_INLINE T read(const void* array, size_t index = 0) {
    T value;
    std::memcpy(&value, static_cast<const char*>(array) + index * sizeof(T), sizeof(T));
    return value;
}

template <class T>
NIMBERS_INLINE void write(void* array, size_t index, T value) {
    std::memcpy(static_cast<char*>(array) + index * sizeof(T), &value, sizeof(T));
}

NIMBERS_INLINE const void* advance(const void* array, size_t bytes) {
    return static_cast<const char*>(array) + bytes;
}
NIMBERS_INLINE void* advance(void* array, size_t bytes) {
    return static_cast<char*>(array) + bytes;
}

NIMBERS_INLINE size_t lesser(size_t a, size_t b) {
    return a < b ? a : b;
}

/// Hides where a value came from. Otherwise g++ regroups sums, repeats loads and folds each address into its loads,
/// which on x86 takes up to half as many operations again.
template <class T>
NIMBERS_INLINE void keep_in_register([[maybe_unused]] T& value) {
#ifdef __AVX2__
    if constexpr (sizeof(T) <= 8) {
        asm("" : "+r"(value));
    } else if constexpr (sizeof(T) <= 32 && !__is_class(T)) {
        asm("" : "+x"(value));
    }
#endif
}

/// Uninitialised working memory, aligned for any vector, and on the stack while it is small.
template <size_t StackBytes = 2048>
class Scratch {
public:
    explicit Scratch(size_t words) {
        if (words * sizeof(Word) <= StackBytes) return;
        heap_bytes_ = words * sizeof(Word) + alignment;
        heap_ = borrow_memory(heap_bytes_);
        start_ = advance(heap_, -reinterpret_cast<std::uintptr_t>(heap_) % alignment);
    }
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch() {
        if (heap_ != nullptr) give_back_memory(heap_, heap_bytes_);
    }

    void* data() { return start_; }
    Word* words() { return static_cast<Word*>(start_); }

private:
    static constexpr size_t alignment = 64;
    alignas(alignment) unsigned char stack_[StackBytes];
    void* heap_ = nullptr;
    size_t heap_bytes_ = 0;
    void* start_ = stack_;
};

/// `out` is an operand or apart from it.
template <class Vector>
void add_bytes(void* out, const void* a, const void* b, size_t bytes) {
    size_t done = 0;
    const auto add_all = [&]<class T>(T) {
        for (; bytes - done >= sizeof(T); done += sizeof(T)) {
            write<T>(advance(out, done), 0, read<T>(advance(a, done)) ^ read<T>(advance(b, done)));
        }
    };
    add_all(typename Vector::Value{});
    add_all(Word{});
    add_all(std::uint8_t{});
}

} // namespace
} // namespace nimbers::detail
