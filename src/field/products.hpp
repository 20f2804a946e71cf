#pragma once

// What a field may supply to speed up products of polynomials and of matrices.

#include "field/state.hpp"

#include <span>
#include <vector>

namespace nimbers::detail {

/// Whether a field whose elements are polynomials should multiply polynomials over itself by Kronecker's substitution,
/// as one long product over its base. Longer ones are halved first, since that product takes many times their memory.
inline bool suits_substitution(const FieldState& field, std::size_t longer, std::size_t shorter) noexcept {
    constexpr std::size_t least_count = 8; // From timing both ways.
    constexpr std::size_t most_bytes = std::size_t{1} << 25;
    return shorter >= least_count && longer + shorter <= most_bytes / field.stride();
}

/// sum += left * right, for matrices that are stored by rows. `sum` shares no entry with the others.
struct MatrixProduct {
    FieldState::Out sum;
    std::size_t sum_pitch; ///< How many elements apart its rows start.
    FieldState::In left;   ///< rows by depth.
    std::size_t left_pitch;
    FieldState::In right; ///< depth by columns.
    std::size_t right_pitch;
    std::size_t rows;
    std::size_t depth;
    std::size_t columns;
};

/// What a Transform must hold: sums of `terms` products, whose factors have at most these many coefficients.
struct ProductShape {
    std::size_t length; ///< A power of two, and no less than either count.
    std::size_t left_count;
    std::size_t right_count;
    std::size_t terms = 1;
};

/// Takes polynomials to *spectra*, in which a product costs linear time; so a factor of several products is
/// transformed once, and a sum of products is transformed back once. Products are modulo a sparse polynomial of
/// degree length(). A spectrum is spectrum_bytes() bytes, at best aligned to a cache line.
class Transform {
public:
    using In = FieldState::In;
    using Out = FieldState::Out;

    Transform(const Transform&) = delete;
    Transform& operator=(const Transform&) = delete;
    virtual ~Transform() = default;

    std::size_t length() const noexcept { return length_; }
    std::size_t spectrum_bytes() const noexcept { return spectrum_bytes_; }
    /// The modulus is the sum of x^length() and of x^e for each e here. None is above half the length.
    virtual std::vector<std::size_t> lower_exponents() const = 0;

    virtual void forward(Out spectrum, In coefficients, std::size_t count) const = 0;
    /// Writes `count` coefficients, from number `first` on, of the sum of the products left[i] * right[i].
    virtual void backward(Out coefficients, std::size_t first, std::size_t count, std::span<const In> left,
                          std::span<const In> right) const = 0;

protected:
    Transform(std::size_t length, std::size_t spectrum_bytes) noexcept
        : length_{length}, spectrum_bytes_{spectrum_bytes} {}

private:
    std::size_t length_;
    std::size_t spectrum_bytes_;
};

} // namespace nimbers::detail
