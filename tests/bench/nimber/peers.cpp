// The same jobs in other presentations of the same fields: NTL's GF2E and ISA-L's bytes.

#include "bench/nimber/timing.hpp"

#include <NTL/GF2E.h>
#include <NTL/GF2XFactoring.h>
#include <isa-l/erasure_code.h>
#include <isa-l/gf_vect_mul.h>

#include <algorithm>

namespace {

using benchmark::State;
using std::size_t;
using timing::array_length;

/// A product costs the same modulo any polynomial of five terms, irreducible or not, so that none need be searched for
/// at the sizes past NTL's own table.
NTL::GF2X sparse_modulus(long degree) {
    NTL::GF2X modulus;
    constexpr long last_tabulated = 2048;
    if (degree <= last_tabulated) return NTL::BuildSparseIrred_GF2X(degree);
    for (const long exponent : {degree, 27L, 15L, 1L, 0L}) NTL::SetCoeff(modulus, exponent);
    return modulus;
}

template <class Operation>
timing::Body on_ntl_elements(size_t bits, Operation operation) {
    return [=](State& state) {
        const NTL::GF2EPush field{sparse_modulus(static_cast<long>(bits))};
        std::vector<NTL::GF2E> x(std::max<size_t>((1 << 16) / bits, 1)), y = x, out = x;
        for (size_t i = 0; i < x.size(); ++i) {
            NTL::random(x[i]);
            NTL::random(y[i]);
        }
        timing::repeat(state, x.size(), [&] {
            for (size_t i = 0; i < x.size(); ++i) operation(out[i], x[i], y[i]);
        });
    };
}

/// Like bulk::scale, a call starts from the factor, and so includes making its table.
template <class Operation>
timing::Body on_isal_bytes(Operation operation) {
    return [=](State& state) {
        auto x = timing::random_words<unsigned char>(array_length, 1), out = x;
        unsigned char table[32];
        timing::repeat(state, array_length, [&] {
            gf_vect_mul_init(0xa7, table);
            operation(table, x.data(), out.data());
        });
    };
}

void add_peers() {
    const auto multiply = [](NTL::GF2E& out, const NTL::GF2E& a, const NTL::GF2E& b) { NTL::mul(out, a, b); };
    const auto invert = [](NTL::GF2E& out, const NTL::GF2E& a, const NTL::GF2E&) { NTL::inv(out, a); };
    for (const size_t bits : {64, 128}) timing::add("product", "ntl", bits, on_ntl_elements(bits, multiply));
    for (const size_t bits : timing::long_sizes) timing::add("product", "ntl", bits, on_ntl_elements(bits, multiply));
    for (const size_t bits : timing::huge_sizes) timing::add("product", "ntl", bits, on_ntl_elements(bits, multiply));
    timing::add("nimber_product", "ntl", 128, on_ntl_elements(128, multiply));
    for (const size_t bits : timing::element_sizes)
        timing::add("element_product", "ntl", bits, on_ntl_elements(bits, multiply));
    for (const size_t bits : {64, 1024}) timing::add("inverse", "ntl", bits, on_ntl_elements(bits, invert));

    using Bytes = unsigned char*;
    timing::add("bulk_scale", "isal", 8, on_isal_bytes([](Bytes table, Bytes x, Bytes out) {
                    ec_encode_data(array_length, 1, 1, table, &x, &out);
                }));
    timing::add("bulk_add_scaled", "isal", 8,
                on_isal_bytes([](Bytes table, Bytes x, Bytes out) { gf_vect_mad(array_length, 1, 0, table, x, out); }));
}

const bool added = (add_peers(), true);

} // namespace
