#include "tables/read/comparison.hpp"

#include <nimbers/core/threads.hpp>

#include "tables/read/faults.hpp"

#include <algorithm>

namespace nimbers::detail {
namespace {

constexpr std::size_t most_comparison_blocks = 32;
constexpr std::size_t comparison_block_bytes = std::size_t{1} << 18;

} // namespace

void TableBitCount::add(std::uint64_t bits) {
    bits_ += bits;
    if (bits_ <= limits::table_bits) return;
    throw LimitExceeded{"a table is limited to 2^40 bits, and the entries of this one come to more\n"
                        "check it a window at a time"};
}

Comparison::Comparison(const TableDefinition& table, const TableCheckOptions& options, const Job& job)
    : table_{&table}, options_{&options}, job_{&job},
      blocks_(std::min<std::size_t>(4 * std::size_t{thread_count()}, most_comparison_blocks)),
      computers_(std::min<std::size_t>(thread_count(), blocks_.size())) {}

void Comparison::set_layout(std::string layout) {
    result_.layout = std::move(layout);
    if (options_->on_layout) options_->on_layout(result_.layout);
}

void Comparison::add(const Integer& x, const Integer& y, const Integer* found, std::size_t line) {
    header_bits_.add(table_->header_bits(x, y));
    Block& block = blocks_[filling_];
    block.xs.append(x);
    block.ys.append(y);
    found != nullptr ? block.found.append(*found) : block.found.append_missing();
    block.lines.push_back(line);
    found_number_ = found_number_ || found != nullptr;
    if (block.lines.size() < block_length_ && block.bytes() + block.found.bytes() < comparison_block_bytes) return;
    if (++filling_ == blocks_.size()) compare_batch();
}

void Comparison::compare_batch() {
    checkpoint(*job_, "checking", result_.compared);
    const auto work = [&](std::size_t index, unsigned worker) {
        if (!computers_[worker]) computers_[worker].emplace(*table_, job_->stop);
        computers_[worker]->compute(blocks_[index]);
    };
    parallel_for(std::min(filling_ + 1, blocks_.size()), work, static_cast<unsigned>(computers_.size()));

    // The right entries may be far longer than those found, so blocks grow only while they prove small.
    std::size_t entry_bytes = 1;
    for (Block& block : blocks_) {
        const std::size_t count = block.lines.size();
        for (std::size_t i = 0; i < count; ++i) {
            if (block.found.agrees_with(block.entries, i)) continue;
            ++result_.wrong;
            if (!options_->on_wrong) continue;
            options_->on_wrong({block.lines[i], *block.xs[i], *block.ys[i], block.found[i], block.entries[i]});
        }
        result_.compared += count;
        entry_bits_.add(8 * std::uint64_t{block.entries.bytes()});
        if (count != 0) entry_bytes = std::max(entry_bytes, block.entries.bytes() / count);
        block.clear();
        block.found.clear();
        block.lines.clear();
    }
    block_length_ = std::clamp<std::size_t>(comparison_block_bytes / entry_bytes, 1, 2 * block_length_);
    filling_ = 0;
}

TableCheck Comparison::finish() {
    if (!found_number_) reject_table("there are no entries to compare");
    compare_batch();
    return result_;
}

} // namespace nimbers::detail
