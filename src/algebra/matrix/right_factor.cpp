#include "algebra/matrix/right_factor.hpp"

#include "algebra/bits.hpp"
#include "field/products.hpp"

#include <algorithm>

namespace nimbers::detail {
namespace {

gf2::Matrix pack_rows(PackedRows bytes, std::size_t rows, std::size_t columns) {
    gf2::Matrix bits{rows, columns};
    for (std::size_t row = 0; row < rows; ++row) pack_bits(bits[row].data(), bytes.first + row * bytes.pitch, columns);
    return bits;
}

} // namespace

Word matrix_work(const FieldState& field, DoubleWord products) {
    constexpr Word saved_by_bits = 16; // Tables of sums of rows, beside a byte for each entry.
    return work_of(field, is_gf2(field) ? products / saved_by_bits : products);
}

RightFactor::Method RightFactor::choose_method(const FieldState& field, std::size_t rows, std::size_t columns) {
    if (rows >= shortest_dot && columns < shortest_dot) return Method::dots;
    if (rows >= shortest_dot && is_gf2(field)) return Method::bits;
    if (field.add_matrix_product({nullptr, 0, nullptr, 0, nullptr, 0, 0, rows, columns})) return Method::by_field;
    return rows >= shortest_dot && prefers_dot(field) ? Method::dots : Method::scaled_rows;
}

RightFactor::RightFactor(const StatePointer& state, PackedRows entries, std::size_t rows, std::size_t columns)
    : entries_{entries}, kept_{state}, rows_{rows}, columns_{columns}, method_{choose_method(*state, rows, columns)} {
    if (method_ == Method::bits) {
        bits_ = pack_rows(entries, rows, columns);
    } else if (method_ == Method::dots) {
        kept_ = Packed::for_overwrite(state, rows * columns);
        transpose_elements(*state, kept_.at(0), rows, entries.first, entries.pitch, rows, columns);
    }
}

RightFactor::RightFactor(Packed entries, std::size_t rows, std::size_t columns)
    : RightFactor{entries.state(), {entries.at(0), columns}, rows, columns} {
    if (method_ == Method::by_field || method_ == Method::scaled_rows) kept_ = std::move(entries);
}

Packed RightFactor::multiply(In left, std::size_t count, WorkMeter& meter) const {
    Packed product = zeros(kept_.state(), count * columns_);
    add_product(product.at(0), columns_, {left, rows_}, count, meter);
    return product;
}

void RightFactor::add_product(Out sum, std::size_t pitch, PackedRows left, std::size_t count, WorkMeter& meter) const {
    if (rows_ == 0 || columns_ == 0) return;
    const std::size_t stride = kept_.state()->stride();
    // The first two methods prepare pieces of this matrix anew for each band; the others keep a band in the cache.
    const std::size_t band = method_ == Method::bits || method_ == Method::by_field ? 512 : 16;
    for (std::size_t top = 0; top < count; top += band) {
        add_band(sum + top * pitch * stride, pitch, {left.first + top * left.pitch * stride, left.pitch},
                 std::min(band, count - top), meter);
    }
}

void RightFactor::add_band(Out sum, std::size_t pitch, PackedRows left, std::size_t count, WorkMeter& meter) const {
    const FieldState& field = *kept_.state();
    const std::size_t stride = field.stride();
    const auto sum_at = [=](std::size_t i) { return sum + i * pitch * stride; };
    const auto left_at = [=](std::size_t i, std::size_t k) { return left.first + (i * left.pitch + k) * stride; };
    const Word work = matrix_work(field, DoubleWord{count} * rows_ * columns_);
    constexpr std::size_t least_rows_by_field = 3; // Fewer do not repay its pass over this matrix.
    switch (method_ == Method::by_field && count < least_rows_by_field ? Method::scaled_rows : method_) {
    case Method::bits: {
        meter.add(work);
        const gf2::Matrix product = gf2::product(pack_rows(left, count, rows_), bits_);
        PackedScratch row{field, columns_};
        for (std::size_t i = 0; i < count; ++i) {
            unpack_bits(row.at(0), product[i].data(), columns_);
            field.add(sum_at(i), sum_at(i), row.at(0), columns_);
        }
        break;
    }
    case Method::by_field:
        meter.add(work);
        field.add_matrix_product(
            {sum, pitch, left.first, left.pitch, entries_.first, entries_.pitch, count, rows_, columns_});
        break;
    case Method::dots: {
        constexpr std::size_t most_columns = 64;
        const std::size_t width = std::min(most_columns, columns_);
        PackedScratch dots{field, count * width};
        for (std::size_t first = 0; first < columns_; first += width) {
            const std::size_t taken = std::min(width, columns_ - first);
            for (std::size_t j = 0; j < taken; ++j) {
                meter.add(work / columns_);
                const In column = kept_.at((first + j) * rows_);
                for (std::size_t i = 0; i < count; ++i) field.dot(dots.at(i * width + j), left_at(i, 0), column, rows_);
            }
            for (std::size_t i = 0; i < count; ++i) {
                const Out part = sum_at(i) + first * stride;
                field.add(part, part, dots.at(i * width), taken);
            }
        }
        break;
    }
    case Method::scaled_rows:
        for (std::size_t k = 0; k < rows_; ++k) {
            meter.add(work / rows_);
            for (std::size_t i = 0; i < count; ++i) {
                if (field.is_zero(left_at(i, k))) continue;
                field.add_scaled(sum_at(i), left_at(i, k), entries_.first + k * entries_.pitch * stride, columns_);
            }
        }
    }
}

} // namespace nimbers::detail
