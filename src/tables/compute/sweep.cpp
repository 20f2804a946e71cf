#include "tables/compute/sweep.hpp"

#include <nimbers/core/limits.hpp>
#include <nimbers/core/threads.hpp>

#include "core/text.hpp"

#include <algorithm>
#include <cmath>

namespace nimbers::detail {
namespace {

/// The blocks in hand at one time are sized to hold about 8 MiB of numbers, however many threads there are.
constexpr std::size_t sweep_bytes = std::size_t{1} << 23;
constexpr std::size_t sweep_block_bytes = std::size_t{1} << 19;
constexpr std::size_t lone_block_bytes = std::size_t{1} << 17;

Integer length_of(const TableDefinition& table, Axis axis, const TableRange& range) {
    if (range.first > range.last) {
        throw DomainError{std::string{axis == Axis::row ? "the rows" : "the columns"} + " run backwards, from " +
                          abbreviate(range.first) + " to " + abbreviate(range.last)};
    }
    table.check_index(axis, range.first);
    table.check_index(axis, range.last);
    return range.last - range.first + 1;
}

void check_table_entries(const Integer& entries) {
    if (entries <= limits::table_entries) return;
    throw LimitExceeded{"a table is limited to 2^32 entries, and this one has " + abbreviate(entries) +
                        "\nmake it a window at a time"};
}

void check_table_bits(std::uint64_t bits, std::uint64_t entries, std::size_t entry_bits) {
    if (bits <= limits::table_bits) return;
    throw LimitExceeded{"a table is limited to 2^40 bits, and this one has " + std::to_string(entries) +
                        " entries of up to " + std::to_string(entry_bits) + " bits\nmake it a window at a time"};
}

/// Computes each column of a block with its own computer.
void compute_side_by_side(std::vector<EntryComputer>& computers, EntryBlock& block) {
    const std::size_t width = computers.size();
    std::vector<EntryBlock> parts(std::min(width, block.xs.size()));
    for (std::size_t first = 0; first < parts.size(); ++first) {
        for (std::size_t i = first; i < block.xs.size(); i += width) parts[first].xs.append_from(block.xs, i);
        computers[block.ys.words()[first]].compute(parts[first]);
    }
    for (std::size_t i = 0; i < block.xs.size(); ++i) block.entries.append_from(parts[i % width].entries, i / width);
}

} // namespace

WindowPlace antidiagonal_place(Word position) {
    auto diagonal = static_cast<Word>(std::sqrt(2 * static_cast<double>(position))) + 1;
    while (diagonal * (diagonal + 1) / 2 > position) --diagonal;
    const Word column = position - diagonal * (diagonal + 1) / 2;
    return {diagonal - column, column};
}

Sweep::Sweep(const TableDefinition& table, TableWindow window, Order order, const Job& job)
    : tables_{&table}, window_{std::move(window)}, order_{order}, job_{&job} {
    if (!table.has_columns()) window_.columns = {0, 0};
    Integer height = length_of(table, Axis::row, window_.rows);
    Integer width = length_of(table, Axis::column, window_.columns);
    if (order == Order::antidiagonals) height = width = std::min(height, width);
    const Integer size = order == Order::rows ? height * width : height * (height + 1) / 2;
    check_table_entries(size);
    height_ = low_word(height);
    width_ = low_word(width);
    size_ = low_word(size);

    bound_ = table.bound(window_.rows.first + (height_ - 1), window_.columns.first + (width_ - 1));
    entry_bits_ = bound_ ? bit_length(*bound_) : estimate_bits({height_ - 1, width_ - 1});
    check_table_bits(size_ * entry_bits_, size_, entry_bits_);
}

Sweep::Sweep(std::vector<const TableDefinition*> columns, const TableRange& rows, const Job& job)
    : tables_{std::move(columns)}, window_{rows, {0, Integer{tables_.size()} - 1}}, order_{Order::rows}, job_{&job},
      width_{tables_.size()} {
    if (tables_.empty()) throw DomainError{"a table needs at least one column"};
    std::uint64_t row_bits = 0;
    for (std::size_t index = 0; index < width_; ++index) {
        const TableDefinition& column = *tables_[index];
        if (column.has_columns()) {
            throw DomainError{"a column is an expression in x alone, and " + quote(column.expression()) + " uses y"};
        }
        if (column.arithmetic() != table().arithmetic()) throw DomainError{"the columns are not all in one field"};
        const Sweep alone = part(index);
        height_ = alone.height_;
        entry_bits_ = std::max(entry_bits_, alone.entry_bits_);
        row_bits += alone.entry_bits_;
    }
    check_table_entries(Integer{height_} * width_);
    size_ = height_ * width_;
    check_table_bits(height_ * row_bits, size_, entry_bits_);
}

/// The corners tell how large the entries get, and meet most limits before any work is lost.
std::size_t Sweep::estimate_bits(const WindowPlace& last) const {
    constexpr std::uint64_t few_entries = 8;
    if (size_ <= few_entries) return limits::label_bits;
    EntryComputer computer{table(), job_->stop};
    std::size_t bits = 0;
    for (const auto [row, column] : {last, WindowPlace{last.row, 0}, WindowPlace{0, last.column}}) {
        if (order_ == Order::antidiagonals && row + column > last.row) continue;
        const auto entry = computer.at(window_.rows.first + row, window_.columns.first + column);
        if (entry) bits = std::max(bits, bit_length(*entry));
        if (width_ == 1) break;
    }
    return bits;
}

void Sweep::place(Block& block, std::uint64_t count) const {
    const Integer& x = window_.rows.first;
    const Integer& y = window_.columns.first;
    block.clear();
    if (width_ == 1) {
        block.xs.append_run(x, block.first, 1, count);
        block.ys.append_run(y, 0, 0, count);
        return;
    }
    const bool by_rows = order_ == Order::rows;
    for (std::uint64_t position = block.first, end = block.first + count; position < end;) {
        const auto [row, column] =
            by_rows ? WindowPlace{position / width_, position % width_} : antidiagonal_place(position);
        const std::uint64_t run = std::min(end - position, by_rows ? width_ - column : row + 1);
        block.xs.append_run(x, row, by_rows ? 0 : -1, run);
        block.ys.append_run(y, column, 1, run);
        position += run;
    }
}

void Sweep::run(std::string_view task, const Step& process, const Step& consume) const {
    std::vector<std::vector<EntryComputer>> computers(most_workers);
    const auto compute = [&](Block& block) {
        std::vector<EntryComputer>& own = computers[block.worker];
        own.reserve(tables_.size());
        while (own.size() < tables_.size()) own.emplace_back(*tables_[own.size()], job_->stop);
        has_several_tables() ? compute_side_by_side(own, block) : own.front().compute(block);
        process(block);
    };
    run_places(task, compute, consume);
}

void Sweep::run_places(std::string_view task, const Step& process, const Step& consume) const {
    // Several blocks a thread even out the work. One thread does best with one small block, which stays in its cache.
    const unsigned workers = std::min(thread_count(), most_workers);
    const std::size_t block_count = workers == 1 ? 1 : std::min(4 * workers, most_workers);
    const std::size_t block_bytes =
        workers == 1 ? lone_block_bytes : std::min(sweep_block_bytes, sweep_bytes / block_count);
    // A block of a narrow table also carries a header for nearly every entry.
    const std::size_t header_bits = bit_length(table().header(std::max(window_.rows.last, window_.columns.last)));
    std::size_t entry_bytes = 3 * sizeof(Word) + (entry_bits_ + 2 * header_bits) / 8;

    std::vector<Block> blocks(block_count);
    // Blocks start short, so that output and progress come promptly even if each entry is slow.
    std::uint64_t longest = 64;
    for (std::uint64_t done = 0; done < size_; longest = std::min<std::uint64_t>(2 * longest, block_bytes)) {
        checkpoint(*job_, task, done, size_);
        const std::uint64_t length = std::clamp<std::uint64_t>(block_bytes / entry_bytes, 1, longest);
        const std::size_t count = std::min<std::uint64_t>(
            {block_count, (size_ - done + length - 1) / length, std::max<std::size_t>(1, sweep_bytes / entry_bytes)});
        const auto work = [&](std::size_t index, unsigned worker) {
            if (job_->stop.stop_requested()) throw Cancelled{};
            Block& block = blocks[index];
            block.first = done + index * length;
            block.worker = worker;
            place(block, std::min(length, size_ - block.first));
            process(block);
        };
        parallel_for(count, work, workers);
        for (std::size_t index = 0; index < count; ++index) {
            consume(blocks[index]);
            entry_bytes = std::max(entry_bytes, blocks[index].bytes() / blocks[index].xs.size());
        }
        done = std::min(size_, done + count * length);
    }
}

std::optional<std::pair<Integer, Integer>> Sweep::extremes() const {
    Numbers found;
    const auto keep_extremes = [](Numbers& numbers) {
        auto extremes = numbers.extremes();
        numbers.clear();
        if (!extremes) return;
        numbers.append(std::move(extremes->first));
        numbers.append(std::move(extremes->second));
    };
    run(
        "measuring", [&](Block& block) { keep_extremes(block.entries); },
        [&](const Block& block) {
            for (std::size_t i = 0; i < block.entries.size(); ++i) found.append(*block.entries[i]);
            keep_extremes(found);
        });
    return found.extremes();
}

Integer Sweep::ceiling() const {
    constexpr std::uint64_t quick_bits = std::uint64_t{1} << 24;
    if (bound_ && size_ * std::max<std::size_t>(entry_bits_, 64) > quick_bits) return *bound_;
    const auto found = extremes();
    return found ? found->second : Integer{0};
}

} // namespace nimbers::detail
