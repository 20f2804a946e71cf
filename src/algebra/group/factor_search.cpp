#include "algebra/group/factor_search.hpp"

#include <numeric>
#include <utility>
#include <vector>

namespace nimbers::detail {
namespace {

/// Arithmetic modulo n, in place, that counts its products. Residues may be negative or a little too large.
class ModularIntegers {
public:
    explicit ModularIntegers(Integer n) : n_{std::move(n)} {}

    const Integer& modulus() const noexcept { return n_; }

    void multiply(Integer& out, const Integer& a, const Integer& b) {
        ++products_;
        mpz_mul(mpz(product_), mpz(a), mpz(b));
        mpz_tdiv_r(mpz(out), mpz(product_), mpz(n_));
    }

    /// The work since the last call, in 64-bit products, with an allowance for each call to GMP.
    Word take_work() noexcept { return std::exchange(products_, 0) * (32 + 2 * limbs(n_).size() * limbs(n_).size()); }

private:
    Integer n_;
    Integer product_;
    Word products_ = 0;
};

/// Pollard's rho method with Brent's cycle finding. Gives a divisor of the modulus, perhaps a trivial one.
Integer rho_divisor(ModularIntegers& ring, Word increment) {
    constexpr Word longest = 1 << 14;
    constexpr Word batch = 16;
    Integer walker = 2;
    Integer product = 1;
    Integer difference;
    for (Word length = batch; length <= longest; length *= 2) {
        const Integer anchor = walker;
        for (Word step = 1; step <= length; ++step) {
            ring.multiply(walker, walker, walker);
            walker += increment;
            mpz_sub(mpz(difference), mpz(walker), mpz(anchor));
            ring.multiply(product, product, difference);
            if (step % (batch + length / 64) != 0 && step != length) continue;
            if (Integer divisor = gcd(product, ring.modulus()); divisor != 1) return divisor;
        }
    }
    return 1;
}

/// Lenstra's method on one of Suyama's curves in Montgomery's form, whose points keep only x and z.
class FactoringCurve {
public:
    FactoringCurve(ModularIntegers& ring, Word sigma) : ring_{ring} {
        const Integer u = Integer{sigma} * sigma - 5;
        const Integer v = 4 * sigma;
        start_ = {u * u * u, v * v * v};
        quarter_ = affine({(v - u) * (v - u) * (v - u) * (3 * u + v), 16 * start_.x * v});
    }

    /// A divisor of the modulus, perhaps a trivial one. It is a multiple of each prime modulo which the order of the
    /// starting point has only prime powers up to `bound`, and at most one more prime up to a hundred times that.
    Integer divisor(Word bound) {
        Integer smooth = 1;
        Integer primorial;
        for (Integer root = bound, exponent = 2; root > 1; ++exponent) {
            mpz_primorial_ui(mpz(primorial), low_word(root));
            smooth *= primorial;
            mpz_root(mpz(root), mpz(Integer{bound}), low_word(exponent));
        }
        const Point point = multiple(start_, smooth);
        affine(point);
        if (found_ == 1) second_stage(point, 100 * bound);
        return found_;
    }

private:
    struct Point {
        Integer x;
        Integer z;
    };

    /// x / z. Where z has no inverse, a divisor has been found.
    Integer affine(const Point& point) {
        Integer x;
        if (mpz_invert(mpz(x), mpz(point.z), mpz(ring_.modulus())) == 0 && found_ == 1) {
            found_ = gcd(point.z, ring_.modulus());
        }
        ring_.multiply(x, x, point.x);
        return x;
    }

    void double_point(Point& a) {
        mpz_add(mpz(s_), mpz(a.x), mpz(a.z));
        mpz_sub(mpz(t_), mpz(a.x), mpz(a.z));
        ring_.multiply(s_, s_, s_);
        ring_.multiply(t_, t_, t_);
        ring_.multiply(a.x, s_, t_);
        s_ -= t_;
        ring_.multiply(a.z, s_, quarter_);
        ring_.multiply(a.z, a.z += t_, s_);
    }

    /// a += b, given a - b.
    void add_point(Point& a, const Point& b, const Point& difference) {
        mpz_sub(mpz(s_), mpz(a.x), mpz(a.z));
        mpz_add(mpz(t_), mpz(a.x), mpz(a.z));
        mpz_add(mpz(a.x), mpz(b.x), mpz(b.z));
        mpz_sub(mpz(a.z), mpz(b.x), mpz(b.z));
        ring_.multiply(s_, s_, a.x);
        ring_.multiply(t_, t_, a.z);
        mpz_add(mpz(a.x), mpz(s_), mpz(t_));
        mpz_sub(mpz(a.z), mpz(s_), mpz(t_));
        ring_.multiply(a.x, a.x, a.x);
        ring_.multiply(a.z, a.z, a.z);
        ring_.multiply(a.x, a.x, difference.z);
        ring_.multiply(a.z, a.z, difference.x);
    }

    /// Montgomery's ladder, for a positive count.
    Point multiple(const Point& point, const Integer& count) {
        Point low = point;
        Point high = point;
        double_point(high);
        for (std::size_t bit = bit_length(count) - 1; bit-- > 0;) {
            const bool set = mpz_tstbit(mpz(count), bit) != 0;
            add_point(set ? low : high, set ? high : low, point);
            double_point(set ? high : low);
        }
        return low;
    }

    /// A prime order is i * wheel ± j with j prime to the wheel, and then those two multiples share their x.
    void second_stage(const Point& point, Word bound) {
        constexpr Word wheel = 2310;
        Point twice = point;
        double_point(twice);
        std::vector<Integer> babies;
        Point before = point;
        Point current = point;
        for (Word j = 1; j < wheel / 2; j += 2) {
            if (std::gcd(j, wheel) == 1) babies.push_back(affine(current));
            advance(before, current, twice);
        }

        const Point giant = multiple(point, wheel);
        before = giant;
        current = multiple(giant, 2);
        Integer product = 1;
        for (Word reach = wheel; reach < bound && found_ == 1; reach += wheel) {
            const Integer x = affine(before);
            for (const Integer& baby : babies) {
                mpz_sub(mpz(s_), mpz(x), mpz(baby));
                ring_.multiply(product, product, s_);
            }
            if (found_ == 1) found_ = gcd(product, ring_.modulus());
            advance(before, current, giant);
        }
    }

    /// Moves two consecutive terms of an arithmetic progression one step on.
    void advance(Point& before, Point& current, const Point& step) {
        Point next = current;
        add_point(next, step, before);
        before = std::exchange(current, std::move(next));
    }

    ModularIntegers& ring_;
    Integer found_ = 1;
    Point start_;
    Integer quarter_; ///< (A + 2) / 4, for the curve B y^2 = x^3 + A x^2 + x.
    Integer s_;
    Integer t_;
};

} // namespace

std::optional<Integer> FactorSearch::proper_divisor(const Integer& n) {
    ModularIntegers ring{n};
    Word walks = 0;
    for (bool walk = true; spent_ < budget_;) {
        Integer divisor;
        if (walk) {
            divisor = rho_divisor(ring, ++walks);
        } else {
            ++curves_;
            divisor = FactoringCurve{ring, 5 + curves_}.divisor(300 + 200 * curves_);
        }
        const Word work = ring.take_work();
        spent_ += work;
        meter_.add(work);
        if (divisor != 1 && divisor != n) return divisor;
        // Factors that all appear at once are small ones, which another walk will part.
        walk = divisor == n;
    }
    return std::nullopt;
}

} // namespace nimbers::detail
