#include "algebra/matrix/row_reduction.hpp"

#include "algebra/bits.hpp"

#include <algorithm>

namespace nimbers::detail {
namespace {

/// The rows or columns from `first` up to `end`.
struct IndexRange {
    std::size_t first;
    std::size_t end;

    std::size_t size() const noexcept { return end - first; }
    IndexRange lower_half() const noexcept { return {first, first + size() / 2}; }
    IndexRange upper_half() const noexcept { return {first + size() / 2, end}; }
};

/// Some columns of a matrix, from row 0 down.
struct ColumnBlock {
    Out top;
    std::size_t pitch;
    std::size_t width;
};

/// Up to this many columns are eliminated one at a time. A field with no quicker product of matrices than adding
/// multiples of rows gains only the use of the cache from one, and loses by short rows.
std::size_t widest_panel(const FieldState& field) noexcept {
    if (field.base() == nullptr || prefers_dot(field)) return 16;
    return std::clamp<std::size_t>(4096 / field.stride(), 16, 512);
}

/// Eliminates in the left half of the columns, brings the right half up to date by products, and eliminates there.
/// Until the end, a pivot's column keeps the multiple of its row that each other row is to lose.
class RowReducer {
public:
    RowReducer(Packed& entries, const EliminationShape& shape, WorkMeter& meter)
        : entries_{entries}, field_{*entries.state()}, shape_{shape}, meter_{meter},
          pivots_{{}, Storage{field_.stride()}}, inverses_{entries.state(), std::min(shape.rows, shape.columns)} {
        field_.set_one(pivots_.product.data());
        eliminate({0, shape.columns});
    }

    Pivots pivots() && { return std::move(pivots_); }

    void reduce() {
        update({0, rank()}, {shape_.columns, shape_.width});
        std::vector<IndexRange> free_columns;
        for (std::size_t k = 0, first = 0; k <= rank(); ++k) {
            const std::size_t end = k < rank() ? pivots_.columns[k] : shape_.width;
            if (end > first) free_columns.push_back({first, end});
            first = end + 1;
        }
        const std::size_t width = shape_.width - rank();
        Packed gathered = Packed::for_overwrite(entries_.state(), rank() * width);
        for (std::size_t row = 0, next = 0; row < rank(); ++row) {
            for (const IndexRange& run : free_columns) {
                field_.copy(gathered.at(next), at(row, run.first), run.size());
                next += run.size();
            }
        }
        if (!gathered.empty()) substitute_back({0, rank()}, {gathered.at(0), width, width});

        for (std::size_t row = 0; row < shape_.rows; ++row) field_.set_zero(at(row, 0), shape_.columns);
        for (std::size_t row = 0, next = 0; row < rank(); ++row) {
            field_.set_one(at(row, pivots_.columns[row]));
            for (const IndexRange& run : free_columns) {
                field_.copy(at(row, run.first), gathered.at(next), run.size());
                next += run.size();
            }
        }
    }

private:
    std::size_t rank() const noexcept { return pivots_.columns.size(); }
    Out at(std::size_t row, std::size_t column) noexcept { return entries_.at(row * shape_.width + column); }
    Out at(const ColumnBlock& block, std::size_t row) const noexcept {
        return block.top + row * block.pitch * field_.stride();
    }

    void eliminate(IndexRange columns) {
        const std::size_t top = rank();
        if (top == shape_.rows || columns.size() == 0) return;
        const std::size_t panel = widest_panel(field_);
        if (columns.size() <= panel) return eliminate_panel(columns);
        const std::size_t middle = columns.first + (columns.size() / panel + 1) / 2 * panel;
        eliminate({columns.first, middle});
        update({top, rank()}, {middle, columns.end});
        eliminate({middle, columns.end});
    }

    /// Works on the transpose, so that the field's batches run down the long columns.
    void eliminate_panel(IndexRange columns) {
        const std::size_t top = rank();
        const std::size_t height = shape_.rows - top;
        const std::size_t width = columns.size();
        PackedScratch rows{field_, height * width};
        PackedScratch panel{field_, height * width};
        for (std::size_t i = 0; i < height; ++i) field_.copy(rows.at(i * width), at(top + i, columns.first), width);
        transpose_elements(field_, panel.at(0), rows.at(0), height, width);
        const auto cell = [&](std::size_t row, std::size_t j) { return panel.at(j * height + row - top); };

        Storage factor{field_.stride()};
        const Out product = pivots_.product.data();
        for (std::size_t j = 0; j < width; ++j) {
            const std::size_t row = rank();
            std::size_t found = row;
            while (found < shape_.rows && field_.is_zero(cell(found, j))) ++found;
            if (found == shape_.rows) continue;
            if (found != row) {
                std::swap_ranges(at(row, 0), at(row + 1, 0), at(found, 0));
                for (std::size_t k = 0; k < width; ++k)
                    std::swap_ranges(cell(row, k), cell(row + 1, k), cell(found, k));
                field_.negate(product, product, 1);
            }
            pivots_.columns.push_back(columns.first + j);
            field_.multiply_one(product, product, cell(row, j));
            field_.invert_one(inverses_.at(row), cell(row, j));
            for (std::size_t k = j + 1; k < width; ++k) {
                meter_.add(matrix_work(field_, shape_.rows - row));
                if (field_.is_zero(cell(row, k))) continue;
                field_.multiply_one(cell(row, k), cell(row, k), inverses_.at(row));
                field_.negate(factor.data(), cell(row, k), 1);
                field_.add_scaled(cell(row + 1, k), factor.data(), cell(row + 1, j), shape_.rows - row - 1);
            }
        }
        transpose_elements(field_, rows.at(0), panel.at(0), width, height);
        for (std::size_t i = 0; i < height; ++i) field_.copy(at(top + i, columns.first), rows.at(i * width), width);
    }

