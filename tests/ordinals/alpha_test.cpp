#include <nimbers/ordinals/alpha.hpp>

#include <nimbers/algebra.hpp>

#include "field/access.hpp"
#include "ordinals/box.hpp"
#include "ordinals/kappa.hpp"
#include "support/errors.hpp"
#include "support/jobs.hpp"

using namespace nimbers;
using test::says;

namespace {

struct PublishedAlpha {
    std::uint64_t p, excess;
    const char* alpha;
};

/// From Aaron Siegel's table, at neverendingbooks.org/aaron-siegel-on-transfinite-number-hacking.
constexpr PublishedAlpha published_alphas[] = {{3, 0, "2"},
                                               {5, 0, "4"},
                                               {7, 1, "w+1"},
                                               {11, 1, "w^w+1"},
                                               {13, 0, "w+4"},
                                               {17, 0, "16"},
                                               {19, 4, "w^3+4"},
                                               {23, 1, "w^(w^3)+1"},
                                               {29, 0, "w^(w^2)+4"},
                                               {31, 1, "w^w+1"},
                                               {37, 0, "w^3+4"},
                                               {41, 1, "w^w+1"},
                                               {43, 1, "w^(w^2)+1"},
                                               {47, 1, "w^(w^7)+1"},
                                               {53, 1, "w^(w^4)+1"},
                                               {59, 1, "w^(w^8)+1"},
                                               {61, 0, "w^w+w"},
                                               {67, 0, "w^(w^3)+w"},
                                               {71, 0, "w^(w^2)+w^w"},
                                               {73, 1, "w^3+1"},
                                               {79, 1, "w^(w^4)+1"},
                                               {83, 1, "w^(w^11)+1"},
                                               {89, 1, "w^(w^3)+1"},
                                               {97, 0, "w+256"},
                                               {101, 1, "w^(w*5)+1"},
                                               {103, 0, "w^(w^5)+w"},
                                               {107, 1, "w^(w^14)+1"},
                                               {109, 0, "w^3+4"},
                                               {113, 0, "w^(w^2)+4"},
                                               {127, 1, "w^(w^2)+1"},
                                               {131, 0, "w^(w^4)+w^w"},
                                               {137, 1, "w^(w^5)+1"},
                                               {139, 0, "w^(w^7)+w"},
                                               {149, 1, "w^(w^10)+1"},
                                               {151, 0, "w^w+w"},
                                               {157, 1, "w^(w^4)+1"},
                                               {163, 4, "w^27+4"},
                                               {167, 1, "w^(w^21)+1"},
                                               {173, 0, "w^(w^12)+4"},
                                               {179, 1, "w^(w^22)+1"},
                                               {181, 0, "w^w+w^3"},
                                               {193, 0, "w+65536"},
                                               {197, 0, "w^(w^2*7)+4"},
                                               {199, 0, "w^(w^3)+w^3"},
                                               {211, 0, "w^(w^2)+w^w"},
                                               {223, 1, "w^(w^10)+1"},
                                               {227, 1, "w^(w^28)+1"},
                                               {233, 1, "w^(w^8)+1"},
                                               {239, 0, "w^(w^5)+w^(w^2)"},
                                               {241, 0, "w+16"},
                                               {251, 1, "w^(w*5)+1"},
                                               {257, 0, "256"},
                                               {269, 1, "w^(w^17)+1"},
                                               {271, 0, "w^w+w^9"},
                                               {277, 1, "w^(w^7)+1"},
                                               {281, 0, "w^(w^2)+w^w"},
                                               {293, 0, "w^(w^19)+4"}};

} // namespace

BOOST_AUTO_TEST_SUITE(alphas)

BOOST_AUTO_TEST_CASE(the_published_values) {
    for (const PublishedAlpha& row : published_alphas) {
        const AlphaCertificate found = alpha_certificate(row.p);
        BOOST_TEST_INFO_SCOPE("p = " << row.p);
        BOOST_TEST(found.excess == row.excess);
        BOOST_TEST(found.alpha.label() == Ordinal::parse(row.alpha));
    }
    BOOST_TEST(alpha_certificate(7).witness.value() == 0xb);
    BOOST_TEST(alpha_certificate(11).witness.value() == 0x6c1);
    BOOST_TEST(alpha_certificate(47).witness.value() == 0xf0881f);
}

