#pragma once

#include "kernels/isa/additive_fft.hpp"
#include "kernels/isa/blocks.hpp"
#include "kernels/isa/byte_planes.hpp"
#include "kernels/isa/carryless.hpp"
#include "kernels/isa/four_russians.hpp"
#include "kernels/isa/limb_arrays.hpp"
#include "kernels/isa/low_product.hpp"
#include "kernels/isa/vector_lanes.hpp"

namespace nimbers::detail {
namespace {

/// The kernel of an instruction set, which names
///
///     Limb, Lanes, Chunk    see blocks.hpp and splitting.hpp
///     Segment               see carryless.hpp
///     Multiplier            the longest Vector with carry-less products
///     Series                add, which is Kernel::add_low_product
///     Products              multiply_64, multiply_128 and multiply_256
///     Labels<T>             an ArrayKernel named `kernel`, for each word type T
///     Basis                 to_working and to_labels
///     least_by_...          the two thresholds of kernel.hpp
template <class Isa>
constexpr Kernel assemble_kernel() {
    using Limb = typename Isa::Limb;
    return {{Isa::Products::multiply_64, Isa::Products::multiply_128},
            Isa::Products::multiply_256,
            multiply_512<Limb, typename Isa::Basis>,
            {Isa::template Labels<std::uint8_t>::kernel, Isa::template Labels<std::uint16_t>::kernel,
             Isa::template Labels<std::uint32_t>::kernel, Isa::template Labels<Word>::kernel},
            add_bytes<typename Isa::Lanes>,
            Isa::Basis::to_working,
            Isa::Basis::to_labels,
            multiply_limb<Limb>,
            LimbArrays<typename Isa::Lanes::Part, Limb>::kernel,
            Blocks<Isa>::multiply,
            Blocks<Isa>::times_h,
            Isa::Lanes::width,
            join_short_squares<Limb, false>,
            join_short_squares<Limb, true>,
            Isa::Series::add,
            Isa::least_by_series,
            Carryless<typename Isa::Segment, typename Isa::Multiplier, Isa::least_by_fft>::kernel,
            fft_kernel<Isa>,
            transpose_squares<>,
            add_bit_product<typename Isa::Chunk>};
}

/// An instruction set with byte shuffles, on vectors of one segment, its longest, and its longest with carry-less
/// products.
template <class ShortVector, class Vector, class Narrow = Vector>
struct ShuffleIsa {
    using Segment = ShortVector;
    using Limb = VectorLimb<Segment>;
    using Lanes = VectorLanes<Vector, Narrow>;
    using Multiplier = Narrow;
    using Series = LowProduct<Narrow, Segment>;
    using Chunk = typename Vector::Value;
    using Products = TableProducts<Limb>;
    template <class T>
    using Labels = PlaneArrays<T, ShuffledBytes<Vector>, Products>;
    using Basis = ShuffledBasis<Vector>;
    /// Measured on a Skylake.
    static constexpr size_t least_by_series = 1 << 14, least_by_fft = 1800;
};

} // namespace
} // namespace nimbers::detail
