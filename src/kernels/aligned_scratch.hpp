#pragma once

#include <cstddef>
#include <memory>

namespace nimbers::detail {

/// Uninitialised room for numbers, which starts a cache line so that no vector lies across two.
template <class Number>
class AlignedScratch {
public:
    explicit AlignedScratch(std::size_t count)
        : room_{std::make_unique_for_overwrite<Number[]>(count + cache_line / sizeof(Number))} {
        void* start = room_.get();
        std::size_t bytes = count * sizeof(Number) + cache_line;
        data_ = static_cast<Number*>(std::align(cache_line, count * sizeof(Number), start, bytes));
    }

    Number* data() const noexcept { return data_; }

private:
    static constexpr std::size_t cache_line = 64;

    std::unique_ptr<Number[]> room_;
    Number* data_;
};

} // namespace nimbers::detail
