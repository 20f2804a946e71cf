// Identities from the theory of finite fields, each with a false twin. Most are in fields too large to search.

#include <nimbers/verify.hpp>

#include <boost/test/unit_test.hpp>

#include <string>
#include <vector>

using namespace nimbers;

namespace {

/// An identity is followed by any number of " | for PARAMETER" and " | if ASSUMPTION".
struct Twins {
    const char* field;
    const char* true_one;
    const char* false_one;
};

Verification verdict_on(const char* field, const std::string& line) {
    VerifyOptions options;
    for (std::size_t at = line.find(" | "); at != std::string::npos;) {
        const std::size_t next = line.find(" | ", at + 1);
        const std::string clause = line.substr(at + 3, next - at - 3);
        (clause.starts_with("for ") ? options.parameters : options.assumptions).push_back(clause.substr(3));
        at = next;
    }
    return verify(line.substr(0, line.find(" | ")), field, options);
}

void decide_each(std::initializer_list<Twins> all) {
    for (const auto& [field, true_one, false_one] : all) {
        const Verification proof = verdict_on(field, true_one);
        BOOST_CHECK_MESSAGE(proof.verdict == Verdict::proved, proof);
        const Verification refutation = verdict_on(field, false_one);
        BOOST_CHECK_MESSAGE(refutation.verdict == Verdict::refuted, refutation);
    }
}

} // namespace

BOOST_AUTO_TEST_SUITE(textbook)

BOOST_AUTO_TEST_CASE(one_of_each_kind) {
    decide_each({
        {"GF(3)", "(1+x)^n == 1 + times(n,x) + times(n*(n-1)/2,x^2) | for n=0..2",
         "(1+x)^n == 1 + times(n,x) + times(n*(n-1)/2,x^2) | for n"},
        {"GF(2^64)", "x^m*x^n == x^(m+n) | for m | for n", "x^m*x^n == x^(m*n) | for m | for n"},
        {"GF(2^64)", "frob(x+y,k) == frob(x,k) + frob(y,k) | for k", "(x+y)^k == x^k + y^k | for k"},
        {"GF(256)", "sum(t^k, t) == 0 | for k=1..254", "sum(t^k, t) == 0 | for k=1..255"},
        {"GF(2^(2^k))", "trace(x) == sum(frob(x,i), i, 0, degree()-1) | for k=0..7",
         "trace(x) == sum(frob(x,i), i, 0, k) | for k=0..7"},
        {"GF(256)", "trace(trace(x,4),1,4) == trace(x)", "trace(trace(x,4)) == trace(x)"},
        {"GF(2^64)", "trace(1/(x+1) + 1/(x+1)^2) == 0", "trace(1/(x+1) + 1/(x+1)^3) == 0"},
        {"GF(2^1024)", "trace(x*trace(y)) == trace(x)*trace(y)", "trace(x*y) == trace(x)*trace(y)"},
        {"GF(2^64)", "x^2 + x + [2^63] != 0", "x^2 + x + [2^62] != 0"},
        {"GF(2^64)", "(x^(q-2)+1)^(q-2) == x*(x+1)^(q-2) | if x != 0", "(x^(q-2)+1)^(q-2) == x*(x+1)^(q-2)"},
        {"ter", "sqrt(x)^2 == x", "sqrt(x^2) == x"},
        {"GF(2^64)", "x == y | if x^7 == y^7", "x == y | if x^641 == y^641"},
        {"nim", "x == y | if x^7 == y^7", "x == y | if x^274177 == y^274177"},
    });
}

