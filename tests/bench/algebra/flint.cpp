#include "bench/algebra/inputs.hpp"

#include <memory>

#include <flint/nmod_mat.h>
#include <flint/nmod_poly.h>
#include <flint/nmod_poly_factor.h>

namespace nimbers::bench {
namespace {

struct FlintPolynomials {
    struct Free {
        void operator()(nmod_poly_struct* f) const {
            nmod_poly_clear(f);
            delete f;
        }
    };
    using Polynomial = std::unique_ptr<nmod_poly_struct, Free>;

    static Polynomial polynomial(std::uint64_t p, const std::vector<std::uint64_t>& digits = {}) {
        Polynomial f{new nmod_poly_struct};
        nmod_poly_init(f.get(), p);
        for (slong i = 0; i < std::ssize(digits); ++i) nmod_poly_set_coeff_ui(f.get(), i, digits[i]);
        return f;
    }
    static void product(const Polynomial& f, const Polynomial& g) {
        nmod_poly_mul(polynomial(f->mod.n).get(), f.get(), g.get());
    }
    static void gcd(const Polynomial& f, const Polynomial& g) {
        nmod_poly_gcd(polynomial(f->mod.n).get(), f.get(), g.get());
    }
    static void factor(const Polynomial& f) {
        nmod_poly_factor_t factors;
        nmod_poly_factor_init(factors);
        nmod_poly_factor(factors, f.get());
        nmod_poly_factor_clear(factors);
    }
};

void flint_determinant(benchmark::State& state, std::uint64_t p, const std::vector<std::uint64_t>& entries) {
    const slong side = state.range(0);
    nmod_mat_t a;
    nmod_mat_init(a, side, side, p);
    for (slong i = 0; i < side * side; ++i) nmod_mat_set_entry(a, i / side, i % side, entries[i]);
    for (auto _ : state) benchmark::DoNotOptimize(nmod_mat_det(a));
    nmod_mat_clear(a);
}

const bool flint_jobs =
    add_polynomial_jobs<FlintPolynomials>("flint", mersenne_prime) && add_determinant_jobs("flint", flint_determinant);

} // namespace
} // namespace nimbers::bench
