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
/// Until the end, a pivot's column keeps the multiple of its row that each row below is to gain.
class RowReducer {
public:
    RowReducer(Packed& entries, const EliminationShape& shape, WorkMeter& meter)
        : entries_{entries}, field_{*entries.state()}, shape_{shape}, meter_{meter},
          pivots_{{}, Storage{field_.stride()}}, scales_{entries.state(), std::min(shape.rows, shape.columns)} {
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
                field_.negate(at(row, run.first), gathered.at(next), run.size());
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
        PackedScratch panel{field_, height * width};
        transpose_elements(field_, panel.at(0), height, at(top, columns.first), shape_.width, height, width);
        const auto cell = [&](std::size_t row, std::size_t j) { return panel.at(j * height + row - top); };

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
            const Out scale = scales_.at(row);
            field_.invert_one(scale, cell(row, j));
            field_.negate(scale, scale, 1);
            const std::size_t below = shape_.rows - row - 1;
            const Out multiples = cell(row + 1, j);
            field_.scale(multiples, scale, multiples, below);
            const Word column_work = matrix_work(field_, below);
            for (std::size_t k = j + 1; k < width; ++k) {
                meter_.add(column_work);
                if (!field_.is_zero(cell(row, k))) field_.add_scaled(cell(row + 1, k), cell(row, k), multiples, below);
            }
        }
        transpose_elements(field_, at(top, columns.first), shape_.width, panel.at(0), height, width, height);
    }

    /// Does to some later columns what the elimination by these pivots' rows did to their own.
    void update(IndexRange pivots, IndexRange columns) {
        if (pivots.size() == 0 || columns.size() == 0) return;
        const ColumnBlock block{at(0, columns.first), shape_.width, columns.size()};
        substitute_forward(pivots, block);
        add_multiples({pivots.end, shape_.rows}, pivots, block);
    }

    void substitute_forward(IndexRange pivots, const ColumnBlock& block) {
        if (pivots.size() == 1) return;
        substitute_forward(pivots.lower_half(), block);
        add_multiples(pivots.upper_half(), pivots.lower_half(), block);
        substitute_forward(pivots.upper_half(), block);
    }

    /// Leaves the negative of the reduced form, so that here too rows are only added.
    void substitute_back(IndexRange pivots, const ColumnBlock& block) {
        if (pivots.size() == 1) {
            const Out row = at(block, pivots.first);
            return field_.scale(row, scales_.at(pivots.first), row, block.width);
        }
        substitute_back(pivots.upper_half(), block);
        add_multiples(pivots.lower_half(), pivots.upper_half(), block);
        substitute_back(pivots.lower_half(), block);
    }

    /// Within the block, each of the rows gains each pivot's row, times its own entry in that pivot's column.
    void add_multiples(IndexRange rows, IndexRange pivots, const ColumnBlock& block) {
        if (rows.size() == 0) return;
        const std::size_t depth = pivots.size();
        const std::size_t* const columns = &pivots_.columns[pivots.first];
        const bool are_adjacent = columns[depth - 1] - columns[0] < depth;
        PackedScratch gathered{field_, are_adjacent ? 0 : rows.size() * depth};
        const PackedRows multiples =
            are_adjacent ? PackedRows{at(rows.first, columns[0]), shape_.width} : PackedRows{gathered.at(0), depth};
        bool are_zero = true;
        for (std::size_t i = 0; i < rows.size(); ++i) {
            for (std::size_t k = 0; k < depth && !are_adjacent; ++k) {
                field_.copy(gathered.at(i * depth + k), at(rows.first + i, columns[k]));
            }
            are_zero = are_zero && field_.is_zero(multiples.first + i * multiples.pitch * field_.stride(), depth);
        }
        if (are_zero) return;
        const RightFactor right{entries_.state(), {at(block, pivots.first), block.pitch}, depth, block.width};
        right.add_product(at(block, rows.first), block.pitch, multiples, rows.size(), meter_);
    }

    Packed& entries_;
    const FieldState& field_;
    EliminationShape shape_;
    WorkMeter& meter_;
    Pivots pivots_;
    Packed scales_; ///< What takes each pivot to -1.
};

Pivots eliminate_bits(const FieldState& field, gf2::Matrix& bits, std::size_t columns, gf2::Form form,
                      WorkMeter& meter) {
    const Word work = elimination_work(field, {bits.rows(), columns, bits.columns()});
    Pivots pivots{gf2::eliminate(bits, columns, form, progress_on(meter, work)), Storage{field.stride()}};
    field.set_one(pivots.product.data());
    return pivots;
}

} // namespace

Word elimination_work(const FieldState& field, const EliminationShape& shape) {
    const DoubleWord steps = std::min(shape.rows, shape.columns);
    const DoubleWord block = DoubleWord{shape.rows} * shape.width;
    return matrix_work(field, steps * (block + steps * steps / 3 - steps * (shape.rows + shape.width) / 2) +
                                  steps * steps * (shape.width - steps) / 2);
}

Pivots find_pivots(const CompactArray& entries, const EliminationShape& shape, WorkMeter& meter) {
    if (suits_bits(entries, shape.rows, shape.width)) {
        gf2::Matrix bits = bit_matrix_of(entries, shape.rows, shape.width);
        return eliminate_bits(state_of(entries), bits, shape.columns, gf2::Form::echelon, meter);
    }
    Packed copy = packed_of(entries);
    return RowReducer{copy, shape, meter}.pivots();
}

Pivots reduce_rows(CompactArray& entries, const EliminationShape& shape, WorkMeter& meter) {
    const Parent parent = parent_of(entries);
    if (suits_bits(entries, shape.rows, shape.width)) {
        gf2::Matrix bits = bit_matrix_of(entries, shape.rows, shape.width);
        Pivots pivots = eliminate_bits(*parent.state, bits, shape.columns, gf2::Form::reduced_echelon, meter);
        entries = entries_of(parent, bits);
        return pivots;
    }
    FieldArray elements = std::move(entries).expanded();
    RowReducer reducer{Access::packed(elements), shape, meter};
    if (!elements.empty()) reducer.reduce();
    entries = CompactArray{std::move(elements)};
    return std::move(reducer).pivots();
}

} // namespace nimbers::detail
