// Sums and products worked digit by digit.

#include <nimbers/core/digit_group.hpp>

#include "expression/explain/worksheet.hpp"

#include <algorithm>

namespace nimbers::detail {
namespace {

std::string multiple_text(const std::string& count, const std::string& value) {
    return count == "1" ? value : "times(" + count + ", " + value + ")";
}

/// A label as the sum of its digits times their places, highest first.
std::string expansion_text(const Worksheet& sheet, const DigitGroup& group, const Integer& n) {
    const std::vector<std::uint32_t> digits = group.digits(n);
    std::vector<std::string> terms;
    for (std::size_t i = digits.size(); i-- > 0;) {
        if (digits[i] != 0)
            terms.push_back(multiple_text(std::to_string(digits[i]), sheet.label(integer_power(group.base(), i))));
    }
    return sum_text(terms);
}

void show_digits(Worksheet& sheet, const DigitGroup& group, const Integer& n) {
    const std::vector<std::uint32_t> digits = group.digits(n);
    std::string reason = "the digits in base " + std::to_string(group.base()) + " are";
    std::for_each(digits.rbegin(), digits.rend(), [&](std::uint32_t digit) { reason += " " + std::to_string(digit); });
    sheet.write(sheet.label(n), expansion_text(sheet, group, n), reason);
}

void reduce_digits(Worksheet& sheet, const DigitGroup& group, const std::string& left, const Integer& result) {
    sheet.write(left, expansion_text(sheet, group, result),
                "each digit modulo " + std::to_string(group.base()) + ", with no carry");
    sheet.write(left, sheet.label(result));
}

} // namespace

void work_digit_sum(Worksheet& sheet, Word base, const Integer& a, const Integer& b, bool subtract) {
    const DigitGroup group{base};
    show_digits(sheet, group, a);
    show_digits(sheet, group, b);
    std::vector<std::uint32_t> x = group.digits(a);
    std::vector<std::uint32_t> y = group.digits(b);
    x.resize(std::max(x.size(), y.size()));
    y.resize(x.size());

    const std::string sign = subtract ? " - " : " + ";
    std::vector<std::string> terms;
    for (std::size_t i = x.size(); i-- > 0;) {
        if (x[i] == 0 && y[i] == 0) continue;
        terms.push_back(
            multiple_text(std::to_string(x[i]) + sign + std::to_string(y[i]), sheet.label(integer_power(base, i))));
    }
    const std::string left = sheet.label(a) + sign + sheet.label(b);
    sheet.write(left, sum_text(terms), "digit by digit");
    reduce_digits(sheet, group, left, subtract ? group.subtract(a, b) : group.add(a, b));
}

void work_digit_product(Worksheet& sheet, const Field& field, const Integer& a, const Integer& b) {
    const DigitGroup group{field.characteristic()};
    show_digits(sheet, group, a);
    show_digits(sheet, group, b);
    const std::vector<std::uint32_t> x = group.digits(a);
    const std::vector<std::uint32_t> y = group.digits(b);

    std::vector<std::string> expanded;
    std::vector<std::string> evaluated;
    Integer total;
    std::size_t bytes = 0;
    for (std::size_t i = x.size(); i-- > 0;) {
        for (std::size_t j = y.size(); j-- > 0;) {
            if (x[i] == 0 || y[j] == 0) continue;
            const Integer places[] = {integer_power(group.base(), i), integer_power(group.base(), j)};
            const Integer product = (field.element(places[0]) * field.element(places[1])).label();
            const std::string text = sheet.label(places[0]) + " * " + sheet.label(places[1]);
            if (i != 0 && j != 0) sheet.write(text, sheet.label(product), "from the field's defining equations");
            const Word count = Word{x[i]} * y[j];
            expanded.push_back(multiple_text(std::to_string(count), text));
            Worksheet::check_length(bytes += expanded.back().size());
            evaluated.push_back(multiple_text(std::to_string(count), sheet.label(product)));
            total = group.add(total, group.times(count, product));
        }
    }
    const std::string left = sheet.label(a) + " * " + sheet.label(b);
    sheet.write(left, sum_text(expanded), "multiply out");
    sheet.write(left, sum_text(evaluated), "put in the products");
    reduce_digits(sheet, group, left, total);
}

} // namespace nimbers::detail
