// Expressions, and the deciding of identities.

#include "python/bindings/functions/binder.hpp"

namespace nimbers::python {

template <>
VerifyOptions from_python(py::handle object) {
    VerifyOptions options;
    read(object, "assumptions", options.assumptions);
    read(object, "integers", options.integers);
    read(object, "exhaustive", options.exhaustive);
    read(object, "seed", options.seed);
    read(object, "parameters", options.parameters);
    return options;
}

template <>
py::object to_python(const Counterexample& value) {
    const auto side = [](const std::optional<Integer>& finite, const std::optional<Ordinal>& infinite) {
        return infinite ? to_python(infinite) : to_python(finite);
    };
    const py::object point = value.point.empty() ? to_python(value.transfinite_point) : to_python(value.point);
    return record("Counterexample", {{"point", point},
                                     {"left", side(value.left, value.infinite_left)},
                                     {"right", side(value.right, value.infinite_right)},
                                     {"parameters", value.parameters}});
}

template <>
py::object to_python(const Verification& value) {
    return record("Verification", {{"verdict", to_string(value.verdict)},
                                   {"method", to_string(value.method)},
                                   {"identity", value.identity},
                                   {"field", value.field},
                                   {"assumptions", value.assumptions},
                                   {"integers", value.integers},
                                   {"where", value.where},
                                   {"counterexample", value.counterexample},
                                   {"reason", value.reason},
                                   {"tried", value.tried},
                                   {"points", value.points},
                                   {"error_exponent", value.error_exponent},
                                   {"hint", value.hint},
                                   {"parameters", value.parameters},
                                   {"report", to_string(value)}});
}

template <>
py::object to_python(const Shard& value) {
    return record("Shard", {{"identity", value.identity},
                            {"field", value.field},
                            {"assumptions", value.assumptions},
                            {"integers", value.integers},
                            {"index", value.index},
                            {"count", value.count},
                            {"failure", value.failure},
                            {"held", value.held},
                            {"left_out", value.left_out},
                            {"beyond_limit", value.beyond_limit},
                            {"parameters", value.parameters},
                            {"field_name", value.field_name}});
}

template <>
Shard from_python(py::handle object) {
    if (!py::isinstance(object, python_class("Shard"))) throw WrongType{"nimbers.Shard", object};
    Shard shard{text_from(object.attr("identity")), from_python<Field>(object.attr("field"))};
    read(object, "assumptions", shard.assumptions);
    read(object, "integers", shard.integers);
    read(object, "index", shard.index);
    read(object, "count", shard.count);
    read(object, "failure", shard.failure);
    read(object, "held", shard.held);
    read(object, "left_out", shard.left_out);
    read(object, "beyond_limit", shard.beyond_limit);
    read(object, "parameters", shard.parameters);
    read(object, "field_name", shard.field_name);
    return shard;
}

namespace {

/// What an identity's function returns.
using BothSides = std::variant<bool, std::pair<Element, Element>>;

BothSides sides_at(const Callback& function, const std::vector<Element>& point) {
    const Gil gil;
    try {
        const py::tuple sides = function.call<py::object>(point);
        if (sides.size() == 1) return from_python<bool>(sides[0]);
        return from_python<std::pair<Element, Element>>(sides);
    } catch (const py::error_already_set& error) {
        if (error.matches(python_class("OutOfRange"))) throw; // A bad index is a slip, and no undefined value.
        // These two mean something to the search, which must therefore see them as its own.
        if (error.matches(python_class("DomainError"))) throw DomainError{py::str{error.value()}};
        if (error.matches(python_class("LimitExceeded"))) throw LimitExceeded{py::str{error.value()}};
        throw;
    }
}

template <class... Variables>
Verification verify_callback(const Callback& function, std::size_t arity, const Field& field,
                             const VerifyOptions& options, const Job& job) {
    if (sizeof...(Variables) == arity) {
        return verify([&](const Variables&... point) { return sides_at(function, {point...}); }, field, options, job);
    }
    if constexpr (sizeof...(Variables) < 8) {
        return verify_callback<Element, Variables...>(function, arity, field, options, job);
    } else {
        throw DomainError{"an identity's function takes from one to eight elements"};
    }
}

/// The field is a Field or a name, which may have parameters.
template <class Where>
void bind_questions(Binder& m) {
    m.slow("verify", [](const std::string& identity, const Where& field, const VerifyOptions& options, const Job& job) {
        return verify(identity, field, options, job);
    });
    m.slow("search_shard", [](const std::string& identity, const Where& field, const Integer& index,
                              const Integer& count, const VerifyOptions& options,
                              const Job& job) { return search_shard(identity, field, index, count, options, job); });
}

} // namespace

void bind_expressions(Binder& m) {
    using Labels = std::map<std::string, Integer>;
    m.slow("expression", [](const std::string& text) { return Expression{text}; });
    m.quick("to_string", [](const Expression& e) { return e.text(); });
    m.quick("variables", [](const Expression& e) { return e.variables(); });
    m.slow("evaluate", [](const Expression& e, const Field& field, const std::map<std::string, Element>& values,
                          const Job& job) { return e.evaluate(field, values, job); });
    m.slow("evaluate_label", [](const Expression& e, const Field& field, const Labels& labels, const Job& job) {
        return e.evaluate_label(field, labels, job);
    });
    m.slow("evaluate_label", [](const Expression& e, const DigitGroup& group, const Labels& labels, const Job&) {
        return e.evaluate_label(group, labels);
    });

    bind_questions<Field>(m);
    bind_questions<std::string>(m);
    m.slow("verify_function", verify_callback<Element>);
    m.slow("verify_axioms", [](const Field& field, const VerifyOptions& options, const Job& job) {
        return verify_axioms(field, options, job);
    });
    m.slow("verify_definition", [](const Field& field, const Job& job) { return verify_definition(field, job); });
    m.slow("verify_shard", [](const Shard& shard) { return verify_shard(shard); });
    m.slow("merge_shards", [](const std::vector<Shard>& shards) { return merge_shards(shards); });
}

} // namespace nimbers::python
