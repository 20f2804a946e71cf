#include "kernels/check.hpp"

#include "kernels/binary/arrays.hpp"
#include "kernels/binary/by_series.hpp"
#include "kernels/binary/tables.hpp"
#include "kernels/binary/working_form.hpp"
#include "kernels/reference.hpp"

#include <algorithm>
#include <cstring>
#include <random>

namespace nimbers::test {
namespace {

using detail::DoubleWord;
using detail::Word;
using std::size_t;
using ByteString = std::vector<unsigned char>;

/// A copy of some bytes at an offset from alignment, between guards that show a stray write.
class GuardedBytes {
public:
    GuardedBytes(const void* bytes, size_t size, size_t offset)
        : room_(size + 2 * guard + offset, 0xa5), start_{guard + offset}, size_{size} {
        std::copy_n(static_cast<const unsigned char*>(bytes), size, data());
    }
    unsigned char* data() { return room_.data() + start_; }
    bool holds(const void* bytes) const { return room_ == GuardedBytes{bytes, size_, start_ - guard}.room_; }

private:
    static constexpr size_t guard = 64;
    ByteString room_;
    size_t start_, size_;
};

class KernelCheck {
public:
    KernelCheck(const detail::Kernel& kernel, std::uint64_t seed) : kernel_{kernel}, generator_{seed} {}

    std::vector<std::string> run() {
        words();
        for (const size_t bytes : {1, 2, 4, 8, 16}) labels(bytes);
        limbs();
        for (size_t size = 2; size <= 64; size *= 2) blocks(size, size <= 16 ? 17 : 5);
        blocks(256, 1);
        for (const size_t size : {8, 32, 128}) by_series(size);
        return faults_;
    }

private:
    void expect(bool holds, const char* what, size_t size, size_t count) {
        if (holds) return;
        faults_.push_back(std::string{what} + ", size " + std::to_string(size) + ", count " + std::to_string(count));
    }

    /// Zeros, ones and zero nibbles are common.
    Limbs random_limbs(size_t count) {
        Limbs result(count);
        for (Word& limb : result) {
            const Word edges[] = {0, 1, ~Word{0}, generator_() >> generator_() % 64};
            limb = generator_() % 4 == 0 ? edges[generator_() % 4] : generator_();
        }
        return result;
    }

    static Limbs in_working_form(Limbs a) {
        for (Word& limb : a) limb = detail::tables().to_working(limb);
        return a;
    }

    /// Element by element, for elements of any number of bytes.
    static Limbs products(const Limbs& a, const Limbs& b, size_t bytes, bool one_factor) {
        Limbs result(a.size()), x((bytes + 7) / 8), y = x;
        const auto at = [](const Limbs& array, size_t i) { return reinterpret_cast<const char*>(array.data()) + i; };
        for (size_t i = 0; i < a.size() * sizeof(Word); i += bytes) {
            std::memcpy(x.data(), at(a, i), bytes);
            std::memcpy(y.data(), at(b, one_factor ? 0 : i), bytes);
            std::memcpy(reinterpret_cast<char*>(result.data()) + i, reference_product(x, y).data(), bytes);
        }
        return result;
    }

    void words() {
        for (size_t i = 0; i < 200; ++i) {
            const Limbs a = random_limbs(2), b = random_limbs(2), c = reference_product(a, b);
            const auto whole = [](const Limbs& x) { return x[0] | DoubleWord{x[1]} << 64; };
            const Word low = reference_word_product<64>(a[0], b[0]);
            const auto& enter = detail::tables().to_working;
            expect(kernel_.multiply_64(a[0], b[0]) == low, "multiply_64", 1, i);
            expect(kernel_.multiply_128(whole(a), whole(b)) == whole(c), "multiply_128", 2, i);
            expect(kernel_.multiply_limb(enter(a[0]), enter(b[0])) == enter(low), "multiply_limb", 1, i);
        }
        for (size_t i = 0; i < 40; ++i) {
            const size_t size = i % 2 == 0 ? 4 : 8;
            const Limbs a = random_limbs(size), b = random_limbs(size);
            Limbs c(size);
            (size == 4 ? kernel_.multiply_256 : kernel_.multiply_512)(c.data(), a.data(), b.data());
            expect(c == reference_product(a, b), "product of labels", size, i);
        }
    }

