#include "algebra/matrix/right_factor.hpp"

#include "algebra/bits.hpp"
#include "field/products.hpp"

#include <algorithm>

namespace nimbers::detail {

Word matrix_work(const FieldState& field, DoubleWord products) {
    constexpr Word saved_by_bits = 16; // Tables of sums of rows, beside a byte for each entry.
    return work_of(field, is_gf2(field) ? products / saved_by_bits : products);
}

RightFactor::Method RightFactor::choose_method(const FieldState& field, std::size_t rows, std::size_t columns) {
    if (rows >= shortest_dot && columns < shortest_dot) return Method::dots;
    if (rows >= shortest_dot && is_gf2(field)) return Method::bits;
    if (field.add_matrix_product({nullptr, 0, nullptr, nullptr, 0, 0, rows, columns})) return Method::by_field;
    return rows >= shortest_dot && prefers_dot(field) ? Method::dots : Method::scaled_rows;
}

RightFactor::RightFactor(Packed entries, std::size_t rows, std::size_t columns)
    : entries_{std::move(entries)}, rows_{rows}, columns_{columns},
      method_{choose_method(*entries_.state(), rows, columns)} {
    if (method_ == Method::bits) {
        bits_ = bit_matrix_of(entries_.at(0), rows, columns);
        entries_ = Packed{entries_.state()};
    } else if (method_ == Method::dots) {
        Packed transposed = Packed::for_overwrite(entries_.state(), entries_.size());
        transpose_elements(*entries_.state(), transposed.at(0), entries_.at(0), rows, columns);
        entries_ = std::move(transposed);
    }
}

Packed RightFactor::multiply(In left, std::size_t count, WorkMeter& meter) const {
    Packed product = zeros(entries_.state(), count * columns_);
    add_product(product.at(0), columns_, left, count, meter);
    return product;
}

void RightFactor::add_product(Out sum, std::size_t pitch, In left, std::size_t count, WorkMeter& meter) const {
    if (rows_ == 0 || columns_ == 0) return;
    const std::size_t stride = entries_.state()->stride();
    // The first two methods prepare pieces of this matrix anew for each band; the others keep a band in the cache.
    const std::size_t band = method_ == Method::bits ? 512 : method_ == Method::by_field ? 192 : 16;
    for (std::size_t top = 0; top < count; top += band) {
        add_band(sum + top * pitch * stride, pitch, left + top * rows_ * stride, std::min(band, count - top), meter);
    }
}

void RightFactor::add_band(Out sum, std::size_t pitch, In left, std::size_t count, WorkMeter& meter) const {
    const FieldState& field = *entries_.state();
    const auto sum_at = [&](std::size_t i) { return sum + i * pitch * field.stride(); };
    const auto left_at = [&](std::size_t i, std::size_t k) { return left + (i * rows_ + k) * field.stride(); };
    const auto count_work = [&](std::size_t entries) { meter.add(matrix_work(field, DoubleWord{count} * entries)); };
    switch (method_) {
    case Method::bits: {
        count_work(rows_ * columns_);
        const gf2::Matrix product = gf2::product(bit_matrix_of(left, count, rows_), bits_);
        PackedScratch row{field, columns_};
        for (std::size_t i = 0; i < count; ++i) {
            unpack_bits(row.at(0), product[i].data(), columns_);
            field.add(sum_at(i), sum_at(i), row.at(0), columns_);
        }
        break;
    }
    case Method::by_field:
        count_work(rows_ * columns_);
        field.add_matrix_product({sum, pitch, left, entries_.at(0), columns_, count, rows_, columns_});
        break;
    case Method::dots: {
        constexpr std::size_t most_columns = 64;
        const std::size_t width = std::min(most_columns, columns_);
        PackedScratch dots{field, count * width};
        for (std::size_t first = 0; first < columns_; first += width) {
            const std::size_t taken = std::min(width, columns_ - first);
            for (std::size_t j = 0; j < taken; ++j) {
                count_work(rows_);
                const In column = entries_.at((first + j) * rows_);
                for (std::size_t i = 0; i < count; ++i) field.dot(dots.at(i * width + j), left_at(i, 0), column, rows_);
            }
            for (std::size_t i = 0; i < count; ++i) {
                const Out part = sum_at(i) + first * field.stride();
                field.add(part, part, dots.at(i * width), taken);
            }
        }
        break;
    }
    case Method::scaled_rows:
        for (std::size_t k = 0; k < rows_; ++k) {
            count_work(columns_);
            for (std::size_t i = 0; i < count; ++i) {
                if (field.is_zero(left_at(i, k))) continue;
                field.add_scaled(sum_at(i), left_at(i, k), entries_.at(k * columns_), columns_);
            }
        }
    }
}

} // namespace nimbers::detail
