#include "cli/command.hpp"
#include "cli/options/field_options.hpp"
#include "cli/terminal/console.hpp"
#include "cli/terminal/diagnostic.hpp"
#include "cli/terminal/input.hpp"
#include "cli/terminal/prompt.hpp"
#include "core/text.hpp"
#include "expression/explain/working.hpp"
#include "expression/syntax/rewrite.hpp"

#include <fmt/format.h>

#include <unistd.h>

#include <cmath>

namespace nimbers::cli {
namespace {

/// Answers statements one after another, and keeps the names that they bind.
class Calculator {
public:
    explicit Calculator(const Arguments& arguments)
        : loop_work_{arguments.has("--exhaustive") ? HUGE_VAL : limits::loop_work},
          evaluator_{chosen_arithmetic(arguments), terminal_job(), loop_work_}, notation_{chosen_notation(arguments)},
          explain_{arguments.has("--explain")} {
        for (const char* other : {"--base", "--explain"}) arguments.exclude("--notation", other);
        if (in_ordinals()) {
            static_cast<void>(OrdinalNotation{arguments});
            if (explain_) throw Error{"--explain works on labels that are integers, so not in ordinals"};
        } else if (arguments.has("--notation")) {
            write_ = chosen_element_notation(arguments, std::get<Field>(evaluator_.arithmetic()));
        }
    }

    void set_job(const Job& job) { evaluator_ = detail::Evaluator{evaluator_.arithmetic(), job, loop_work_}; }

    /// Prints the value or binds the name. Reports any error, and then returns false.
    bool answer(const Source& source) {
        try {
            detail::parse_statement(source.text, statement_, integers_);
            if (in_ordinals())
                detail::read_omega(statement_.relation == detail::Relation::none ? statement_.left : statement_.right);
            statement_.relation == detail::Relation::none ? print_value(statement_.left) : bind();
            return true;
        } catch (const Error& error) {
            note(describe(error, source));
            return false;
        }
    }

    /// Keeps the output in step with the input after an error. A failed binding leaves no stale value for later lines.
    void mark_undefined() { is_binding() ? forget(statement_.left.variables.front()) : print_line("undefined"); }

private:
    bool in_ordinals() const { return std::holds_alternative<detail::Ordinals>(evaluator_.arithmetic()); }

    void forget(const std::string& name) {
        names_.erase(name);
        std::erase(integers_, name);
    }

    bool is_binding() const {
        const std::vector<detail::Node>& nodes = statement_.left.nodes;
        return (statement_.relation == detail::Relation::assign || statement_.relation == detail::Relation::define) &&
               nodes.size() == 1 && nodes.front().operation == detail::Operation::variable;
    }

    std::vector<detail::Value> variables_of(const detail::Syntax& syntax) {
        for (const std::string& name : syntax.variables) {
            if (!write_ || names_.contains(name)) continue;
            if (const std::optional<Element> generator = write_->named(name)) names_.emplace(name, *generator);
        }
        return detail::bind_variables(syntax, names_, std::identity{});
    }

    void print_value(const detail::Syntax& syntax) {
        if (explain_) {
            for (const std::string& line : detail::show_working(evaluator_, syntax, variables_of(syntax), notation_)) {
                print_line(line);
            }
        } else if (write_ && syntax.nodes.back().sort == detail::Sort::element) {
            print_line((*write_)(std::get<Element>(evaluator_.evaluate(syntax, variables_of(syntax)))));
        } else {
            line_.clear();
            detail::append_label(line_, evaluator_.evaluate(syntax, variables_of(syntax)), notation_);
            print(line_ += '\n');
        }
        point_out_field_power(syntax);
    }

    void bind() {
        if (!is_binding()) {
            throw ParseError{
                "eval computes a value or binds a name, as in a = 5\nto decide an equation, use nimber verify",
                statement_.relation_place.offset, statement_.relation_place.length};
        }
        const detail::Syntax& syntax = statement_.right;
        const std::string& name = statement_.left.variables.front();
        if (in_ordinals()) detail::check_not_omega(name);
        const bool names_integer = statement_.relation == detail::Relation::define;
        detail::Value value =
            names_integer ? evaluator_.evaluate(syntax, variables_of(syntax)) : element_for(name, syntax);
        forget(name);
        names_.emplace(name, detail::for_variable(std::move(value)));
        if (names_integer) integers_.push_back(name);
        point_out_field_power(syntax);
    }

    /// Offers := where the whole value to be bound is an integer that is no label.
    detail::Value element_for(const std::string& name, const detail::Syntax& syntax) {
        const detail::Node& root = syntax.nodes.back();
        bool is_number = root.operation == detail::Operation::literal;
        try {
            detail::Value value = evaluator_.evaluate(syntax, variables_of(syntax));
            is_number = root.sort == detail::Sort::integer;
            return is_number ? evaluator_.from_label(value) : value;
        } catch (const DomainError& error) {
            if (!is_number) throw;
            DomainError explained{
                fmt::format("{}\nto name an integer, write {} := {}", error.what(), name, syntax.text_of(root))};
            explained.set_place(root.place());
            throw DomainError{explained};
        }
    }

