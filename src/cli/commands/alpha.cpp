#include "cli/command.hpp"
#include "cli/terminal/console.hpp"
#include "cli/terminal/diagnostic.hpp"

#include <nimbers/core/label.hpp>
#include <nimbers/ordinals/alpha.hpp>
#include <nimbers/ordinals/limits.hpp>

#include "core/text.hpp"
#include "expression/evaluate/evaluator.hpp"
#include "ordinals/kappa.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <sstream>

namespace nimbers::cli {
namespace {

/// The odd primes that one operand names. A single one is known to be within the limits.
std::vector<std::uint64_t> read_odd_primes(const std::string& operand) {
    const auto read = [](const std::string& text) {
        return with_source({text}, [&] { return detail::evaluate_integer(text); });
    };
    const std::size_t dots = operand.find("..");
    if (dots == std::string::npos) {
        const Integer p = read(operand);
        detail::check_alpha(p);
        return {detail::low_word(p)};
    }
    const std::string range = "the range " + detail::quote(operand);
    if (dots == 0 || dots + 2 == operand.size()) throw Error{range + " lacks an end\nfor example: nimber alpha 3..100"};
    const Integer first = read(operand.substr(0, dots)), last = read(operand.substr(dots + 2));
    if (last >= limits::ordinal_prime) {
        throw LimitExceeded{fmt::format("{} is past the limit: it must end below {}", range, limits::ordinal_prime)};
    }
    std::vector<std::uint64_t> primes;
    for (Integer n = std::max<Integer>(first, 3); n <= last; ++n) {
        if (detail::is_prime(detail::low_word(n))) primes.push_back(detail::low_word(n));
    }
    if (primes.empty()) throw Error{range + " holds no odd prime"};
    return primes;
}

std::string describe_alpha(const AlphaCertificate& found, bool as_json) {
    const std::string value = (std::ostringstream{} << found.alpha).str();
    if (!as_json) {
        return fmt::format("alpha({}) = {}  f {}  excess {}  degree {}{}", found.p, value, found.f, found.excess,
                           found.degree.str(),
                           found.witness ? "  witness " + format_label(*found.witness, Notation::hexadecimal) : "");
    }
    nlohmann::ordered_json object;
    object["p"] = std::to_string(found.p);
    object["f"] = std::to_string(found.f);
    object["excess"] = std::to_string(found.excess);
    object["alpha"] = value;
    object["degree"] = found.degree.str();
    object["witness"] = found.witness ? nlohmann::ordered_json(found.witness->str()) : nullptr;
    return object.dump();
}

Status run_alpha(const Arguments& arguments) {
    if (arguments.operands.empty()) throw Error{"expected odd primes or ranges\nfor example: nimber alpha 47 3..19"};
    std::vector<std::uint64_t> primes;
    for (const std::string& operand : arguments.operands) {
        const std::vector<std::uint64_t> named = read_odd_primes(operand);
        primes.insert(primes.end(), named.begin(), named.end());
    }
    Status status = Status::done;
    for (const std::uint64_t p : primes) {
        try {
            print_line(describe_alpha(alpha_certificate(p, terminal_job()), arguments.has("--json")));
            flush_output();
        } catch (const LimitExceeded& error) {
            note(error.what());
            status = Status::failed;
        }
    }
    return status;
}

Command alpha_command() {
    return {
        "alpha",
        "P...",
        "Compute the constant alpha(P) of the transfinite nimbers, for odd primes or ranges A..B of them",
        "alpha(P) is the least ordinal below kappa(P) that has no P-th root there, and it is kappa(P)^P. It is the\n"
        "ordinary sum of kappa(f) and the excess, where f is the order of 2 modulo P. The witness is a minimal\n"
        "polynomial by which two programs can be compared. A range goes on past a prime that is beyond the\n"
        "limits, and the exit status is then 2.",
        {{"--json", "", "Print a JSON object on each line"}},
        {"nimber alpha 47", "nimber alpha 3..709 --json"},
        run_alpha,
    };
}

const Registration alpha_registration{alpha_command};

} // namespace
} // namespace nimbers::cli
