#include "algebra/subfield/additive.hpp"
#include "cli/command.hpp"
#include "cli/options/field_options.hpp"
#include "cli/terminal/console.hpp"
#include "cli/terminal/facts.hpp"
#include "core/text.hpp"

#include <nimbers/algebra/elements.hpp>
#include <nimbers/expression/field_name.hpp>
#include <nimbers/models/extension_field.hpp>
#include <nimbers/ordinals.hpp>

#include <fmt/format.h>

#include <set>

namespace nimbers::cli {
namespace {

/// An element as an expression. A label that is a long power of the characteristic goes in brackets.
std::string compact_element(const Element& a, const detail::ElementNotation& write) {
    const Integer label = a.label();
    if (!write.writes_labels() || detail::fits_word(label)) return write(a);
    const std::uint64_t p = a.field().characteristic();
    const std::optional<std::size_t> exponent = detail::exact_logarithm(label, p);
    return exponent ? fmt::format("[{}^{}]", p, *exponent) : write(a);
}

/// A list, whose JSON is null unless it will be printed: its numbers are whole, and may have millions of digits.
Fact list_fact(const FactSheet& sheet, std::string text = {}) {
    return {std::move(text), sheet.is_json() ? nlohmann::ordered_json::array() : nlohmann::ordered_json()};
}

/// Adds the equation that defines a generator, from its minimal polynomial over the field that it extends.
void add_equation(Fact& equations, const Element& generator, const Polynomial& f,
                  const detail::ElementNotation& write) {
    const auto operand = [&](const Element& a, char looser) {
        const std::string text = compact_element(a, write);
        return write.writes_labels() || text.find(looser) == std::string::npos ? text : '(' + text + ')';
    };
    const std::string name = operand(generator, '^');
    const auto power_of = [&](std::size_t power) { return power == 1 ? name : fmt::format("{}^{}", name, power); };
    const auto top = static_cast<std::size_t>(f.degree());
    std::string right;
    for (std::size_t power = top; power-- > 0;) {
        const Element coefficient = -f.coefficient(power);
        if (coefficient.is_zero()) continue;
        if (!right.empty()) right += " + ";
        if (power == 0 || coefficient != f.field().one()) right += operand(coefficient, '+') + (power == 0 ? "" : "*");
        if (power != 0) right += power_of(power);
    }
    const std::string text = power_of(top) + " = " + right;
    equations.text += text + '\n';
    if (equations.json.is_null()) return;
    nlohmann::ordered_json& entry = equations.json.emplace_back();
    entry["generator"] = format_label(generator.label());
    entry["coefficients"] = json_labels(f.coefficients());
    entry["text"] = text;
}

/// In an odd base each step from the third on squares to the one before, which spares the longest products.
Polynomial step_polynomial(const TowerField& level) {
    const TowerField below = level.subfield();
    if (level.characteristic() != 2 && level.level() >= 3) return Polynomial{below, {-below.step(), 0, 1}};
    const auto [low, high] = level.split(square(level.step()));
    return Polynomial{below, {-low, -high, 1}};
}

/// One for each step up from the prime field.
void add_equations(Fact& equations, const Field& field, const detail::ElementNotation& write) {
    if (field.degree() == 1) return;
    if (const std::optional<TowerField> level = field.as<TowerField>()) {
        add_equations(equations, level->subfield(), write);
        add_equation(equations, level->step(), step_polynomial(*level), write);
    } else if (const std::optional<ExtensionField> extension = field.as<ExtensionField>()) {
        add_equations(equations, extension->base(), write);
        if (extension->modulus().degree() > 1)
            add_equation(equations, extension->generator(), extension->modulus(), write);
    }
}

Fact equations_of(const FactSheet& sheet, const Field& field, const detail::ElementNotation& write) {
    Fact equations = list_fact(sheet);
    add_equations(equations, field, write);
    if (equations.text.empty()) equations.text = "none";
    return equations;
}

std::string power_text(std::uint64_t p, std::size_t degree) {
    return degree == 1 ? std::to_string(p) : fmt::format("{}^{}", p, degree);
}

/// One for each divisor of the degree, the field itself included. Only the levels of a tower have names.
Fact subfields_of(const FactSheet& sheet, const Field& field) {
    Fact subfields = list_fact(sheet, "of sizes ");
    std::set<std::size_t> degrees;
    for (std::size_t d = 1; d * d <= field.degree(); ++d) {
        if (field.degree() % d == 0) degrees.insert({d, field.degree() / d});
    }
    for (const std::size_t degree : degrees) {
        subfields.text += (degree == 1 ? "" : ", ") + power_text(field.characteristic(), degree);
        if (!sheet.is_json()) continue;
        nlohmann::ordered_json& entry = subfields.json.emplace_back();
        entry["degree"] = std::to_string(degree);
        entry["size"] = format_label(detail::integer_power(field.characteristic(), degree));
    }
    return subfields;
}

/// A whole tower is described by its first levels.
void describe_tower(FactSheet& sheet, const Tower& tower, const detail::ElementNotation& write) {
    const TowerField shown = tower.level(tower.characteristic() == 2 ? 6 : 3);
    sheet.add("degree", {"", nullptr});
    sheet.add("size", {"infinite", nullptr});
    sheet.add("level", {"", nullptr});
    sheet.add("top_level", number_fact(tower.top_level()));
    Fact subfields = subfields_of(sheet, shown);
    subfields.text += " and so on";
    sheet.add("subfields", subfields);
    Fact equations = equations_of(sheet, shown, write);
    equations.text += "and so on";
    sheet.add("equations", equations);
    sheet.add("primitive_element", {"none", nullptr});
}

/// The ordinals are described by their first generators.
void describe_ordinals(FactSheet& sheet, const OrdinalNotation& write) {
    sheet.add("name", {"ordinals", "ordinals"});
    sheet.add("characteristic", number_fact(2));
    sheet.add("degree", {"", nullptr});
    sheet.add("size", {"infinite", nullptr});
    for (const char* name : {"level", "top_level"}) sheet.add(name, {"", nullptr});
    sheet.add("subfields", {"nim, and ordinals(n) of size 2^n for every n", nullptr});
    Fact equations{"", nlohmann::ordered_json::array()};
    for (const auto& [q, p] : {std::pair{3, 3}, {9, 3}, {5, 5}, {25, 5}, {7, 7}, {11, 11}, {13, 13}}) {
        std::vector<TransfiniteNimber> coefficients(static_cast<std::size_t>(p) + 1);
        coefficients.front() = q == p ? alpha(p) : kappa(q / p);
        coefficients.back() = TransfiniteNimber{1};
        const std::string text = fmt::format("{}^{} = {}", write(kappa(q)), p, write(coefficients.front()));
        equations.text += text + '\n';
        nlohmann::ordered_json& entry = equations.json.emplace_back();
        entry["generator"] = write(kappa(q));
        entry["coefficients"] = json_labels(coefficients);
        entry["text"] = text;
    }
    equations.text += "and so on";
    sheet.add("equations", equations);
    sheet.add("primitive_element", {"none", nullptr});
}

/// The ordinals whose labels are 1, 2, 4, ... The list grows with the square of the degree.
Fact basis_of(const FactSheet& sheet, const OrdinalField& field) {
    const std::size_t most = sheet.is_json() ? 4096 : 12;
    if (sheet.is_json() && field.degree() > most) {
        throw LimitExceeded{fmt::format("{} are past the limit of {} for the list", field.degree(), most)};
    }
    Fact basis = list_fact(sheet);
    for (std::size_t i = 0; i < std::min(field.degree(), most); ++i) {
        const Integer label = Integer{1} << i;
        const Ordinal ordinal = field.ordinal(field.element(label)).label();
        basis.text += fmt::format("{} is {}\n", format_label(label), detail::abbreviate_ordinal(ordinal));
        if (sheet.is_json()) basis.json.push_back(detail::bracketed(ordinal));
    }
    if (field.degree() > most) basis.text += "and so on";
    return basis;
}

void describe_finite_field(FactSheet& sheet, const Field& field, const detail::ElementNotation& write) {
    constexpr std::size_t longest_size = 256;
    const std::optional<TowerField> level = field.as<TowerField>();
    sheet.add("degree", number_fact(field.degree()));
    const Integer size = field.size();
    const bool is_whole = sheet.is_json() || detail::bit_length(size) <= longest_size;
    sheet.add("size", is_whole ? number_fact(size) : Fact{power_text(field.characteristic(), field.degree()), {}});
    sheet.add("level", level ? number_fact(level->level()) : Fact{"", nullptr});
    sheet.add("top_level", {"", nullptr});
    sheet.add("subfields", subfields_of(sheet, field));
    if (const std::optional<OrdinalField> ordinals = field.as<OrdinalField>(); ordinals && !level) {
        sheet.add("equations", list_fact(sheet));
        sheet.attempt("basis", [&] { return basis_of(sheet, *ordinals); });
    } else {
        sheet.attempt("equations", [&] { return equations_of(sheet, field, write); });
    }
    sheet.attempt("primitive_element", [&] {
        const std::string text = write(primitive_element(field, terminal_job()));
        return Fact{text, text};
    });
}

Status run_field(const Arguments& arguments) {
    std::vector<std::string> names = arguments.operands;
    if (const auto name = arguments.value("--field")) names.push_back(*name);
    if (names.size() != 1) throw Error{"expected the name of one field\nquote it, as in 'GF(2^32)'"};
    FactSheet sheet{arguments.has("--json")};
    if (detail::names_ordinals(names.front())) {
        describe_ordinals(sheet, OrdinalNotation{arguments});
        sheet.finish();
        return Status::done;
    }
    const Field field = read_field(names.front());
    const detail::ElementNotation write = chosen_element_notation(arguments, field);
    sheet.add("name", {field.name(), field.name()});
    sheet.add("characteristic", number_fact(field.characteristic()));
    // Any other name of an extension says what its modulus is.
    const bool is_named_by_size = detail::to_lower(detail::trim(names.front())).starts_with("gf");
    if (const std::optional<ExtensionField> extension = field.as<ExtensionField>(); extension && is_named_by_size) {
        const Polynomial modulus = extension->modulus();
        sheet.add("modulus", {to_string(modulus), json_labels(modulus.coefficients())});
    }
    const std::optional<Tower> tower = field.as<Tower>();
    tower ? describe_tower(sheet, *tower, write) : describe_finite_field(sheet, field, write);
    sheet.finish();
    return Status::done;
}

Command field_command() {
    return {
        "field",
        "F",
        "Describe a field: its size, subfields, defining equations and least primitive element",
        "F is any name that --field takes. The equations are between labels, and hold in 'nimber eval --field F'.\n"
        "For GF(p^n) with n no power of two, it also shows the modulus that the name stands for.",
        {{"--field", "F", "The same as the operand", "", false, field_option().choices},
         notation_option(),
         {"--json", "", "Print the facts as JSON"}},
        {"nimber field 'GF(256)'", "nimber field 'GF(2^32)' --json", "nimber field ter"},
        run_field,
        field_option().choices,
    };
}

const Registration field_registration{field_command};

} // namespace
} // namespace nimbers::cli
