#pragma once

#include <nimbers/core/job.hpp>

#include "tables/compute/computer.hpp"

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace nimbers::detail {

/// Where an entry lies, counted from a window's first row and column.
struct WindowPlace {
    Word row;
    Word column;
};

/// The place at a position below 2^62 in the order of antidiagonals, each from (d, 0) to (0, d).
WindowPlace antidiagonal_place(Word position);

/// One pass after another over the entries of a window, a block at a time on each thread.
class Sweep {
public:
    enum class Order : std::uint8_t {
        rows,
        antidiagonals, ///< Only those that lie wholly in the window.
    };

    struct Block : EntryBlock {
        std::uint64_t first = 0; ///< The position of its first entry.
        std::string text;        ///< For `process` to hand to `consume`.
    };
    using Step = std::function<void(Block&)>;

    /// Throws DomainError if the table has no such window, and LimitExceeded if it is too large.
    Sweep(const TableDefinition& table, TableWindow window, Order order, const Job& job);

    const TableDefinition& table() const noexcept { return *table_; }
    const TableWindow& window() const noexcept { return window_; }
    const Job& job() const noexcept { return *job_; }
    std::uint64_t height() const noexcept { return height_; }
    std::uint64_t width() const noexcept { return width_; }
    std::uint64_t size() const noexcept { return size_; }

    /// Computes each block and calls `process` on it, on any thread; then `consume`, in order, on this one.
    void run(std::string_view task, const Step& process, const Step& consume) const;

    /// The least and greatest entry, unless all are undefined. Takes a pass.
    std::optional<std::pair<Integer, Integer>> extremes() const;
    /// The greatest entry; or, where finding it would hold up the output, a bound on it if there is one.
    Integer ceiling() const;

private:
    std::size_t estimate_bits(const WindowPlace& last) const;
    void place(Block& block, std::uint64_t count) const;

    const TableDefinition* table_;
    TableWindow window_;
    Order order_;
    const Job* job_;
    std::uint64_t height_;
    std::uint64_t width_;
    std::uint64_t size_;
    std::optional<Integer> bound_;
    std::size_t entry_bits_;
};

} // namespace nimbers::detail
