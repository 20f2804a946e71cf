#pragma once

#include "kernels/isa/blocks.hpp"
#include "kernels/isa/byte_planes.hpp"
#include "kernels/isa/carryless.hpp"
#include "kernels/isa/four_russians.hpp"
#include "kernels/isa/limb_arrays.hpp"
#include "kernels/isa/vector_lanes.hpp"

namespace nimbers::detail {
namespace {

/// The kernel of an instruction set, which names
///
///     Limb, Lanes, Chunk    see blocks.hpp and splitting.hpp
///     Segment               see carryless.hpp
///     ArrayLanes            the lanes for plain arrays of limbs
///     Products              multiply_64 and multiply_128
///     Labels<T>             an ArrayKernel named `kernel`, for each word type T
///     Basis                 to_working and to_labels
template <class Isa>
constexpr Kernel assemble_kernel() {
    using Limb = typename Isa::Limb;
    return {{Isa::Products::multiply_64, Isa::Products::multiply_128},
            {Isa::template Labels<std::uint8_t>::kernel, Isa::template Labels<std::uint16_t>::kernel,
             Isa::template Labels<std::uint32_t>::kernel, Isa::template Labels<Word>::kernel},
            add_bytes<typename Isa::Lanes>,
            Isa::Basis::to_working,
            Isa::Basis::to_labels,
            multiply_limb<Limb>,
            LimbArrays<typename Isa::ArrayLanes, Limb>::kernel,
            Blocks<Isa>::multiply,
            Blocks<Isa>::times_h,
            Isa::Lanes::width,
            join_short_squares<Limb, false>,
            join_short_squares<Limb, true>,
            Carryless<typename Isa::Segment>::kernel,
            add_bit_product<typename Isa::Chunk>};
}

/// An instruction set with carry-less products and byte shuffles, on vectors of one segment and on its longest.
template <class ShortVector, class Vector>
struct ShuffleIsa {
    using Segment = ShortVector;
    using Limb = VectorLimb<Segment>;
    using Lanes = VectorLanes<Vector>;
    using ArrayLanes = Lanes;
    using Chunk = typename Vector::Value;
    using Products = TableProducts<Limb>;
    template <class T>
    using Labels = PlaneArrays<T, ShuffledBytes<Vector>, Products>;
    using Basis = TableBasis;
};

} // namespace
} // namespace nimbers::detail
