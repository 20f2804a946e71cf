#pragma once

// Random identities over small fields, and their truth by brute force. Nothing here uses the library's parser,
// evaluators or powers: only the field's tables of sums and products.

#include <nimbers/field.hpp>
#include <nimbers/verify.hpp>

#include <array>
#include <optional>
#include <random>
#include <string>
#include <vector>

namespace nimbers::test {

/// An expression in x, y and z, and its value at each point, or -1 where it has none.
struct Tabulated {
    std::string text;
    std::vector<int> values;
};

/// Integer arithmetic, and its value.
struct Count {
    std::string text;
    long value;
};

struct RandomIdentity {
    std::string text;
    VerifyOptions options;
    bool has_equation = false; ///< Among the assumptions.
    /// The labels of x, y and z at the least counterexample.
    std::optional<std::array<int, 3>> counterexample;
    bool holds_somewhere = false;
    std::vector<int> outcomes; ///< At each point, 1 if it holds, 0 if it fails and -1 if it is left out.

    Verdict verdict() const {
        return counterexample ? Verdict::refuted : holds_somewhere ? Verdict::proved : Verdict::undecided;
    }
    std::string description() const;
};

class IdentityMaker {
public:
    /// `for_tower` leaves out what has another meaning, or none, in the whole tower above the field.
    IdentityMaker(const Field& field, std::mt19937_64& generator, bool for_tower = false);

    /// From now on it also uses != as a conclusion, traces from subfields, sums, odd square roots, and assumptions
    /// about powers, orders and degrees.
    void enrich() { is_rich_ = true; }
    /// From now on its integers also have the parameters m and n, and it tabulates at these values. The text that it
    /// makes from one state of the generator does not depend on them.
    void set_parameters(int m, int n) { parameters_ = {m, n}; }

    /// True, nearly true or false, in about equal parts.
    RandomIdentity identity();
    Tabulated expression(int depth);

private:
    int pick(int count) { return static_cast<int>((*generator_)() % static_cast<unsigned>(count)); }
    int exponent();
    Count count();
    Tabulated power(const Tabulated& a, const Count& exponent) const;
    Tabulated frobenius(const Tabulated& a, const Count& steps) const;
    Tabulated times(const Count& count, const Tabulated& a) const;
    /// The trace if the operation is +, and the norm if it is *.
    Tabulated conjugates(char operation, const Tabulated& a, int to, int from) const;
    int divisor_of(int n);
    Tabulated rich_function_of(const Tabulated& a);
    std::pair<Tabulated, Tabulated> rich_twins(const Tabulated& a, const Tabulated& b);
    std::pair<Tabulated, Tabulated> twins_with_parameters(const Tabulated& a, const Tabulated& b);
    /// An assumption, as 1 where it is met, and two sides that it tends to make equal.
    Tabulated rich_assumption(Tabulated& left, Tabulated& right);
    Tabulated constant(int label) const;
    Tabulated variable(int index) const;
    Tabulated combine(const Tabulated& a, char operation, const Tabulated& b) const;
    Tabulated power(const Tabulated& a, int exponent) const;
    Tabulated function_of(const Tabulated& a);
    /// Two expressions that are equal, or would be but for one of the usual traps.
    std::pair<Tabulated, Tabulated> twins(int depth);

    std::mt19937_64* generator_;
    bool for_tower_;
    bool is_rich_ = false;
    std::optional<std::pair<int, int>> parameters_;
    int p_;
    int degree_;
    int size_;
    int variables_;
    std::vector<int> sums_;
    std::vector<int> products_;
    std::vector<int> negatives_;
    std::vector<int> inverses_;
};

} // namespace nimbers::test