    /// Every count up to 136, then both sides of each multiple of 256, where long arrays change method. The factor is
    /// the first element of `b`.
    void arrays(const detail::ArrayKernel& run, size_t bytes, size_t longest, const Limbs& a, const Limbs& b,
                const Limbs& product, const Limbs& scaled) {
        const Limbs added = reference_sum(scaled, b), sum = reference_sum(a, b);
        const auto* const terms = reinterpret_cast<const unsigned char*>(product.data());
        ByteString dot(bytes);
        for (size_t count = 0; count <= longest; ++count) {
            for (size_t i = 0; i < bytes && count > 0; ++i) dot[i] ^= terms[(count - 1) * bytes + i];
            if (count > 136 && (count + 1) % 256 > 2) continue;
            const auto place = [&](const Limbs& x) { return GuardedBytes{x.data(), count * bytes, generator_() % 64}; };
            GuardedBytes x = place(a), y = place(b), out = place(b), total{b.data(), bytes, count % 8};
            run.add_scaled(out.data(), b.data(), x.data(), count);
            expect(out.holds(added.data()), "add_scaled", bytes, count);
            kernel_.add(out.data(), x.data(), y.data(), count * bytes);
            expect(out.holds(sum.data()), "add", bytes, count);
            run.dot(total.data(), x.data(), y.data(), count);
            expect(total.holds(dot.data()), "dot", bytes, count);
            GuardedBytes& first = count % 2 == 0 ? out : y;
            run.multiply(first.data(), x.data(), y.data(), count);
            expect(first.holds(product.data()), "multiply", bytes, count);
            GuardedBytes& second = count % 2 == 0 ? x : out;
            run.scale(second.data(), b.data(), x.data(), count);
            expect(second.holds(scaled.data()), "scale", bytes, count);
        }
    }

    void labels(size_t bytes) {
        constexpr size_t longest = 520;
        const Limbs a = random_limbs(longest * bytes / 8);
        Limbs b = random_limbs(a.size());
        b[0] = generator_() | 2;
        arrays(detail::label_arrays(bytes), bytes, longest, a, b, products(a, b, bytes, false),
               products(a, b, bytes, true));
        Limbs inverses(a.size());
        detail::invert_labels(inverses.data(), a.data(), bytes, longest);
        const Limbs units = products(a, inverses, bytes, false);
        expect(products(a, units, bytes, false) == a && products(inverses, units, bytes, false) == inverses, "invert",
               bytes, longest);
    }

    void limbs() {
        constexpr size_t longest = 67;
        const Limbs a = random_limbs(longest), working = in_working_form(a);
        Limbs b = random_limbs(longest);
        b[0] = generator_();
        arrays(kernel_.limbs, 8, longest, working, in_working_form(b), in_working_form(products(a, b, 8, false)),
               in_working_form(products(a, b, 8, true)));
        for (size_t count = 0; count <= longest; ++count) {
            GuardedBytes x{a.data(), 8 * count, count}, out{b.data(), 8 * count, 0};
            kernel_.to_working(out.data(), x.data(), count);
            expect(out.holds(working.data()), "to_working", 1, count);
            kernel_.to_labels(out.data(), out.data(), count);
            expect(out.holds(a.data()), "to_labels", 1, count);
        }
    }

    void blocks(size_t size, size_t longest) {
        namespace working = detail::working;
        const Limbs a = random_limbs(size * longest), b = random_limbs(size * longest);
        Limbs h(size);
        h.back() = Word{1} << 63;
        const auto expected = [&](const Limbs& by, bool one) {
            return in_working_form(products(a, by, 8 * size, one));
        };
        const Limbs x = in_working_form(a), y = in_working_form(b);
        const Limbs product = expected(b, false), scaled = expected(b, true), stepped = expected(h, true);
        const Limbs squares = expected(a, false);
        for (size_t count = 0; count <= longest; ++count) {
            const auto gives = [&](const char* what, const Limbs& from, const Limbs& result, auto operation) {
                GuardedBytes z{from.data(), 8 * size * count, 8 * (count % 8)};
                operation(reinterpret_cast<Word*>(z.data()));
                expect(z.holds(result.data()), what, size, count);
            };
            gives("blocks", y, product, [&](Word* z) { working::multiply(z, x.data(), z, size, count); });
            gives("scaled blocks", x, scaled, [&](Word* z) { working::scale(z, y.data(), z, size, count); });
            gives("times_h", x, stepped, [&](Word* z) { working::times_h(z, size, count); });
            gives("square", y, squares, [&](Word* z) { working::square(z, x.data(), size, count); });
            gives("sqrt", squares, x, [&](Word* z) { working::sqrt(z, z, size, count); });
        }
    }

    void by_series(size_t size) {
        const Limbs a = random_limbs(2 * size), b = random_limbs(2 * size), y = in_working_form(b);
        for (const size_t b_stride : {size_t{0}, size}) {
            Limbs x = in_working_form(a);
            detail::working::multiply_by_series(x.data(), x.data(), y.data(), b_stride, size, 2);
            expect(x == in_working_form(products(a, b, 8 * size, b_stride == 0)), "multiply_by_series", size, 2);
        }
    }

    const detail::Kernel& kernel_;
    std::mt19937_64 generator_;
    std::vector<std::string> faults_;
};

} // namespace

std::vector<std::string> check_kernel(const detail::Kernel& kernel, std::uint64_t seed) {
    const detail::Kernel& before = detail::kernel();
    detail::use_kernel(kernel);
    auto faults = KernelCheck{kernel, seed}.run();
    check_gf2(seed, faults);
    detail::use_kernel(before);
    return faults;
}

} // namespace nimbers::test
