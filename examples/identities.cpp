// Proves an identity for all nimbers, refutes one that a billion random points would pass, checks a lambda, proves one
// for every k, and counts the points of a curve.

#include <nimbers/nimbers.hpp>

#include <cstdlib>
#include <iostream>

int main() {
    using namespace nimbers;

    const Verification hua = verify("x - 1/(1/x + 1/(1/y - x)) == x*y*x", Tower{2});
    std::cout << hua << '\n';

    // The norm is 1 everywhere but at the two roots of the quadratic.
    const NimField field{6};
    const Verification rare = verify("norm(x^2 + x + [2^62]) == 1", field);
    std::cout << rare << '\n';
    if (!rare.counterexample) return EXIT_FAILURE;
    const Element x = rare.counterexample->point.at("x");
    const bool is_root = x * x + x == field.element(Integer{1} << 62);

    const auto cubes = [](const Element& a, const Element& b) {
        return std::pair{pow(a + b, 3), pow(a, 3) + pow(b, 3)};
    };
    const Verification in_ternary = verify(cubes, DigitField{3, 2});
    std::cout << in_ternary << '\n';

    // The derivative of a Gold function is affine, for every k.
    const Verification gold =
        verify("(x+a)^(2^k+1) + x^(2^k+1) == a*frob(x,k) + frob(a,k)*x + a^(2^k+1)", Tower{2}, {.parameters = {"k"}});
    std::cout << gold << '\n';

    // Over GF(2) this curve has 4 points, so by Weil's recurrence it has 288 over GF(256).
    const Integer points = Expression{"1 + sum(count(y^2 + x*y == x^3 + 1, y), x)"}.evaluate_label(NimField{3});
    std::cout << "y^2 + xy = x^3 + 1 has " << points << " points over GF(256)\n";

    const bool are_proved =
        hua.verdict == Verdict::proved && in_ternary.verdict == Verdict::proved && gold.verdict == Verdict::proved;
    return are_proved && is_root && points == 288 ? EXIT_SUCCESS : EXIT_FAILURE;
}
