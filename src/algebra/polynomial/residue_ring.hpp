#pragma once

#include "algebra/arrays.hpp"

#include <memory>
#include <string>

namespace nimbers::detail {

class FrobeniusMap;

/// base[x] / (f), for a finite field and an f of positive degree. The label of a residue has the labels of its
/// coefficients as digits, lowest first.
///
/// If f is irreducible this is a field. Otherwise it is the ring in which f is tested and factored, and has everything
/// but `power`, `invert`, square roots, traces and norms.
class ResidueRing : public FieldState {
public:
    const Polynomial& modulus() const noexcept { return modulus_; }
    /// The degree of the modulus: how many coefficients a residue has.
    std::size_t length() const noexcept { return length_; }
    const StatePointer& coefficient_field() const noexcept {
        return packed_of(entries_of(modulus_).elements()).state();
    }

    /// The residue of any polynomial over the base.
    virtual Storage residue(const Polynomial& f) const;
    /// The polynomial of least degree with this residue.
    virtual Polynomial lift(const Storage& a) const;
    Storage x() const;

    /// The residue with these coefficients, at most length() of them.
    virtual void pack(Out out, In coefficients, std::size_t count) const = 0;
    /// Writes length() coefficients.
    virtual void unpack(Out coefficients, In a) const = 0;
    /// What a square costs, in the units of product_cost().
    virtual Word square_cost() const = 0;

    std::string name() const final { return name_; }
    /// By composition, where that is quicker than p-th powers.
    void frobenius(Out out, In a, std::size_t steps, std::size_t count) const final;
    /// A trace down to the base, or through it, takes linear time.
    void fold_conjugates(Out out, In a, std::size_t subfield_degree, Operation combine, std::size_t count) const final;

protected:
    ResidueRing(const Polynomial& modulus, std::size_t stride, std::string name);

private:
    Polynomial modulus_;
    std::size_t length_;
    std::string name_;
    Cache<std::size_t, FrobeniusMap> frobenius_maps_; ///< By their steps.
    Lazy<Packed> traces_;                             ///< Of 1, x, x^2, ... down to the base.
};

using RingPointer = std::shared_ptr<const ResidueRing>;

/// A ring that is to be a field needs a name.
RingPointer make_residue_ring(const Polynomial& modulus, std::string name = "");

/// The two ways to pack a residue, which make_residue_ring chooses from: bits over GF(2), and otherwise coefficients.
RingPointer make_binary_residues(const Polynomial& modulus, std::string name);
RingPointer make_coefficient_residues(const Polynomial& modulus, std::string name);

/// The state of an ExtensionField, or null for any other field.
inline const ResidueRing* as_residue_ring(const FieldState& field) noexcept {
    return dynamic_cast<const ResidueRing*>(&field);
}

} // namespace nimbers::detail