BOOST_AUTO_TEST_CASE(traces) {
    decide_each({
        {"GF(2^1024)", "trace(x + y) == trace(x) + trace(y)", "trace(x + y) == trace(x) + trace(y, 2)"},
        {"GF(3^64)", "trace(x^3 - x) == 0", "trace(x^2 - x) == 0"},
        {"GF(2^256)", "trace(x^2*y^2 + x*y + z^4) == trace(z)", "trace(x^2*y + x*y + z^4) == trace(z)"},
        {"GF(2^128)", "trace(11*x, 4) == 11*trace(x, 4)", "trace(17*x, 4) == 17*trace(x, 4)"},
        {"GF(2^128)", "trace(a*x, 8) == a*trace(x, 8) | if a^256 == a",
         "trace(a*x, 4) == a*trace(x, 4) | if a^256 == a"},
        {"GF(2^512)", "trace(trace(x, 16), 2, 16) == trace(x, 2)", "trace(trace(x, 16), 2) == trace(x, 2)"},
        {"GF(3^64)", "trace(trace(x, 8)) == times(8, trace(x))", "trace(trace(x, 8)) == trace(x)"},
        {"GF(2^64)", "trace(y*trace(x, 8), 1, 8) == trace(x*y) | if degree(y) == 8",
         "trace(y*trace(x, 8), 1, 8) == trace(x) | if degree(y) == 8"},
        {"GF(5^32)", "trace(x)^5 == trace(x)", "trace(x, 2)^5 == trace(x, 2)"},
        {"GF(2^256)", "trace(x*(y^2 + y)) == trace(y*(sqrt(x) + x))", "trace(x*(y^2 + y)) == trace(y*(x^2 + x))"},
        {"GF(2^128)", "trace((x+y)^3) + trace(x^3) + trace(y^3) == trace(y*(x^2 + sqrt(x)))",
         "trace((x+y)^3) == trace(x^3) + trace(y^3)"},
        {"GF(2^128)", "trace(x/(x+1)) == trace(1/(x+1))", "trace(x/(x+2)) == trace(1/(x+2))"},
        {"GF(3^32)", "trace(x^3/(x^2+y)^3) == trace(x/(x^2+y))", "trace(x^2/(x^2+y)^2) == trace(x/(x^2+y))"},
        {"GF(2^128)", "trace(1/x + 1/(x+1)) == trace(1/(x^2+x))", "trace(1/x + 1/(x+1)) == trace(1/(x^2+1))"},
        {"GF(2^256)", "x^2 + x != a | if trace(a) == 1", "x^2 + x != a | if trace(a) == 0"},
        {"GF(2^128)", "a*x^2 + b*x + c != 0 | if trace(a*c/b^2) == 1", "a*x^2 + b*x + c != 0 | if trace(a*c/b) == 1"},
        {"GF(2^128)", "trace(x + b/x^2) == 0 | if y^2 + x*y == x^3 + b",
         "trace(x + b/x) == 0 | if y^2 + x*y == x^3 + b"},
        {"GF(3^64)", "x^3 - x != 1", "x^3 + x != 1"},
        {"GF(2^256)", "trace(x) == 1 | if trace(x) != 0", "trace(x, 2) == 1 | if trace(x, 2) != 0"},
        {"nim", "trace(x^2, 1, 64) == trace(x, 1, 64) | if frob(x, 64) == x",
         "trace(x^3, 1, 64) == trace(x, 1, 64) | if frob(x, 64) == x"},
    });
}

BOOST_AUTO_TEST_CASE(norms) {
    decide_each({
        {"GF(3^64)", "norm((x+1)*(y+z)) == norm(x+1)*norm(y+z)", "norm(x+y) == norm(x) + norm(y)"},
        {"GF(2^256)", "norm(x^16 + y^16, 4) == norm(x + y, 4)", "norm(x^2 + y^2, 4) == norm(x + y, 4)"},
        {"GF(5^16)", "norm(norm(x + 1, 4), 1, 4) == norm(x + 1)", "norm(norm(x + 1, 4)) == norm(x + 1)"},
        {"GF(2^128)", "norm(frob(x, 8)/x, 8) == 1", "norm(frob(x, 4)/x, 8) == 1"},
        {"GF(2^128)", "norm(a*x, 8) == a^16*norm(x, 8) | if frob(a, 8) == a",
         "norm(a*x, 8) == a*norm(x, 8) | if frob(a, 8) == a"},
        {"GF(3^64)", "x^2 - trace(x, 32)*x + norm(x, 32) == 0", "x^2 + trace(x, 32)*x + norm(x, 32) == 0"},
        {"GF(2^256)", "trace(x*norm(y + 1, 8), 8) == norm(y + 1, 8)*trace(x, 8)",
         "trace(x*norm(y + 1, 8), 4) == norm(y + 1, 8)*trace(x, 4)"},
        {"GF(7^16)", "norm(x + y) != 0 | if x != -y", "norm(x + y) != 1 | if x != -y"},
        {"GF(2^64)", "norm(x+y, 32) == norm(x, 32) + norm(y, 32) + trace(x*frob(y, 32), 32)",
         "norm(x+y, 32) == norm(x, 32) + norm(y, 32) + trace(x*y, 32)"},
    });
}

