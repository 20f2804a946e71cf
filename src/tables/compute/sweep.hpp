#pragma once

#include <nimbers/core/job.hpp>

#include "tables/compute/computer.hpp"

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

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
        unsigned worker = 0;     ///< No two blocks share it while they are processed.
        std::string_view text;   ///< For `process` to hand to `consume`.
        std::string buffer;      ///< Holds that text, and keeps its length from one use to the next.
    };
    using Step = std::function<void(Block&)>;
    static constexpr unsigned most_workers = 128;

    /// Throws DomainError if the table has no such window, and LimitExceeded if it is too large.
    Sweep(const TableDefinition& table, TableWindow window, Order order, const Job& job);
    /// Tables in x alone, side by side: y is the index of the table. Throws as above, and if they do not go together.
    Sweep(std::vector<const TableDefinition*> columns, const TableRange& rows, const Job& job);

    /// The first table, if there are several.
    const TableDefinition& table() const noexcept { return *tables_.front(); }
    const std::vector<const TableDefinition*>& tables() const noexcept { return tables_; }
    bool has_several_tables() const noexcept { return tables_.size() > 1; }
    /// A sweep of just one of those.
    Sweep part(std::size_t index) const { return {*tables_[index], window_, order_, *job_}; }
    const TableWindow& window() const noexcept { return window_; }
    const Job& job() const noexcept { return *job_; }
    std::uint64_t height() const noexcept { return height_; }
    std::uint64_t width() const noexcept { return width_; }
    std::uint64_t size() const noexcept { return size_; }

    /// Computes each block and calls `process` on it, on any thread; then `consume`, in order, on this one.
    void run(std::string_view task, const Step& process, const Step& consume) const;
    /// The same, but the blocks have places and no entries.
    void run_places(std::string_view task, const Step& process, const Step& consume) const;

    /// The least and greatest entry, unless all are undefined. Takes a pass.
    std::optional<std::pair<Integer, Integer>> extremes() const;
    /// The greatest entry; or, where finding it would hold up the output, a bound on it if there is one.
    Integer ceiling() const;

private:
    std::size_t estimate_bits(const WindowPlace& last) const;
    void place(Block& block, std::uint64_t count) const;

    std::vector<const TableDefinition*> tables_;
    TableWindow window_;
    Order order_;
    const Job* job_;
    std::uint64_t height_ = 0;
    std::uint64_t width_ = 0;
    std::uint64_t size_ = 0;
    std::optional<Integer> bound_;
    std::size_t entry_bits_ = 0;
};

} // namespace nimbers::detail
