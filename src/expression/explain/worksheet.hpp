#pragma once

#include <nimbers/core/label.hpp>
#include <nimbers/field/field.hpp>

#include <set>
#include <string>
#include <vector>

namespace nimbers::detail {

/// The equations of a working, in order, each only once.
class Worksheet {
public:
    static constexpr std::size_t max_label_bits = 1024;
    static constexpr std::size_t max_bytes = std::size_t{1} << 24;

    explicit Worksheet(Notation notation) : notation_{notation} {}

    std::string label(const Integer& n) const { return format_label(n, notation_); }

    /// Adds "left = right  # reason", unless it says nothing new. Throws LimitExceeded past max_bytes.
    void write(const std::string& left, const std::string& right, std::string_view reason = {});

    /// Throws LimitExceeded if a line of this length could not be written, so that it need not be finished.
    static void check_length(std::size_t bytes);

    /// The lines, ending in "left = right" even if that has been said.
    std::vector<std::string> conclude(const std::string& left, const std::string& right) &&;

private:
    Notation notation_;
    std::vector<std::string> lines_;
    std::set<std::string> equations_;
    std::size_t bytes_ = 0;
};

/// "a + b + c", or "0" for no terms.
std::string sum_text(const std::vector<std::string>& terms);

/// Works a nim-sum by cancelling pairs of powers of two.
void work_nim_sum(Worksheet& sheet, const Integer& a, const Integer& b);

/// Works a nim-product from Conway's two rules for Fermat 2-powers alone.
void work_nim_product(Worksheet& sheet, const Integer& a, const Integer& b);

/// Works a sum or a difference digit by digit.
void work_digit_sum(Worksheet& sheet, Word base, const Integer& a, const Integer& b, bool subtract);

/// Works a product digit by digit, taking the products of the powers of p from the field.
void work_digit_product(Worksheet& sheet, const Field& field, const Integer& a, const Integer& b);

} // namespace nimbers::detail