BOOST_AUTO_TEST_CASE(inverses_roots_and_powers) {
    decide_each({
        {"GF(2^128)", "((x + y)^(q-2))^(q-2) == x + y", "(x + y)^(q-2) * (x + y) == 1"},
        {"GF(3^32)", "x - (x^(q-2) + (y^(q-2) - x)^(q-2))^(q-2) == x*y*x | if x*y != 0 | if x*y != 1",
         "x - (x^(q-2) + (y^(q-2) - x)^(q-2))^(q-2) == x*y*x"},
        {"GF(2^64)", "(x^(q-2) + (x+1)^(q-2))*(x^2 + x) == (x^2 + x)^(q-1)",
         "x^(q-2) + (x+1)^(q-2) == (x^2 + x)^(q-2)"},
        {"on5", "a*((-b + sqrt(b^2 - 4*a*c))/(2*a))^2 + b*(-b + sqrt(b^2 - 4*a*c))/(2*a) + c == 0",
         "a*((b + sqrt(b^2 - 4*a*c))/(2*a))^2 + b*(b + sqrt(b^2 - 4*a*c))/(2*a) + c == 0"},
        {"GF(3^32)", "(sqrt(x) + sqrt(y))*(sqrt(x) - sqrt(y)) == x - y", "sqrt(x)*sqrt(y) == sqrt(x*y)"},
        {"GF(7^16)", "sqrt(x)^(q-1) == x^((q-1)/2)", "x^((q-1)/2) == 1 | if x != 0"},
        {"GF(5^16)", "(x^((q-1)/2))^2 == 1 | if x != 0", "(x^((q-1)/4))^2 == 1 | if x != 0"},
        {"GF(2^128)", "x^3 == y^3 | if x^21 == y^21", "x == y | if x^21 == y^21"},
        {"GF(2^64)", "(x+1)^11 != (y+1)^11 | if x != y", "(x+1)^5 != (y+1)^5 | if x != y"},
        {"ter", "x^2 == y^2 | if x^14 == y^14", "x == y | if x^14 == y^14"},
        {"nim", "x^2 == x | if x^8 == x", "x^2 == x | if x^6 == x"},
        {"GF(2^64)", "x^16 == x | if degree(x) == 4", "x^4 == x | if degree(x) == 4"},
        {"GF(2^64)", "x^4 + x^3 + x^2 + x + 1 == 0 | if order(x) == 5 | if x != 1",
         "x^2 + x + 1 == 0 | if order(x) == 5"},
        {"GF(2^32)", "x^2 + x + 1 != 0 | if x^5 == 1", "x^2 + x + 1 != 0 | if x^15 == 1"},
    });
}

