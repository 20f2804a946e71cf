// Polynomial fields against FLINT, whose table of Conway polynomials is its own copy.

#include "models/fields.hpp"

#include <flint/fq_nmod.h>

using namespace nimbers;

namespace {

/// An fq_nmod context, whose elements are given and returned as labels.
class FlintResidues {
public:
    FlintResidues(std::uint64_t p, std::size_t degree) : group_{p} {
        const fmpz prime = static_cast<fmpz>(p);
        fq_nmod_ctx_init_conway(context_, &prime, static_cast<slong>(degree), "x");
    }
    explicit FlintResidues(const Polynomial& modulus) : group_{modulus.field().characteristic()} {
        nmod_poly_t f;
        nmod_poly_init(f, group_.base());
        for (slong i = 0; i <= modulus.degree(); ++i) {
            nmod_poly_set_coeff_ui(f, i, static_cast<ulong>(modulus.coefficient(static_cast<std::size_t>(i)).label()));
        }
        fq_nmod_ctx_init_modulus(context_, f, "x");
        nmod_poly_clear(f);
    }
    FlintResidues(const FlintResidues&) = delete;
    FlintResidues& operator=(const FlintResidues&) = delete;
    ~FlintResidues() { fq_nmod_ctx_clear(context_); }

    Polynomial modulus() const { return {PrimeField{group_.base()}, digits(fq_nmod_ctx_modulus(context_))}; }

    /// operation(out, a, b, context).
    template <class Operation>
    Integer apply(Operation operation, const Integer& a, const Integer& b) const {
        fq_nmod_t values[3];
        for (auto& value : values) fq_nmod_init(value, context_);
        load(values[1], a);
        load(values[2], b);
        operation(values[0], values[1], values[2], context_);
        Integer result = group_.from_digits(digits(values[0]));
        for (auto& value : values) fq_nmod_clear(value, context_);
        return result;
    }

private:
    static std::vector<ulong> digits(const nmod_poly_t f) { return {f->coeffs, f->coeffs + f->length}; }

    void load(nmod_poly_t f, const Integer& label) const {
        slong place = 0;
        for (const std::uint32_t digit : group_.digits(label)) nmod_poly_set_coeff_ui(f, place++, digit);
    }

    DigitGroup group_;
    fq_nmod_ctx_t context_;
};

} // namespace

BOOST_AUTO_TEST_CASE(the_conway_polynomials_are_those_of_flint) {
    for (const auto& [p, most] : test::conway_range) {
        for (std::size_t n = 1; n <= most; ++n) {
            BOOST_CHECK_EQUAL(test::conway(p, n).modulus(), FlintResidues(static_cast<std::uint64_t>(p), n).modulus());
        }
    }
}

BOOST_AUTO_TEST_CASE(arithmetic_agrees_with_flint) {
    auto generator = test::seeded_generator();
    const std::pair<std::uint64_t, std::size_t> shapes[] = {{2, 8},   {2, 64},   {2, 100},    {2, 577},        {3, 5},
                                                            {3, 170}, {251, 70}, {65537, 30}, {4294967291, 25}};
    for (const auto& [p, degree] : shapes) {
        const PolynomialField field = test::random_polynomial_field(p, degree, generator);
        const FlintResidues flint{field.modulus()};
        for (const Element& a : test::sample_elements(field, generator, 4)) {
            const Element b = field.random(generator);
            BOOST_CHECK_EQUAL((a - b).label(), flint.apply(fq_nmod_sub, a.label(), b.label()));
            BOOST_CHECK_EQUAL((a * b).label(), flint.apply(fq_nmod_mul, a.label(), b.label()));
            if (!a.is_zero()) BOOST_CHECK_EQUAL((b / a).label(), flint.apply(fq_nmod_div, b.label(), a.label()));
        }
    }
}

BOOST_AUTO_TEST_CASE(an_isomorphism_keeps_the_products_of_flint) {
    auto generator = test::seeded_generator();
    for (const auto& [p, degree] : {std::pair{2U, 256U}, {3U, 64U}, {13U, 16U}}) {
        const PolynomialField field = test::random_polynomial_field(p, degree, generator);
        const FlintResidues flint{field.modulus()};
        const Embedding f = embed(field, Tower{p});
        const Element a = field.random(generator);
        const Element b = field.random(generator);
        BOOST_CHECK_EQUAL(f(a) * f(b), f(field.element(flint.apply(fq_nmod_mul, a.label(), b.label()))));
    }
}
