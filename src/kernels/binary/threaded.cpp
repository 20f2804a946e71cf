// Products of blocks. Huge ones are split until every thread has several passes of the kernel's lanes to run.

#include "kernels/binary/working_form.hpp"

#include "kernels/binary/by_series.hpp"
#include "kernels/isa/splitting.hpp"

#include <nimbers/core/threads.hpp>

namespace nimbers::detail::working {
namespace {

/// Below these sizes, in limbs, starting threads costs more than they save.
constexpr size_t least_threaded_part = size_t{1} << 10;
constexpr size_t least_threaded_times_h = size_t{1} << 12;

bool fills_threads(size_t count) {
    constexpr size_t passes_per_thread = 4;
    return count >= passes_per_thread * kernel().lanes * thread_count();
}

/// Calls run(first, count) for each pass of the lanes.
template <class Run>
void share_passes(size_t count, Run run) {
    const size_t lanes = kernel().lanes;
    parallel_for((count + lanes - 1) / lanes,
                 [&](size_t pass, unsigned) { run(pass * lanes, lesser(lanes, count - pass * lanes)); });
}

void multiply_threaded(Word* out, const Word* a, const Word* b, size_t b_stride, size_t size, size_t count) {
    // Each split multiplies the memory by 9/4, so their number is bounded whatever the number of threads.
    constexpr size_t most_parts = 729;
    if (size > least_threaded_part && count < most_parts && !fills_threads(count)) {
        return multiply_by_quarters<Word>(out, a, b, b_stride, size, count, times_h, multiply_threaded);
    }
    share_passes(count, [&](size_t first, size_t blocks) {
        kernel().multiply_blocks(out + first * size, a + first * size, b + first * b_stride, b_stride, size, blocks);
    });
}

void multiply_long(Word* out, const Word* a, const Word* b, size_t b_stride, size_t size, size_t count) {
    if (size >= kernel().least_by_series) {
        multiply_by_series(out, a, b, b_stride, size, count);
    } else if (size >= least_threaded_product && thread_count() > 1) {
        multiply_threaded(out, a, b, b_stride, size, count);
    } else {
        kernel().multiply_blocks(out, a, b, b_stride, size, count);
    }
}

} // namespace

void multiply(Word* out, const Word* a, const Word* b, size_t size, size_t count) {
    if (size == 1) return kernel().limbs.multiply(out, a, b, count);
    multiply_long(out, a, b, size, size, count);
}

void scale(Word* out, const Word* factor, const Word* a, size_t size, size_t count) {
    if (size == 1) return kernel().limbs.scale(out, factor, a, count);
    multiply_long(out, a, factor, 0, size, count);
}

void times_h(Word* a, size_t size, size_t count) {
    if (size < least_threaded_times_h || thread_count() == 1) return kernel().blocks_times_h(a, size, count);
    if (size > least_threaded_times_h && !fills_threads(count)) return times_h_by_halves(a, size, count, times_h);
    share_passes(count, [&](size_t first, size_t blocks) { kernel().blocks_times_h(a + first * size, size, blocks); });
}

} // namespace nimbers::detail::working
