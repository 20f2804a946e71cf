#include <nimbers/field.hpp>

#include "support/random.hpp"

#include <boost/test/unit_test.hpp>

#include <flint/fmpz.h>
#include <flint/fq_nmod.h>
#include <flint/nmod_poly.h>

#include <memory>
#include <vector>

using namespace nimbers;

namespace {

/// FLINT's own field of the same size as a level, with a modulus of its choice, and an isomorphism onto it.
/// The steps are found there from the definition alone, so no product of ours goes into the map.
class FlintTwin {
public:
    using Value = std::shared_ptr<fq_nmod_struct>;

    FlintTwin(std::uint64_t p, unsigned level) : p_{p} {
        fq_nmod_ctx_init(context_, to_fmpz(p).get(), slong{1} << level, "t");
        basis_.push_back(make([&](auto* out) { fq_nmod_one(out, context_); }));
        for (unsigned k = 0; k < level; ++k) {
            const Value non_square = least_non_square(k);
            const Value step = make([&](auto* out) { BOOST_REQUIRE(fq_nmod_sqrt(out, non_square.get(), context_)); });
            for (std::size_t i = 0; i < std::size_t{1} << k; ++i) basis_.push_back(product(basis_[i], step));
        }
    }
    FlintTwin(const FlintTwin&) = delete;
    FlintTwin& operator=(const FlintTwin&) = delete;
    ~FlintTwin() { fq_nmod_ctx_clear(context_); }

    Value image(Integer label) const {
        return make([&](auto* sum) {
            for (std::size_t i = 0; label != 0; ++i, label /= p_) {
                const auto digit = static_cast<ulong>(label % p_);
                const Value term = make([&](auto* out) { fq_nmod_mul_ui(out, basis_[i].get(), digit, context_); });
                fq_nmod_add(sum, sum, term.get(), context_);
            }
        });
    }
    bool maps(const Element& a, const Value& to) const {
        return fq_nmod_equal(image(a.label()).get(), to.get(), context_) != 0;
    }

    Value product(const Value& a, const Value& b) const {
        return make([&](auto* out) { fq_nmod_mul(out, a.get(), b.get(), context_); });
    }
    Value inverse(const Value& a) const {
        return make([&](auto* out) { fq_nmod_inv(out, a.get(), context_); });
    }
    Value power(const Value& a, const Integer& exponent) const {
        return make([&](auto* out) { fq_nmod_pow(out, a.get(), to_fmpz(exponent).get(), context_); });
    }
    bool is_square(const Value& a) const { return fq_nmod_is_square(a.get(), context_) != 0; }

private:
    static std::shared_ptr<fmpz> to_fmpz(const Integer& n) {
        std::shared_ptr<fmpz> result{new fmpz{}, [](fmpz* old) { fmpz_clear(old), delete old; }};
        fmpz_set_mpz(result.get(), detail::mpz(n));
        return result;
    }

    template <class Compute>
    Value make(Compute compute) const {
        Value value{new fq_nmod_struct, [](fq_nmod_struct* old) { nmod_poly_clear(old), delete old; }};
        fq_nmod_init(value.get(), context_);
        compute(value.get());
        return value;
    }

    /// By Euler's criterion. The labels of a lower level, which are all squares, are skipped.
    Value least_non_square(unsigned level) const {
        const Integer size = detail::integer_power(p_, std::size_t{1} << level);
        Integer label = level == 0 ? Integer{1} : Integer{sqrt(size)};
        while (fq_nmod_is_one(power(image(label), size / 2).get(), context_) != 0) ++label;
        return image(label);
    }

    std::uint64_t p_;
    fq_nmod_ctx_t context_;
    std::vector<Value> basis_;
};

void check_against_flint(std::uint64_t p, unsigned top_level) {
    auto generator = test::seeded_generator();
    for (unsigned level = 0; level <= top_level; ++level) {
        const DigitField field{p, level};
        const FlintTwin twin{p, level};
        std::vector<Element> samples{field.one(), field.element(field.size() - 1)};
        for (int i = 0; i < 6; ++i) samples.push_back(field.random(generator));
        for (const Element& a : samples) {
            const Element b = field.random(generator);
            BOOST_TEST_INFO_SCOPE(field << ": a = " << a << ", b = " << b);
            const FlintTwin::Value image = twin.image(a.label());
            const std::size_t steps = generator() % field.degree();
            BOOST_CHECK(twin.maps(a * b, twin.product(image, twin.image(b.label()))));
            BOOST_CHECK(twin.maps(square(a), twin.product(image, image)));
            BOOST_CHECK(a.is_zero() || twin.maps(inverse(a), twin.inverse(image)));
            BOOST_CHECK(twin.maps(frobenius(a, steps), twin.power(image, detail::integer_power(p, steps))));

            const std::optional<Element> root = try_sqrt(a);
            BOOST_CHECK_EQUAL(root.has_value(), twin.is_square(image));
            BOOST_CHECK(!root || twin.maps(a, twin.power(twin.image(root->label()), 2)));
        }
    }
}

} // namespace

BOOST_AUTO_TEST_SUITE(odd_towers_and_flint)

BOOST_AUTO_TEST_CASE(primes_that_are_3_modulo_4) {
    check_against_flint(3, 8);
    for (const std::uint64_t p : {7, 71, 251, 65519}) check_against_flint(p, 6);
}

BOOST_AUTO_TEST_CASE(primes_that_are_1_modulo_4) {
    check_against_flint(5, 7);
    for (const std::uint64_t p : {13, 73, 257, 65537}) check_against_flint(p, 6);
}

BOOST_AUTO_TEST_CASE(primes_near_the_limit) {
    check_against_flint(4294967291, 6);
    check_against_flint(4294967197, 5);
}

BOOST_AUTO_TEST_SUITE_END()
