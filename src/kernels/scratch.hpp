#pragma once

#include <array>
#include <cstddef>
#include <memory>

namespace nimbers::detail {

/// Uninitialised room for numbers, which is on the stack unless there are many.
template <class Number>
class DigitScratch {
public:
    explicit DigitScratch(std::size_t count) {
        if (count > near_.size()) far_ = std::make_unique_for_overwrite<Number[]>(count);
    }

    Number* data() noexcept { return far_ ? far_.get() : near_.data(); }

private:
    std::array<Number, 1024 / sizeof(Number)> near_;
    std::unique_ptr<Number[]> far_;
};

} // namespace nimbers::detail
