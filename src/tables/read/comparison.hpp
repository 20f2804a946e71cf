#pragma once

#include <nimbers/tables/check.hpp>

#include "tables/compute/computer.hpp"

#include <optional>
#include <string>
#include <vector>

namespace nimbers::detail {

/// Adds up the bits of a saved table, and throws LimitExceeded once they pass the limit.
class TableBitCount {
public:
    void add(std::uint64_t bits);

private:
    std::uint64_t bits_ = 0;
};

/// Compares the entries found in a file with those computed, a batch at a time on all threads.
class Comparison {
public:
    Comparison(const TableDefinition& table, const TableCheckOptions& options, const Job& job);

    void set_layout(std::string layout);
    /// The indices have been checked. `found` is null for an empty entry.
    void add(const Integer& x, const Integer& y, const Integer* found, std::size_t line);
    /// Throws ParseError if the file held no number to compare.
    TableCheck finish();

private:
    struct Block : EntryBlock {
        Numbers found;
        std::vector<std::size_t> lines;
    };

    void compare_batch();

    const TableDefinition* table_;
    const TableCheckOptions* options_;
    const Job* job_;
    std::vector<Block> blocks_;
    std::size_t filling_ = 0;
    std::size_t block_length_ = 16;
    std::vector<std::optional<EntryComputer>> computers_;
    TableBitCount header_bits_;
    TableBitCount entry_bits_;
    bool found_number_ = false;
    TableCheck result_;
};

} // namespace nimbers::detail
