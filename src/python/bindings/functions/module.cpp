// The module nimbers._core, with what concerns the library as a whole.

#include "python/bindings/functions/binder.hpp"

namespace nimbers::python {
namespace {

py::dict stated_limits() {
    py::dict values;
    const auto state = [&](const char* name, std::uint64_t value) { values[name] = value; };
#define NIMBERS_LIMIT(name) state(#name, limits::name)
    NIMBERS_LIMIT(algebra_work);
    NIMBERS_LIMIT(alpha_order);
    NIMBERS_LIMIT(array_bytes);
    NIMBERS_LIMIT(base);
    NIMBERS_LIMIT(binary_embedding_degree);
    NIMBERS_LIMIT(binary_factoring_degree);
    NIMBERS_LIMIT(binary_modulus_bits);
    NIMBERS_LIMIT(binary_search_degree);
    NIMBERS_LIMIT(custom_checked_size);
    NIMBERS_LIMIT(custom_field_bits);
    NIMBERS_LIMIT(domineering_cells);
    NIMBERS_LIMIT(embedding_count);
    NIMBERS_LIMIT(embedding_work);
    NIMBERS_LIMIT(exhaustive_cases);
    NIMBERS_LIMIT(exhaustive_points);
    NIMBERS_LIMIT(expression_nodes);
    NIMBERS_LIMIT(extension_depth);
    NIMBERS_LIMIT(factoring_bits);
    NIMBERS_LIMIT(factoring_degree);
    NIMBERS_LIMIT(game_moves);
    NIMBERS_LIMIT(game_parts);
    NIMBERS_LIMIT(game_positions);
    NIMBERS_LIMIT(identity_parameters);
    NIMBERS_LIMIT(identity_variables);
    NIMBERS_LIMIT(integer_bits);
    NIMBERS_LIMIT(interpolation_points);
    NIMBERS_LIMIT(label_bits);
    NIMBERS_LIMIT(line_bytes);
    NIMBERS_LIMIT(log_prime);
    NIMBERS_LIMIT(log_table_bytes);
    NIMBERS_LIMIT(loop_nesting);
    NIMBERS_LIMIT(loop_work);
    NIMBERS_LIMIT(minimal_polynomial_degree);
    NIMBERS_LIMIT(nesting);
    NIMBERS_LIMIT(odd_embedding_degree);
    NIMBERS_LIMIT(odd_modulus_bits);
    NIMBERS_LIMIT(odd_search_degree);
    NIMBERS_LIMIT(order_bits);
    NIMBERS_LIMIT(ordinal_basis_bits);
    NIMBERS_LIMIT(ordinal_degree);
    NIMBERS_LIMIT(ordinal_prime);
    NIMBERS_LIMIT(ordinal_terms);
    NIMBERS_LIMIT(picture_entries);
    NIMBERS_LIMIT(polynomial_degree);
    NIMBERS_LIMIT(polynomial_search);
    NIMBERS_LIMIT(power_work);
    NIMBERS_LIMIT(region_cells);
    NIMBERS_LIMIT(root_count);
    NIMBERS_LIMIT(root_level);
    NIMBERS_LIMIT(table_bits);
    NIMBERS_LIMIT(table_entries);
    NIMBERS_LIMIT(threads);
    NIMBERS_LIMIT(vector_space_degree);
#undef NIMBERS_LIMIT
    return values;
}

void bind_library(Binder& m) {
    m.quick("version", [] { return version(); });
    m.quick("kernel_name", [] { return kernel_name(); });
    m.quick("supported_kernels", [] { return supported_kernels(); });
    m.quick("thread_count", [] { return thread_count(); });
    m.quick("set_thread_count", [](unsigned count) { set_thread_count(count); });
    m.quick("limits", [] { return stated_limits(); });
    m.quick("refuse_number", [](py::handle operand) { refuse_number(operand); });
    m.quick("share", [](py::handle subclass, py::handle value) { return value_object(subclass, contents_of(value)); });
}

void translate_error(std::exception_ptr thrown) {
    try {
        std::rethrow_exception(std::move(thrown));
    } catch (const Error&) {
        raise_in_python();
    }
}

} // namespace
} // namespace nimbers::python

PYBIND11_MODULE(_core, module) {
    using namespace nimbers::python;
    py::register_local_exception_translator(translate_error);
    add_types(module);
    Binder m{module};
    for (const auto bind : {bind_library, bind_values, bind_fields, bind_algebra, bind_ordinals, bind_expressions,
                            bind_tables, bind_games}) {
        bind(m);
    }
}
