#pragma once

// Counting the work of a long operation, in 64-bit products.

#include <nimbers/algebra/limits.hpp>
#include <nimbers/core/errors.hpp>
#include <nimbers/core/job.hpp>

#include "field/state.hpp"

#include <algorithm>
#include <bit>
#include <string>
#include <string_view>

namespace nimbers::detail {

/// Estimates saturate here.
inline constexpr DoubleWord most_work = Word{1} << 62;

/// The work in this many products of a field, done in batches.
inline Word work_of(const FieldState& field, DoubleWord products) {
    const DoubleWord work = std::min(products, most_work) * field.product_cost();
    return static_cast<Word>(std::min(work * std::min(field.stride(), sizeof(Word)) / sizeof(Word), most_work));
}

/// Throws LimitExceeded past limits::algebra_work.
inline void check_work(Word work, std::string_view task) {
    if (work <= limits::algebra_work) return;
    throw LimitExceeded{std::string{task} + " would take about 2^" + std::to_string(std::bit_width(work)) +
                        " 64-bit products, past the limit of 2^" +
                        std::to_string(std::countr_zero(limits::algebra_work))};
}

/// Tells a job of the work done in one task, every few milliseconds' worth.
class WorkMeter {
public:
    /// A total of 0 is unknown. Throws as check_work does.
    WorkMeter(const Job& job, std::string_view task, Word total = 0) : job_{&job}, task_{task}, total_{total} {
        check_work(total, task);
    }

    /// Counts work that is about to be done. Throws Cancelled.
    void add(Word work) {
        constexpr Word interval = Word{1} << 22;
        if (done_ >= next_report_) {
            checkpoint(*job_, task_, total_ == 0 ? done_ : std::min(done_, total_), total_);
            next_report_ = done_ + interval;
        }
        done_ += work;
    }

private:
    const Job* job_;
    std::string_view task_;
    Word total_;
    Word done_ = 0;
    Word next_report_ = 0;
};

} // namespace nimbers::detail
