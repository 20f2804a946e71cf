#include "algebra/transform/transform.hpp"

#include "algebra/polynomial/product.hpp"
#include "algebra/transform/additive_fft.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace nimbers::detail {
namespace {

std::size_t longer_of(const PolynomialPair& pair) noexcept {
    return std::max(pair.first.size(), pair.second.size());
}

/// A 2 by 2 matrix of polynomials, transformed. It multiplies a long column a block at a time.
class TransformedMatrix {
public:
    TransformedMatrix(const Transform& transform, std::span<const PolynomialPair, 2> matrix, std::size_t count)
        : transform_{transform}, count_{count}, spectra_{transform, 6} {
        for (std::size_t j = 0; j < 2; ++j) {
            transform.forward(spectra_[j], matrix[j].first.at(0), matrix[j].first.size());
            transform.forward(spectra_[2 + j], matrix[j].second.at(0), matrix[j].second.size());
        }
    }

    void multiply(PolynomialPair& column) const {
        const StatePointer state = column.first.state();
        const std::size_t size = longer_of(column);
        const std::size_t block = transform_.length() - count_ + 1;
        column.first.resize(size);
        column.second.resize(size);
        std::array<Packed, 2> rows{Packed{state, size + count_ - 1}, Packed{state, size + count_ - 1}};
        PackedScratch part{*state, transform_.length()};
        for (std::size_t first = 0; first < size; first += block) {
            const std::size_t taken = std::min(block, size - first);
            transform_.forward(spectra_[4], column.first.at(first), taken);
            transform_.forward(spectra_[5], column.second.at(first), taken);
            for (std::size_t i = 0; i < 2; ++i) {
                const In left[]{spectra_[2 * i], spectra_[2 * i + 1]};
                const In right[]{spectra_[4], spectra_[5]};
                transform_.backward(part.at(0), 0, taken + count_ - 1, left, right);
                state->add(rows[i].at(first), rows[i].at(first), part.at(0), taken + count_ - 1);
            }
        }
        for (Packed& row : rows) trim(row);
        column = {std::move(rows[0]), std::move(rows[1])};
    }

private:
    const Transform& transform_;
    std::size_t count_; ///< The most coefficients in an entry.
    Spectra spectra_;   ///< The entries by rows, and room for a column.
};

} // namespace

TransformPointer make_transform(const StatePointer& state, const ProductShape& shape) {
    if (TransformPointer own = state->transform(shape)) return own;
    const auto bits = static_cast<unsigned>(std::countr_zero(shape.length));
    if (shape.length < AdditiveFft::shortest_shared(*state) || bits > AdditiveFft::most_bits(*state)) return nullptr;
    return std::make_unique<AdditiveFft>(state, bits);
}

void wrap_around(const FieldState& field, const Transform& transform, Out coefficients, std::size_t count) {
    const std::size_t length = transform.length();
    const std::vector<std::size_t> exponents = transform.lower_exponents();
    while (count > length) {
        const std::size_t taken = std::min(count - length, length / 2);
        count -= taken;
        for (const std::size_t exponent : exponents) {
            const Out lower = coefficients + (count - length + exponent) * field.stride();
            field.subtract(lower, lower, coefficients + count * field.stride(), taken);
        }
    }
}

void multiply_pairs(std::span<const PolynomialPair, 2> matrix, std::span<PolynomialPair> columns) {
    const std::size_t count = std::max(longer_of(matrix[0]), longer_of(matrix[1]));
    const std::size_t length = 2 * std::bit_ceil(count);
    const TransformPointer transform = make_transform(matrix[0].first.state(), {length, count, length - count + 1, 2});
    std::optional<TransformedMatrix> transformed;
    for (PolynomialPair& column : columns) {
        // A shorter column than this is quicker by the schoolbook product.
        constexpr std::size_t shortest_column = 16;
        if (transform && longer_of(column) >= shortest_column) {
            if (!transformed) transformed.emplace(*transform, matrix, count);
            transformed->multiply(column);
            continue;
        }
        PolynomialPair product{convolve(matrix[0].first, column.first), convolve(matrix[0].second, column.first)};
        add_shifted(product.first, convolve(matrix[1].first, column.second));
        add_shifted(product.second, convolve(matrix[1].second, column.second));
        column = std::move(product);
    }
}

void add_shifted(Packed& a, const Packed& b, std::size_t shift) {
    if (b.empty()) return;
    if (a.size() < shift + b.size()) a.resize(shift + b.size());
    a.state()->add(a.at(shift), a.at(shift), b.at(0), b.size());
    trim(a);
}

} // namespace nimbers::detail