    /// People who type 2^64 often mean the number. Says so once, and only to a person.
    void point_out_field_power(const detail::Syntax& syntax) {
        for (std::uint32_t i = 2; may_point_out_ && i < syntax.nodes.size(); ++i) {
            const detail::Node& power = syntax.nodes[i];
            if (power.operation != detail::Operation::power || power.sort != detail::Sort::element) continue;
            const detail::Node& base = syntax.nodes[syntax.operand(i, 0)];
            const detail::Word p = in_ordinals() ? 2 : std::get<Field>(evaluator_.arithmetic()).characteristic();
            const bool is_p = base.operation == detail::Operation::literal && !base.is_long && base.value == p;
            if (!is_p && base.operation != detail::Operation::omega) continue;
            if (syntax.nodes[i - 1].operation == detail::Operation::negate) continue;
            note(fmt::format("note: {0} is a {1}; the number is written [{0}]", syntax.text_of(power),
                             p == 2 ? "nim-power" : "power in the field"));
            may_point_out_ = false;
        }
    }

    detail::Cost loop_work_;
    detail::Evaluator evaluator_;
    Notation notation_;
    bool explain_;
    std::optional<detail::ElementNotation> write_; ///< That of --notation.
    bool may_point_out_ = is_terminal(STDERR_FILENO);
    std::map<std::string, detail::Value, std::less<>> names_;
    std::vector<std::string> integers_; ///< The names that := bound.
    detail::Statement statement_;
    std::string line_;
};

/// What an operand that failed may have been meant as: an option, or a piece of an expression that the shell split.
void point_out_shell_slip(const std::string& operand, std::size_t operands) {
    const bool is_word = operand.find_first_of(" ()[]^=") == std::string::npos;
    if (operands == 1 || !is_word) return;
    if (operand.size() > 1 && operand.front() == '-' && detail::is_letter(operand[1])) {
        note("note: an option starts with two dashes, as in --field and --hex");
    } else if (operand.empty() || !detail::is_digit(operand.front())) {
        note("note: each argument is an expression of its own; quote one that has spaces or a *");
    }
}

Status run_eval(const Arguments& arguments) {
    Calculator calculator{arguments};
    const std::optional<std::string> path = arguments.value("--input");
    if (path && !arguments.operands.empty()) throw Error{"give expressions or --input, not both"};

    if (arguments.operands.empty() && !path && is_terminal(STDIN_FILENO)) {
        run_prompt([&](std::string_view line, const Job& job) {
            calculator.set_job(job);
            calculator.answer({line});
        });
        return Status::done;
    }

    Status status = Status::done;
    const auto may_go_on_after = [&](const Source& source) {
        if (calculator.answer(source)) return true;
        status = Status::failed;
        if (arguments.has("--keep-going")) calculator.mark_undefined();
        return arguments.has("--keep-going");
    };
    if (arguments.operands.empty()) {
        Input input{path.value_or("-")};
        for (auto source = input.next_statement(); source && may_go_on_after(*source);) source = input.next_statement();
    }
    for (const std::string& operand : arguments.operands) {
        if (may_go_on_after({operand})) continue;
        point_out_shell_slip(operand, arguments.operands.size());
        break;
    }
    return status;
}

Command eval_command() {
    return {
        "eval",
        "[EXPR...]",
        "Evaluate expressions, and print one label a line",
        "With no EXPR, it reads one expression a line from --input or standard input, or prompts on a terminal.\n"
        "'name = EXPR' binds a name and prints nothing, and 'name := 20' binds one to an integer.\n\n"
        "An expression has + - * / ^, parentheses, and labels in decimal, 0x or 0b. Exponents, counts and\n"
        "anything in brackets are ordinary integers: 2^8 is the nim-power 3, and [2^8] is the nimber 256.\n\n"
        "The functions are inv(x), sqrt(x), frob(x), frob(x, k), times(k, x), trace(x), trace(x, d), norm(x),\n"
        "norm(x, d), order(x), degree(x), log(x, base) and mex(a, b, ...). trace(x, d, n) and norm(x, d, n) start\n"
        "from the subfield of degree n. Integers also have %, gcd(m, n), binomial(n, k) and degree().\n\n"
        "sum(EXPR, i, A, B) and prod(EXPR, i, A, B) run over the integers from A to B. sum(EXPR, t), prod(EXPR, t)\n"
        "and count(LEFT == RIGHT, t) run over a fixed field.\n\n"
        "In --field ordinals, w is omega and brackets hold ordinal arithmetic: w^3 is 2, and [w^3] is an ordinal.\n"
        "There kappa(h) and alpha(p) are functions too.",
        {
            field_option(),
            base_option(),
            hex_option(),
            notation_option(),
            {"--input", "FILE", "Read the expressions from FILE"},
            {"--keep-going", "", "After an error, print 'undefined' and carry on; the exit status is still 2"},
            {"--explain", "", "Work each sum and product as by hand, one equation a line"},
            {"--exhaustive", "", "Run every sum, product and count, however long it takes"},
        },
        {"nimber eval '21508 + 42689' '21508 * 42689'", "nimber eval 'a = [2^64]' 'a * a' --hex",
         "nimber eval --field ter '22 * 19'", "nimber eval --explain '6 * 7'", "nimber eval --field ordinals '[w^w]^5'",
         "nimber eval --field aes 'count(trace(t + 1/t) == 1, t)'"},
        run_eval,
    };
}

const Registration eval_registration{eval_command};

} // namespace
} // namespace nimbers::cli