    /// Does to some later columns what the elimination by these pivots' rows did to their own.
    void update(IndexRange pivots, IndexRange columns) {
        if (pivots.size() == 0 || columns.size() == 0) return;
        const ColumnBlock block{at(0, columns.first), shape_.width, columns.size()};
        substitute_forward(pivots, block);
        subtract_multiples({pivots.end, shape_.rows}, pivots, block);
    }

    void substitute_forward(IndexRange pivots, const ColumnBlock& block) {
        if (pivots.size() == 1) {
            const Out row = at(block, pivots.first);
            return field_.scale(row, inverses_.at(pivots.first), row, block.width);
        }
        substitute_forward(pivots.lower_half(), block);
        subtract_multiples(pivots.upper_half(), pivots.lower_half(), block);
        substitute_forward(pivots.upper_half(), block);
    }

    void substitute_back(IndexRange pivots, const ColumnBlock& block) {
        if (pivots.size() == 1) return;
        substitute_back(pivots.upper_half(), block);
        subtract_multiples(pivots.lower_half(), pivots.upper_half(), block);
        substitute_back(pivots.lower_half(), block);
    }

    /// Within the block, each of the rows loses each pivot's row, times its own entry in that pivot's column.
    void subtract_multiples(IndexRange rows, IndexRange pivots, const ColumnBlock& block) {
        const std::size_t depth = pivots.size();
        const std::size_t* const columns = &pivots_.columns[pivots.first];
        const std::size_t run = columns[depth - 1] - columns[0] < depth ? depth : 1;
        PackedScratch multiples{field_, rows.size() * depth};
        for (std::size_t i = 0; i < rows.size(); ++i) {
            for (std::size_t k = 0; k < depth; k += run) {
                field_.copy(multiples.at(i * depth + k), at(rows.first + i, columns[k]), run);
            }
        }
        if (field_.is_zero(multiples.at(0), rows.size() * depth)) return;

        Packed negated = Packed::for_overwrite(entries_.state(), depth * block.width);
        for (std::size_t k = 0; k < depth; ++k) {
            field_.negate(negated.at(k * block.width), at(block, pivots.first + k), block.width);
        }
        const RightFactor right{std::move(negated), depth, block.width};
        right.add_product(at(block, rows.first), block.pitch, multiples.at(0), rows.size(), meter_);
    }

    Packed& entries_;
    const FieldState& field_;
    EliminationShape shape_;
    WorkMeter& meter_;
    Pivots pivots_;
    Packed inverses_; ///< Of the pivots.
};

Pivots eliminate_bits(const FieldState& field, gf2::Matrix& bits, std::size_t columns, gf2::Form form,
                      WorkMeter& meter) {
    const Word panel_work = elimination_work(field, {bits.rows(), columns, bits.columns()}) / (columns / 64 + 1);
    Pivots pivots{gf2::eliminate(bits, columns, form, [&](std::size_t, std::size_t) { meter.add(panel_work); }),
                  Storage{field.stride()}};
    field.set_one(pivots.product.data());
    return pivots;
}

/// Packing pads each row to a word, which would swell a matrix of very few columns.
bool suits_bits(const Packed& entries, const EliminationShape& shape) noexcept {
    return is_gf2(*entries.state()) && shape.width >= sizeof(Word);
}

} // namespace

Word elimination_work(const FieldState& field, const EliminationShape& shape) {
    const DoubleWord steps = std::min(shape.rows, shape.columns);
    const DoubleWord block = DoubleWord{shape.rows} * shape.width;
    return matrix_work(field, steps * (block + steps * steps / 3 - steps * (shape.rows + shape.width) / 2) +
                                  steps * steps * (shape.width - steps) / 2);
}

Pivots find_pivots(const Packed& entries, const EliminationShape& shape, WorkMeter& meter) {
    if (suits_bits(entries, shape)) {
        gf2::Matrix bits = bit_matrix_of(entries.at(0), shape.rows, shape.width);
        return eliminate_bits(*entries.state(), bits, shape.columns, gf2::Form::echelon, meter);
    }
    Packed copy = entries;
    return RowReducer{copy, shape, meter}.pivots();
}

Pivots reduce_rows(Packed& entries, const EliminationShape& shape, WorkMeter& meter) {
    if (suits_bits(entries, shape)) {
        gf2::Matrix bits = bit_matrix_of(entries.at(0), shape.rows, shape.width);
        Pivots pivots = eliminate_bits(*entries.state(), bits, shape.columns, gf2::Form::reduced_echelon, meter);
        for (std::size_t row = 0; row < shape.rows; ++row) {
            unpack_bits(entries.at(row * shape.width), bits[row].data(), shape.width);
        }
        return pivots;
    }
    RowReducer reducer{entries, shape, meter};
    if (!entries.empty()) reducer.reduce();
    return std::move(reducer).pivots();
}

} // namespace nimbers::detail
