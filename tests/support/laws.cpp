#include "support/laws.hpp"

#include <nimbers/core/errors.hpp>
#include <nimbers/field/array.hpp>
#include <nimbers/field/tower.hpp>

#include "field/access.hpp"
#include "support/random.hpp"

#include <boost/test/unit_test.hpp>

#include <functional>
#include <numeric>

namespace nimbers::test {
namespace {

using detail::Packed;

/// One assertion for all the laws keeps this file quick to compile and to run.
void law(std::string_view name, bool holds, std::initializer_list<Element> at) {
    if (holds) return;
    std::ostringstream message;
    message << name << " fails in " << at.begin()->field() << " at";
    for (const Element& a : at) message << ' ' << a;
    BOOST_ERROR(message.str().substr(0, 1000));
}

template <class Error>
bool throws(const std::function<void()>& action) {
    try {
        action();
    } catch (const Error&) {
        return true;
    }
    return false;
}

/// Square and multiply with the product alone.
Element plain_power(const Element& a, const Integer& exponent) {
    Element result = a.field().one();
    for (std::size_t bit = detail::bit_length(exponent); bit-- > 0;) {
        result = result * result;
        if (bit_test(exponent, static_cast<unsigned>(bit))) result = result * a;
    }
    return result;
}

/// Whether a power by an exponent as long as the labels is quick.
bool has_short_labels(const Field& field) {
    return field.is_finite() && detail::bit_length(field.size()) <= 260;
}

void check_axioms(const Field& field, const Element& a, const Element& b, const Element& c) {
    law("a + b = b + a", a + b == b + a, {a, b});
    law("(a + b) + c = a + (b + c)", (a + b) + c == a + (b + c), {a, b, c});
    law("a + 0 = a", a + field.zero() == a, {a});
    law("a - b + b = a", a - b + b == a && -b + b == field.zero(), {a, b});
    law("a b = b a", a * b == b * a, {a, b});
    law("(a b) c = a (b c)", (a * b) * c == a * (b * c), {a, b, c});
    law("a 1 = a", a * field.one() == a, {a});
    law("a (b + c) = a b + a c", a * (b + c) == a * b + a * c, {a, b, c});
    law("a product stays in the field", (a * b).field() == field, {a, b});
    law("a label names its element", field.element(a.label()) == a && (a == b) == (a.label() == b.label()), {a, b});
    law("elements sort by label", (a < b) == (a.label() < b.label()), {a, b});

    Element updated = a;
    ((updated += b) *= c) -= a;
    law("assignments agree with operators", updated == (a + b) * c - a, {a, b, c});
    const Element before = updated;
    law("an operand may be the target", (updated *= updated) == before * before, {before});
    if (b.is_zero()) {
        law("0 has no inverse", throws<DivisionByZero>([&] { static_cast<void>(a / b); }), {a});
    } else {
        law("b / b = 1", b * inverse(b) == field.one() && a / b * b == a, {a, b});
    }
}

void check_powers(const Field& field, const Element& a, const Element& b, std::mt19937_64& generator) {
    const Integer p{field.characteristic()};
    const Integer exponent = random_bits(generator, has_short_labels(field) ? 1 + generator() % 130 : 5);
    law("square", square(a) == a * a, {a});
    law("pow", pow(a, exponent) == plain_power(a, exponent) && pow(a, 0) == field.one(), {a});
    if (!a.is_zero()) law("a negative power", pow(a, -exponent) * pow(a, exponent) == field.one(), {a});
    law("times", times(3, a) == a + a + a && times(-1, a) == -a && times(p, a).is_zero(), {a});
    law("frobenius is the p-th power", frobenius(a) == plain_power(a, p), {a});

    const auto steps = static_cast<int>(generator() % 100'000) - 50'000;
    const Element image = frobenius(a, steps);
    law("frobenius steps add", frobenius(image) == frobenius(a, steps + 1) && frobenius(image, -steps) == a, {a});
    law("frobenius keeps products", image * frobenius(b, steps) == frobenius(a * b, steps), {a, b});
    law("the root of a square is the lesser of a and -a", sqrt(a * a) == std::min(a, -a), {a});

    const std::optional<Element> root = try_sqrt(a);
    if (root) law("a root squares back", *root * *root == a, {a});
    if (p == 2 || !field.is_finite()) {
        law("every element has a root", root.has_value(), {a});
    } else if (has_short_labels(field)) {
        law("Euler's criterion", root.has_value() == (plain_power(a, field.size() / 2) != -field.one()), {a});
    }
    if (has_short_labels(field)) law("a^q = a", plain_power(a, field.size()) == a && pow(a, field.size()) == a, {a});
}

void check_trace_and_norm(const Field& field, const Element& a, const Element& b) {
    constexpr std::size_t most_conjugates = 16;
    for (std::size_t count = 1; count <= most_conjugates; ++count) {
        if (field.degree() % count != 0) continue;
        const std::size_t degree = field.degree() / count;
        Element sum = a;
        Element product = a;
        for (std::size_t i = 1; i < count; ++i) {
            const Element conjugate = frobenius(a, i * degree);
            sum += conjugate;
            product *= conjugate;
        }
        law("trace is the sum of the conjugates", trace(a, degree) == sum, {a});
        law("norm is the product of the conjugates", norm(a, degree) == product, {a});
    }
    law("trace is additive", trace(a + b) == trace(a) + trace(b) && trace(a).label() < field.characteristic(), {a, b});
    law("norm is multiplicative", norm(a * b) == norm(a) * norm(b) && norm(a).field() == field, {a, b});
}

void check_level_below(const TowerField& field, const Element& a, const Element& b) {
    const auto [low, high] = field.split(a);
    const Integer below_size = field.subfield().size();
    law("split divides the label", low.label() + high.label() * below_size == a.label(), {a});
    law("join undoes split", field.join(low, high) == a && low + high * field.step() == a, {a});
    law("the step's label", field.step().label() == below_size, {a});
    law("conjugate", field.conjugate(a) == frobenius(a, field.degree() / 2), {a});
    const Element raised = field.element(low.label());
    law("a label means the same in each level", raised == low && raised * field.element(high) == low * high, {a});
    law("equal elements hash alike", std::hash<Element>{}(raised) == std::hash<Element>{}(low), {a});
    law("operands meet in the larger level", low * b == raised * b && (low * b).field() == field, {a, b});
}

void check_batches(const Field& field, const std::vector<Element>& samples, std::size_t count) {
    const detail::StatePointer& state = detail::finite_state(field, "a batch");
    const auto x = [&](std::size_t i) { return samples[i % samples.size()]; };
    // Each pass through the samples pairs them in a new way.
    const auto y = [&](std::size_t i) { return samples[(i + i / samples.size() + 3) % samples.size()]; };
    Packed a{state, count};
    Packed b{state, count};
    for (std::size_t i = 0; i < count; ++i) {
        a.set(i, x(i));
        b.set(i, y(i));
    }
    const Element& factor = samples.back();
    const std::byte* const c = detail::Access::data(factor);
    const std::size_t steps = field.degree() / 3;

    // Each operation runs in place on a copy of `a`, and into a copy of `b`, with a last element that it must not
    // touch.
    using Batch = std::function<void(std::byte*, const std::byte*)>;
    const auto check = [&](std::string_view name, const Batch& batch,
                           const std::function<Element(std::size_t)>& single) {
        Packed in_place = a;
        Packed apart = b;
        apart.resize(count + 1);
        apart.set(count, factor);
        batch(in_place.at(0), in_place.at(0));
        batch(apart.at(0), a.at(0));
        law(name, apart.get(count) == factor, {factor});
        for (std::size_t i = 0; i < count; ++i) {
            law(name, in_place.get(i) == apart.get(i) && apart.get(i) == single(i), {x(i), y(i)});
        }
    };
    const auto& f = *state;
    check(
        "batch add", [&](auto out, auto in) { f.add(out, in, b.at(0), count); }, [&](auto i) { return x(i) + y(i); });
    check(
        "batch subtract", [&](auto out, auto in) { f.subtract(out, b.at(0), in, count); },
        [&](auto i) { return y(i) - x(i); });
    check(
        "batch multiply", [&](auto out, auto in) { f.multiply(out, b.at(0), in, count); },
        [&](auto i) { return x(i) * y(i); });
    check(
        "batch negate", [&](auto out, auto in) { f.negate(out, in, count); }, [&](auto i) { return -x(i); });
    check(
        "batch square", [&](auto out, auto in) { f.square(out, in, count); }, [&](auto i) { return x(i) * x(i); });
    check(
        "batch scale", [&](auto out, auto in) { f.scale(out, c, in, count); }, [&](auto i) { return factor * x(i); });
    check(
        "batch power", [&](auto out, auto in) { f.power(out, in, 5, count); },
        [&](auto i) { return plain_power(x(i), 5); });
    check(
        "batch invert", [&](auto out, auto in) { f.invert(out, in, count); },
        [&](auto i) { return x(i).is_zero() ? x(i) : inverse(x(i)); });
    check(
        "batch frobenius", [&](auto out, auto in) { f.frobenius(out, in, steps, count); },
        [&](auto i) { return frobenius(x(i), steps); });

    Packed sums = b;
    Packed dot{state, 1};
    f.add_scaled(sums.at(0), c, a.at(0), count);
    f.dot(dot.at(0), a.at(0), b.at(0), count);
    Element expected = field.zero();
    for (std::size_t i = 0; i < count; ++i) {
        law("batch add_scaled", sums.get(i) == y(i) + factor * x(i), {x(i), y(i)});
        expected += x(i) * y(i);
    }
    law("batch dot", dot.get(0) == expected, {expected});

    if (!f.has_word_labels()) return;
    std::vector<detail::Word> labels(count);
    f.decode_words(labels.data(), a.at(0), count);
    f.encode_words(sums.at(0), labels.data(), count);
    for (std::size_t i = 0; i < count; ++i)
        law("batch labels", x(i).label() == labels[i] && sums.get(i) == x(i), {x(i)});
}

/// Each function of arrays against that of their elements.
void check_arrays(const Field& field, const std::vector<Element>& samples, std::size_t count) {
    std::vector<Element> xs;
    std::vector<Element> ys;
    for (std::size_t i = 0; i < count; ++i) {
        xs.push_back(samples[i % samples.size()]);
        const Element& y = samples[(i + i / samples.size() + 3) % samples.size()];
        ys.push_back(y.is_zero() ? field.one() : y);
    }
    const FieldArray a(field, xs);
    const FieldArray b(field, ys);
    const Element& c = ys.back();
    using Single = std::function<Element(const Element&, const Element&)>;
    const auto check = [&](std::string_view name, const FieldArray& result, const Single& single) {
        law(name, result.field() == field && result.size() == count, {c});
        for (std::size_t i = 0; i < count; ++i) law(name, result[i] == single(xs[i], ys[i]), {xs[i], ys[i]});
    };
    const Single mixed = [&](const Element& x, const Element& y) { return (-x * y + x - y) / y; };
    check("array operators", (-a * b + a - b) / b, mixed);
    check("array assignments", (((-a *= b) += a) -= b) /= b, mixed);
    check("arrays and scalars", c / b + (c - a * c) / c - c,
          [&](auto& x, auto& y) { return c / y + (c - x * c) / c - c; });
    check("array powers", pow(b, -3) * square(times(2, a)),
          [](auto& x, auto& y) { return pow(y, -3) * square(x + x); });
    check("array frobenius", frobenius(a), [](auto& x, auto&) { return frobenius(x); });
    if (has_short_labels(field)) {
        check("array trace", trace(a), [](auto& x, auto&) { return trace(x); });
        const std::size_t half = field.degree() % 2 == 0 ? field.degree() / 2 : 1;
        check("array norm", norm(a, half), [&](auto& x, auto&) { return norm(x, half); });
    }
    law("sum", sum(a) == std::accumulate(xs.begin(), xs.end(), field.zero()), {c});
    law("dot", dot(a, b) == std::inner_product(xs.begin(), xs.end(), ys.begin(), field.zero()), {c});
    law("array labels", FieldArray::from_words(field, a.to_words(), a.words_per_label()) == a, {c});
}

/// GF(p) lies in every field of its characteristic.
void check_prime_field(const Field& field, const Element& a) {
    const PrimeField prime{field.characteristic()};
    const Element c = prime.from_integer(-1);
    const Element here = field.element(c.label());
    law("GF(p) is the least labels", c == here && here == c && std::is_eq(c <=> here) && prime.contains(here), {here});
    law("GF(p) hashes alike", std::hash<Element>{}(c) == std::hash<Element>{}(here), {here});
    law("GF(p) mixes", c * a == -a && a + c == a - field.one() && (c * a).field() == field, {a});
    law("GF(p) holds nothing more", prime.contains(a) == (a.label() < prime.size()), {a});
}

} // namespace

std::vector<Element> sample_elements(const Field& field, std::mt19937_64& generator, std::size_t random_count) {
    const Integer end = field.is_finite() ? field.size() : Integer{1} << 600;
    std::vector<Integer> boundaries{Integer{1}, end, Integer{1} << 64, Integer{1} << 128, Integer{1} << 192};
    for (Integer size{field.characteristic()}; size < end; size *= size) boundaries.push_back(size);

    std::vector<Element> samples;
    for (const Integer& boundary : boundaries) {
        if (boundary <= end) samples.push_back(field.element(boundary - 1));
        if (boundary < end) samples.push_back(field.element(boundary));
    }
    const std::size_t bits = detail::bit_length(end);
    for (std::size_t i = random_count; i-- > 0;) {
        samples.push_back(field.element(random_bits(generator, i % 4 == 3 ? generator() % bits : bits + 8) % end));
    }
    return samples;
}

void check_field_laws(const Field& field, std::size_t rounds) {
    auto generator = seeded_generator();
    const std::vector<Element> samples = sample_elements(field, generator, rounds);
    const std::optional<TowerField> level = field.as<TowerField>();
    for (std::size_t i = 0; i < samples.size(); ++i) {
        const Element& a = samples[i];
        const Element& b = samples[samples.size() - 1 - i];
        check_axioms(field, a, b, samples[generator() % samples.size()]);
        if (level && level->level() > 0) check_level_below(*level, a, b);
        // In a large field the costlier laws run on 0, 1, the last label and the random elements.
        if (!has_short_labels(field) && i > 2 && i + rounds < samples.size()) continue;
        check_powers(field, a, b, generator);
        if (field.is_finite() && (i < 3 || i + 3 >= samples.size())) check_trace_and_norm(field, a, b);
    }
    check_prime_field(field, samples.back());
    check_arrays(field, samples, has_short_labels(field) ? 70 : 2);
    if (field.is_finite()) {
        for (const std::size_t count : {0, 1, 3}) check_batches(field, samples, count);
        if (has_short_labels(field)) check_batches(field, samples, 133);
        BOOST_CHECK_THROW(static_cast<void>(field.element(field.size())), Error);
    }
    BOOST_CHECK(field.zero() != field.one());
}

} // namespace nimbers::test
