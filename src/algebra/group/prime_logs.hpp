#pragma once

#include <nimbers/core/job.hpp>
#include <nimbers/field/element.hpp>

#include "field/state.hpp"

#include <atomic>
#include <memory>
#include <mutex>
#include <optional>

namespace nimbers::detail {

class LogTable;

/// Logarithms in one field's subgroup of one prime order, by baby steps and giant steps. The table of baby steps is
/// kept for later calls and grows as the giant steps add up, so that n calls cost about sqrt(n * prime) in all.
/// All tables together stay within limits::log_table_bytes: the largest is dropped to make room.
class PrimeLogs {
public:
    explicit PrimeLogs(Word prime) noexcept;
    PrimeLogs(const PrimeLogs&) = delete;
    PrimeLogs& operator=(const PrimeLogs&) = delete;
    ~PrimeLogs();

    /// The largest prime order within reach in a field.
    static Word largest_prime(const FieldState& field);

    /// The logarithm of an element of the subgroup, to a generator that is fixed for the life of this object.
    /// Any number of threads may call it.
    Word log(const Element& a, const Job& job) const;

private:
    std::shared_ptr<const LogTable> table_for(const Element& a, const Job& job) const;

    Word prime_;
    std::uint64_t serial_number_;
    mutable std::mutex mutex_;
    mutable std::optional<Storage> generator_; ///< The first element asked about, other than 1.
    mutable std::weak_ptr<const LogTable> table_;
    mutable std::atomic<Word> giant_steps_ = 0; ///< Taken with the present table.
};

/// The memory of the tables that are kept now.
std::size_t kept_log_table_bytes();

} // namespace nimbers::detail
