#pragma once

#include <nimbers/core/errors.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace nimbers::detail {

/// The text of a polynomial with the stars that people leave out, as in 3x, x(x+1) and (x+1)(x+2), put in.
class WithProductSigns {
public:
    /// Throws as next_token does.
    explicit WithProductSigns(std::string_view typed);

    const std::string& text() const noexcept { return text_; }
    /// A place in text(), as one in what was typed.
    Place typed_place(Place place) const;

private:
    std::string text_;
    std::vector<std::size_t> stars_; ///< Where in text() they were put.
};

} // namespace nimbers::detail
