#include <nimbers/core/threads.hpp>
#include <nimbers/tables/check.hpp>

#include "tables/read/layout.hpp"

namespace nimbers {
namespace detail {
namespace {

constexpr std::size_t most_comparison_blocks = 32;
constexpr std::size_t comparison_block_bytes = std::size_t{1} << 18;

void add_table_bits(std::uint64_t& total, std::uint64_t bits) {
    if ((total += bits) <= limits::table_bits) return;
    throw LimitExceeded{"a table is limited to 2^40 bits, and the entries of this one come to more\n"
                        "check it a window at a time"};
}

/// Compares the entries found in a file with those computed, a batch at a time on all threads.
class Comparison {
public:
    Comparison(const ReadingContext& context, TableCheck& result) : context_{context}, result_{&result} {}

    /// The indices have been checked.
    void add(const Integer& x, const Integer& y, std::string_view cell, std::size_t line) {
        add_table_bits(header_bits_, context_.table.header_bits(x, y));
        const bool filled = read_cell(cell, context_.source.dialect, number_);
        found_number_ = found_number_ || filled;
        Block& block = blocks_[filling_];
        block.xs.append(x);
        block.ys.append(y);
        filled ? block.found.append(number_) : block.found.append_missing();
        block.lines.push_back(line);
        if (block.lines.size() < block_length_ && block.bytes() + block.found.bytes() < comparison_block_bytes) return;
        if (++filling_ == blocks_.size()) compare_batch();
    }

    void finish() {
        if (!found_number_) reject_table("there are no entries to compare");
        compare_batch();
    }

private:
    struct Block : EntryBlock {
        Numbers found;
        std::vector<std::size_t> lines;
    };

    void compare_batch() {
        checkpoint(context_.job, "checking", result_->compared);
        const auto work = [&](std::size_t index, unsigned worker) {
            if (!computers_[worker]) computers_[worker].emplace(context_.table, context_.job.stop);
            computers_[worker]->compute(blocks_[index]);
        };
        parallel_for(std::min(filling_ + 1, blocks_.size()), work, static_cast<unsigned>(computers_.size()));

        // The right entries may be far longer than those found, so blocks grow only while they prove small.
        std::size_t entry_bytes = 1;
        const auto& on_wrong = context_.options.on_wrong;
        for (Block& block : blocks_) {
            const std::size_t count = block.lines.size();
            for (std::size_t i = 0; i < count; ++i) {
                if (block.found.agrees_with(block.entries, i)) continue;
                ++result_->wrong;
                if (on_wrong) on_wrong({block.lines[i], *block.xs[i], *block.ys[i], block.found[i], block.entries[i]});
            }
            result_->compared += count;
            add_table_bits(entry_bits_, 8 * std::uint64_t{block.entries.bytes()});
            if (count != 0) entry_bytes = std::max(entry_bytes, block.entries.bytes() / count);
            block.clear();
            block.found.clear();
            block.lines.clear();
        }
        block_length_ = std::clamp<std::size_t>(comparison_block_bytes / entry_bytes, 1, 2 * block_length_);
        filling_ = 0;
    }

    ReadingContext context_;
    TableCheck* result_;
    std::vector<Block> blocks_{std::min<std::size_t>(4 * std::size_t{thread_count()}, most_comparison_blocks)};
    std::vector<std::optional<EntryComputer>> computers_{std::min<std::size_t>(thread_count(), blocks_.size())};
    std::size_t filling_ = 0;
    std::size_t block_length_ = 16;
    std::uint64_t header_bits_ = 0;
    std::uint64_t entry_bits_ = 0;
    Integer number_;
    bool found_number_ = false;
};

} // namespace
} // namespace detail

TableCheck check_table(std::istream& stream, const Table& table, const TableCheckOptions& options, const Job& job) {
    using namespace detail;
    const TableDefinition& definition = definition_of(table);
    definition.check_index(Axis::row, options.first_row);
    definition.check_index(Axis::column, options.first_column);
    if (options.width == 0U) throw DomainError{"a row has at least one entry"};
    LineReader lines{stream};
    RowSource source{lines, options.hexadecimal};
    const ReadingContext context{definition, options, source, job};

    TableCheck result;
    Comparison comparison{context, result};
    const EntrySink compare = [&](const auto&... entry) { comparison.add(entry...); };
    const auto announce = [&](const std::string& layout) {
        result.layout = layout;
        if (options.on_layout) options.on_layout(layout);
    };
    if (source.array && source.array->is_object) {
        read_json_table(*source.array, context, announce, compare);
        comparison.finish();
        return result;
    }
    const Layout layout = choose_layout(context);
    const bool recoded = lines.encoding() != "UTF-8" && !source.array;
    announce(describe_layout(context, layout) + (recoded ? ", in " + std::string{lines.encoding()} : ""));

    // A table whose sample is already past the limit is refused before any of it is computed.
    std::uint64_t bits = 0;
    const auto weigh = [&](auto& x, auto& y, auto...) { add_table_bits(bits, definition.header_bits(x, y)); };
    LayoutReader weigher{context, layout, weigh};
    for (const TextRow& row : source.sample) fits([&] { weigher.read(row); });

    LayoutReader reader{context, layout, compare};
    for (const TextRow& row : source.sample) reader.read(row);
    while (const TextRow* const row = source.next()) reader.read(*row);
    reader.finish();
    comparison.finish();
    result.lines_of_text = source.lines_of_text;
    result.index_breaks = reader.index_breaks;
    result.first_index_break = reader.first_index_break;
    return result;
}

} // namespace nimbers