BOOST_AUTO_TEST_CASE(parameters) {
    decide_each({
        {"nim", "(x*y)^n == x^n*y^n | for n", "(x*y)^n == x^n*y | for n"},
        {"ter", "(x^m)^n == x^(m*n) | for m | for n", "(x^m)^n == x^(m+n) | for m | for n"},
        {"nim", "((x+1)/(y+1))^n == (x+1)^n/(y+1)^n | for n", "(x+1)^n == x^n + 1 | for n | if n > 0"},
        {"ter", "(x+y)^(3^k) == x^(3^k) + y^(3^k) | for k", "(x+y)^(2^k) == x^(2^k) + y^(2^k) | for k"},
        {"nim", "(x+1)^(2^k+1) + x^(2^k+1) == frob(x,k) + x + 1 | for k",
         "(x+1)^(2^k+1) + x^(2^k+1) == x^2 + x + 1 | for k"},
        {"nim", "frob(frob(x,i),j) == frob(x,i+j) | for i | for j", "frob(frob(x,i),j) == frob(x,i*j) | for i | for j"},
        {"GF(2^64)", "x^(n+q-1) == x^n | for n | if n >= 1", "x^(n+q-1) == x^n | for n"},
        {"GF(2^64)", "x^(n*(q-1)) == 1 | for n | if x != 0", "x^(n*(q-1)) == 1 | for n"},
        {"nim", "x*x^(n-1) == x^n | for n", "x*x^(n+1) == x^n | for n"},
        {"nim", "x^(3*n) == 1 | for n | if x^3 == 1", "x^(2*n) == 1 | for n | if x^3 == 1"},
        {"GF(2^64)", "trace(frob(x,k)) == trace(x) | for k", "trace(frob(x,k), 2) == trace(x, 2) | for k"},
        {"GF(2^64)", "frob(x, k + 64) == frob(x, k) | for k", "frob(x, k + 32) == frob(x, k) | for k"},
        {"on5", "times(m + n, x) == times(m, x) + times(n, x) | for m | for n",
         "times(m + n, x) == times(m*n, x) | for m | for n"},
        {"on7", "times(n^7, x) == times(n, x) | for n", "times(n^5, x) == times(n, x) | for n"},
        {"GF(2^16)", "x^2 == x | for k | if frob(x,k) == x | if gcd(k, degree()) == 1",
         "x^2 == x | for k | if frob(x,k) == x | if k % 4 != 0"},
        {"ter", "(-1)^(2*n+1) == -1 | for n", "(-1)^(n*(n+1)/2) == (-1)^n | for n"},
        {"nim", "[2^(2^k)]^2 == [3*2^(2^k-1)] | for k=0..10", "[2^(2^k)]^2 == [2^(2^k)+1] | for k=0..10"},
        {"on5", "(x+y)^n == sum(times(binomial(n,i), x^i*y^(n-i)), i, 0, n) | for n=0..20",
         "(x+y)^n == sum(x^i*y^(n-i), i, 0, n) | for n=0..20"},
        {"nim", "(x-1)*sum(x^i, i, 0, n-1) == x^n - 1 | for n=0..40",
         "(x-1)*sum(x^i, i, 0, n) == x^n - 1 | for n=0..40"},
        {"GF(2^64)", "trace(trace(x,2^i),2^j,2^i) == trace(x,2^j) | for i=0..6 | for j=0..i",
         "trace(trace(x,2^i),2^j) == trace(x,2^j) | for i=0..6 | for j=0..i"},
        {"GF(3^16)", "norm(x) == prod(frob(x,i), i, 0, degree()-1)", "norm(x) == prod(frob(x,i), i, 0, degree())"},
    });
}

BOOST_AUTO_TEST_CASE(sums_and_counts) {
    decide_each({
        {"GF(3^(2^k))", "prod(t + 1 - t^(q-1), t) == -1 | for k=0..3", "prod(t, t) == -1 | for k=0..3"},
        {"GF(81)", "prod(x - t, t) == x^q - x", "prod(x - t^2, t) == 1"},
        {"GF(2^16)", "sum(t^(q-2)*(x*t + y)^3, t) == x*y^2", "sum(t^(q-2)*(x*t + y)^3, t) == y*x^2"},
        {"GF(256)", "count(trace(a*t) == 0, t) == q/2 | if a != 0", "count(trace(a*t) == 0, t) == q/2"},
        {"GF(256)", "count(t^k == 1, t) == gcd(k, q-1) | for k=1..300", "count(t^k == 1, t) == k | for k=1..300"},
        {"GF(81)", "count(t^2 == a, t) != 1 | if a != 0", "count(t^2 == a, t) == 2 | if a != 0"},
        {"conway(2,n)", "(q - 2*count(trace(t^3 + t) == 1, t))^2 == 2*q | for n=1..11 | if n % 2 == 1",
         "(q - 2*count(trace(t^3 + t) == 1, t))^2 == 2*q | for n=1..11"},
        {"conway(2,n)", "count(trace(t^(q-2) + a*t) == 1, t) % 2 == 0 | for n=3..7",
         "count(trace(t^(q-2) + a*t) == 1, t) % 4 == 0 | for n=3..7"},
        {"conway(2,5)", "count((t+a)^3 + t^3 == b, t) % 2 == 0", "count((t+a)^3 + t^3 == b, t) != 2"},
        {"GF(16)", "sum(count(y^4 + y == x^5, y), x) == 64", "sum(count(y^4 + y == x^3, y), x) == 64"},
        {"conway(2,n)", "count(degree(t) == n, t) % n == 0 | for n=1..8",
         "count(degree(t) == n, t) == q - 2 | for n=2..8"},
    });
}

BOOST_AUTO_TEST_SUITE_END()
