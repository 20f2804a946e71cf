#include <nimbers/core/label.hpp>
#include <nimbers/field/tower.hpp>
#include <nimbers/verify.hpp>

#include "cli/command.hpp"
#include "cli/formats/verify_json.hpp"
#include "cli/options/field_options.hpp"
#include "cli/terminal/console.hpp"
#include "cli/terminal/diagnostic.hpp"
#include "cli/terminal/input.hpp"
#include "core/text.hpp"
#include "verify/parameters/family.hpp"
#include "verify/report.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace nimbers::cli {
namespace {

Status status_of_verdict(Verdict verdict) {
    return verdict == Verdict::proved    ? Status::done
           : verdict == Verdict::refuted ? Status::refuted
                                         : Status::undecided;
}

Status print_verification(const Arguments& arguments, const Verification& verification) {
    print_line(arguments.has("--json") ? verification_json(verification) : to_string(verification));
    return status_of_verdict(verification.verdict);
}

/// The field, or its name if that has a parameter or is that of the ordinals.
detail::FieldChoice chosen_field_or_name(const Arguments& arguments, const std::vector<std::string>& parameters) {
    const std::string name = arguments.value("--field").value_or("");
    if (chooses_ordinals(arguments) || std::ranges::any_of(parameters, [&](const std::string& parameter) {
            return detail::has_parameter(name, parameter);
        }))
        return name;
    return chosen_field(arguments);
}

/// Reads each assumption on its own first, so that an error shows the text that it is about.
VerifyOptions chosen_verify_options(const Arguments& arguments, const detail::FieldChoice& field,
                                    const std::vector<std::string>& parameters) {
    VerifyOptions options{arguments.values("--assume"), arguments.has("--integers"), arguments.has("--exhaustive"),
                          arguments.number("--seed").value_or(0), arguments.values("--for")};
    for (const std::string& assumption : options.assumptions) {
        with_source({assumption}, [&] {
            detail::Claim claim = detail::parse_assumption(assumption, parameters);
            if (std::holds_alternative<Field>(field) || chooses_ordinals(arguments)) {
                const auto* fixed = std::get_if<Field>(&field);
                detail::checked_claim(std::move(claim),
                                      fixed != nullptr ? detail::Arithmetic{*fixed} : detail::Ordinals{},
                                      options.integers);
            }
        });
    }
    return options;
}

Verification verify_in(std::string_view identity, const detail::FieldChoice& field, const VerifyOptions& options) {
    return std::visit([&](const auto& where) { return verify(identity, where, options, terminal_job()); }, field);
}

Status verify_each_line(const Arguments& arguments, const detail::FieldChoice& field, const VerifyOptions& options) {
    Input input{*arguments.value("--input")};
    std::optional<Status> status;
    while (const std::optional<Source> source = input.next_statement()) {
        Status own = Status::failed;
        try {
            const Verification verification = verify_in(source->text, field, options);
            print_line(arguments.has("--json") ? verification_json(verification, source->line)
                                               : detail::report_of(verification, "; "));
            flush_output();
            own = status_of_verdict(verification.verdict);
        } catch (const Error& error) {
            note(describe(error, *source));
        }
        status = worst(status.value_or(own), own);
    }
    if (!status) throw Error{fmt::format("{} has no identity in it", input.name())};
    return *status;
}

Status verify_one_shard(const Arguments& arguments, const detail::FieldChoice& field, const VerifyOptions& options) {
    const std::string part = *arguments.value("--shard");
    const std::size_t slash = std::min(part.find('/'), part.size());
    const auto index = detail::parse_decimal_word(detail::trim(std::string_view{part}.substr(0, slash)));
    const auto count = detail::parse_decimal_word(detail::trim(part.substr(std::min(slash + 1, part.size()))));
    if (!index || !count) throw Error{fmt::format("--shard takes I/N, such as 3/8, not {}", detail::quote(part))};

    const std::string& identity = arguments.operands.front();
    const auto search = [&](const auto& where) {
        return search_shard(identity, where, *index, *count, options, terminal_job());
    };
    const Shard shard = with_source({identity}, [&] { return std::visit(search, field); });
    const Verification verification = verify_shard(shard);
    print_line(arguments.has("--json") ? shard_json(shard, verification) : to_string(verification));
    return status_of_verdict(verification.verdict);
}

std::vector<Shard> read_shard_file(const std::string& path) {
    Input input{path};
    try {
        return read_shards(input.whole_text("a shard file"));
    } catch (const Error& error) {
        throw Error{fmt::format("{}: {}", input.name(), error.what())};
    }
}

Status merge_shard_files(const Arguments& arguments) {
    if (arguments.operands.empty()) throw Error{"--merge needs the files of the shards, or - for standard input"};
    std::vector<Shard> shards;
    for (const std::string& path : arguments.operands) {
        for (Shard& shard : read_shard_file(path)) shards.push_back(std::move(shard));
    }
    return print_verification(arguments, merge_shards(shards));
}

/// Refuses every option and operand that the chosen task would ignore.
void check_verify_arguments(const Arguments& arguments) {
    const auto exclude = [&](std::string_view task, std::initializer_list<std::string_view> others) {
        for (const std::string_view other : others) arguments.exclude(task, other);
    };
    exclude("--merge",
            {"--field", "--for", "--assume", "--integers", "--seed", "--input", "--shard", "--axioms", "--definition"});
    exclude("--definition", {"--for", "--assume", "--integers", "--seed", "--input", "--shard", "--axioms"});
    exclude("--axioms", {"--for", "--assume", "--integers", "--input", "--shard"});
    exclude("--input", {"--shard"});
    if (arguments.has("--merge")) return;
    for (const std::string_view task : {"--definition", "--axioms", "--input"}) {
        if (!arguments.has(task)) continue;
        if (!arguments.operands.empty()) throw Error{fmt::format("give an identity or {}, not both", task)};
        return;
    }
    if (arguments.operands.empty()) {
        throw Error{
            "verify needs an identity, such as 'x*y == y*x'\nor one of --input, --axioms, --definition, --merge"};
    }
    if (arguments.operands.size() > 1) {
        throw Error{fmt::format("verify takes one identity, and was given {} arguments\n"
                                "put the identity in quotes; --input reads many from a file",
                                arguments.operands.size())};
    }
}

Status run_verify(const Arguments& arguments) {
    check_verify_arguments(arguments);
    if (arguments.has("--merge")) return merge_shard_files(arguments);
    const std::vector<std::string> parameters = detail::names_of(detail::parse_parameters(arguments.values("--for")));
    const bool needs_field = arguments.has("--definition") || arguments.has("--axioms");
    const detail::FieldChoice field =
        needs_field ? chosen_field(arguments) : chosen_field_or_name(arguments, parameters);
    if (arguments.has("--definition")) {
        const Field largest = NimField{3};
        return print_verification(
            arguments, verify_definition(arguments.has("--field") ? std::get<Field>(field) : largest, terminal_job()));
    }
    const VerifyOptions options = chosen_verify_options(arguments, field, parameters);
    if (arguments.has("--axioms"))
        return print_verification(arguments, verify_axioms(std::get<Field>(field), options, terminal_job()));
    if (arguments.has("--input")) return verify_each_line(arguments, field, options);
    if (arguments.has("--shard")) return verify_one_shard(arguments, field, options);
    const std::string& identity = arguments.operands.front();
    return print_verification(arguments, with_source({identity}, [&] { return verify_in(identity, field, options); }));
}

Command verify_command() {
    return {
        "verify",
        "['LEFT == RIGHT' | FILE...]",
        "Prove or refute an identity, or say that it is undecided",
        "The first word is PROVED, REFUTED or UNDECIDED, and the exit status is 0, 1 or 3. PROVED means that every\n"
        "point was tried or that a normal form shows it; in a whole tower it covers all labels. Points where a\n"
        "side is undefined are left out, and the verdict gives the conditions.\n\n"
        "The sides are expressions as in nimber eval, with any variables. A literal is a label, so in the\n"
        "nimbers 2*x is not x + x. The identity may have != in place of ==. A parameter of --for may stand in\n"
        "exponents, counts, brackets, later ranges and the field's name.",
        {
            field_option(),
            {"--for", "K[=A..B]", "Let the integer K run from A to B, or through every natural number", "", true},
            {"--assume", "COND", "Consider only points that meet COND: ==, !=, or <, <=, >, >= of integers", "", true},
            {"--integers", "", "Read a literal n as 1 + 1 + ... + 1; *n and [n] stay labels"},
            {"--json", "", "Print each verdict as a line of JSON"},
            {"--input", "FILE", "Read one identity a line from FILE, and exit with the worst result"},
            {"--seed", "N", "Fix the random points; 0 by default"},
            {"--exhaustive", "", "Try every point, however long it takes"},
            {"--shard", "I/N", "Try only part I of N of the points, for I from 1 to N"},
            {"--merge", "", "Combine the FILEs that --shard with --json wrote into one verdict"},
            {"--axioms", "", "Evaluate the field laws on the field's arithmetic"},
            {"--definition", "", "Recompute the sums and products of GF(256), or of a subfield, by the mex rules"},
        },
        {"nimber verify '(x+y)^2 == x^2 + y^2'", "nimber verify --field 'GF(2^64)' 'x^(q-1) == 1' --assume 'x != 0'",
         "nimber verify --field 'GF(256)' 'sum(t^k, t) == 0' --for k=1..254", "nimber verify --axioms --field 'GF(81)'",
         "nimber verify --field 'GF(256)' '(x*y)*z == x*(y*z)' --shard 1/2 --json > 1.json",
         "nimber verify --merge 1.json 2.json"},
        run_verify,
    };
}

const Registration verify_registration{verify_command};

} // namespace
} // namespace nimbers::cli