// A wrong test would still find the excess, but for one time in p. It would not find the witness.
BOOST_AUTO_TEST_CASE(witnesses_are_those_of_a_plain_power) {
    for (const PublishedAlpha& row : published_alphas) {
        const AlphaCertificate found = alpha_certificate(row.p);
        BOOST_TEST_INFO_SCOPE("p = " << row.p);
        const Ordinal label = found.alpha.label();
        BOOST_TEST(found.witness.has_value() == !label.is_finite());
        if (found.degree > 2000) continue;
        const std::size_t box = detail::low_word(found.degree);
        const Element a = detail::box_element(label, box);
        const Integer units = a.field().size() - 1;
        BOOST_TEST(degree(a) == box);
        BOOST_TEST(!detail::is_one(pow(a, units / row.p)));
        if (!found.witness) continue;
        const Element rest = a + detail::box_element(pow(Ordinal::omega(), label.terms().front().exponent), box);
        const Polynomial minimal = minimal_polynomial(pow(a / rest, units / ((Integer{1} << found.f) - 1)));
        Integer bits = 0;
        for (auto i = minimal.degree(); i >= 0; --i) bits = 2 * bits + minimal.coefficient(i).label();
        BOOST_TEST(bits == *found.witness);
    }
}

// These are too large for a power. Their norms to GF(2^f) are taken in the field of alpha itself instead.
BOOST_AUTO_TEST_CASE(witnesses_vanish_at_a_plain_norm) {
    for (const int p : {139, 167, 179, 277}) {
        const AlphaCertificate found = alpha_certificate(p);
        const std::size_t box = detail::low_word(found.degree);
        const Ordinal label = found.alpha.label();
        const Element a = detail::box_element(label, box);
        const Element rest = a + detail::box_element(pow(Ordinal::omega(), label.terms().front().exponent), box);
        const Element root = norm(a / rest, found.f);
        Element value = a.field().one();
        for (auto i = static_cast<unsigned>(found.f); i-- > 0;) {
            value = value * root + a.field().element(bit_test(found.witness.value(), i) ? 1 : 0);
        }
        BOOST_TEST(value.is_zero(), "p = " << p);
    }
}

BOOST_AUTO_TEST_CASE(kappa_is_the_least_ordinal_of_its_degree) {
    const Field box = detail::Access::field({detail::box_state(12)});
    for (const std::size_t h : {1, 2, 3, 4, 6, 12}) {
        int least = 0;
        while (degree(box.element(least)) % h != 0) ++least;
        BOOST_TEST(kappa(h).label() == detail::box_ordinal(least, 12));
    }
    BOOST_TEST(kappa(10).label() == Ordinal::parse("w^w"));
    BOOST_TEST(kappa(40).label() == Ordinal::parse("w^w+16"));
    // These need no alpha, though their degrees are past the limit.
    BOOST_TEST(kappa(2879).label() == Ordinal::parse("w^(w^415)"));
    BOOST_TEST(kappa(2879 * 3 * 4).label() == Ordinal::parse("w^(w^415)+w"));
}

BOOST_AUTO_TEST_CASE(places_count_the_odd_primes) {
    // The 1,000th and the 10,000th prime.
    for (const auto& [place, p] : {std::pair<std::size_t, std::uint64_t>{0, 3}, {998, 7919}, {9998, 104729}}) {
        BOOST_TEST(detail::odd_prime(place) == p);
        BOOST_TEST(detail::place_of_prime(p) == place);
    }
}

BOOST_AUTO_TEST_CASE(bad_arguments_are_refused_at_once) {
    BOOST_CHECK_EXCEPTION(alpha(2), DomainError, says("2 is even"));
    BOOST_CHECK_EXCEPTION(alpha(91), DomainError, says("91 is composite"));
    BOOST_CHECK_EXCEPTION(alpha(-3), DomainError, says("-3 is no prime"));
    BOOST_CHECK_EXCEPTION(alpha(2879), LimitExceeded, says("at least 1301816738593580"));
    BOOST_CHECK_EXCEPTION(alpha(12289), LimitExceeded, says("order of 2 modulo 12289 is 6144"));
    BOOST_CHECK_THROW(alpha(Integer{1} << 100), LimitExceeded);
    BOOST_CHECK_THROW(kappa(0), DomainError);
    BOOST_CHECK_THROW(kappa(Integer{1} << 25), LimitExceeded);
    BOOST_CHECK_THROW(kappa(Integer{1} << 64), LimitExceeded);
    BOOST_CHECK_THROW(alpha(1223, test::stopped_job()), Cancelled);
}

BOOST_AUTO_TEST_SUITE_END()
