#include "cli/command.hpp"
#include "cli/commands/field_options.hpp"
#include "cli/terminal/console.hpp"
#include "cli/terminal/diagnostic.hpp"
#include "cli/terminal/input.hpp"
#include "cli/terminal/prompt.hpp"
#include "core/text.hpp"
#include "expression/explain/working.hpp"

#include <fmt/format.h>

#include <unistd.h>

namespace nimbers::cli {
namespace {

/// Answers statements one after another, and keeps the names that they bind.
class Calculator {
public:
    explicit Calculator(const Arguments& arguments)
        : evaluator_{chosen_arithmetic(arguments), terminal_job()}, notation_{chosen_notation(arguments)},
          explain_{arguments.has("--explain")} {}

    void set_job(const Job& job) { evaluator_ = detail::Evaluator{evaluator_.arithmetic(), job}; }

    /// Prints the value or binds the name. Reports any error, and then returns false.
    bool answer(const Source& source) {
        try {
            detail::parse_statement(source.text, statement_);
            statement_.relation == detail::Relation::none ? print_value(statement_.left) : bind();
            return true;
        } catch (const Error& error) {
            note(describe(error, source));
            return false;
        }
    }

    /// Keeps the output in step with the input after an error. A failed binding leaves no stale value for later lines.
    void mark_undefined() {
        is_binding() ? static_cast<void>(names_.erase(statement_.left.variables.front())) : print_line("undefined");
    }

private:
    bool is_binding() const {
        const std::vector<detail::Node>& nodes = statement_.left.nodes;
        return statement_.relation == detail::Relation::assign && nodes.size() == 1 &&
               nodes.front().operation == detail::Operation::variable;
    }

    std::vector<detail::Value> variables_of(const detail::Syntax& syntax) const {
        return detail::bind_variables(syntax, names_, std::identity{});
    }

    void print_value(const detail::Syntax& syntax) {
        if (explain_) {
            for (const std::string& line : detail::show_working(evaluator_, syntax, variables_of(syntax), notation_)) {
                print_line(line);
            }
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
        const detail::Value value = evaluator_.evaluate(syntax, variables_of(syntax));
        const bool is_integer = syntax.nodes.back().sort == detail::Sort::integer;
        names_.insert_or_assign(statement_.left.variables.front(),
                                is_integer ? evaluator_.from_label(detail::label_of(value)) : value);
        point_out_field_power(syntax);
    }

    /// People who type 2^64 often mean the number. Says so once, and only to a person.
    void point_out_field_power(const detail::Syntax& syntax) {
        for (std::uint32_t i = 2; may_point_out_ && i < syntax.nodes.size(); ++i) {
            const detail::Node& power = syntax.nodes[i];
            if (power.operation != detail::Operation::power || power.sort != detail::Sort::element) continue;
            const detail::Node& base = syntax.nodes[syntax.operand(i, 0)];
            const detail::Word p = std::get<Field>(evaluator_.arithmetic()).characteristic();
            if (base.operation != detail::Operation::literal || base.is_long || base.value != p) continue;
            if (syntax.nodes[i - 1].operation == detail::Operation::negate) continue;
            note(fmt::format("note: {0} is a {1}; the number is written [{0}]", syntax.text_of(power),
                             p == 2 ? "nim-power" : "power in the field"));
            may_point_out_ = false;
        }
    }

    detail::Evaluator evaluator_;
    Notation notation_;
    bool explain_;
    bool may_point_out_ = is_terminal(STDERR_FILENO);
    std::map<std::string, detail::Value, std::less<>> names_;
    detail::Statement statement_;
    std::string line_;
};

/// What an operand that failed may have been meant as: an option, or a piece of an expression that the shell split.
void point_out_shell_slip(const std::string& operand, std::size_t operands) {
    const bool is_word = operand.find_first_of(" ()[]^") == std::string::npos;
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
        "'name = EXPR' binds a name and prints nothing.\n\n"
        "An expression has + - * / ^, parentheses, and labels in decimal, 0x or 0b. Exponents, counts and\n"
        "anything in brackets are ordinary integers: 2^8 is the nim-power 3, and [2^8] is the nimber 256.\n\n"
        "The functions are inv(x), sqrt(x), frob(x), frob(x, k), times(k, x), trace(x), trace(x, d), norm(x),\n"
        "norm(x, d), order(x), degree(x), log(x, base) and mex(a, b, ...).",
        {
            field_option(),
            base_option(),
            hex_option(),
            {"--input", "FILE", "Read the expressions from FILE"},
            {"--keep-going", "", "After an error, print 'undefined' and carry on; the exit status is still 2"},
            {"--explain", "", "Work each sum and product as by hand, one equation a line"},
        },
        {"nimber eval '21508 + 42689' '21508 * 42689'", "nimber eval 'a = [2^64]' 'a * a' --hex",
         "nimber eval --field ter '22 * 19'", "nimber eval --explain '6 * 7'"},
        run_eval,
    };
}

const Registration eval_registration{eval_command};

} // namespace
} // namespace nimbers::cli
