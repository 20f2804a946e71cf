// FLINT's characteristic polynomial is left out: it takes about four times as long as PARI's, and so over a minute.

#include <benchmark/benchmark.h>

#include <flint/fmpz.h>
#include <flint/fq_nmod.h>
#include <flint/gr.h>
#include <flint/gr_poly.h>

namespace nimbers::bench {
namespace {

/// GF(2^64) as one of FLINT's generic rings.
class FlintField {
public:
    FlintField() {
        gr_ctx_init_fq_nmod(ring, 2, 64, "t");
        flint_rand_init(generator_);
    }
    FlintField(const FlintField&) = delete;
    FlintField& operator=(const FlintField&) = delete;
    ~FlintField() {
        flint_rand_clear(generator_);
        gr_ctx_clear(ring);
    }

    void randomise(gr_ptr a) {
        const auto* const field = static_cast<const fq_nmod_ctx_struct*>(gr_ctx_data_as_ptr(ring));
        fq_nmod_rand(static_cast<fq_nmod_struct*>(a), generator_, field);
    }

    gr_ctx_t ring;

private:
    flint_rand_t generator_;
};

void flint_resultant(benchmark::State& state) {
    FlintField field;
    const slong length = state.range(0) + 1;
    gr_poly_t operands[2];
    for (gr_poly_t& f : operands) {
        gr_poly_init2(f, length, field.ring);
        for (slong i = 0; i < length; ++i) field.randomise(GR_ENTRY(f->coeffs, i, field.ring->sizeof_elem));
        _gr_poly_set_length(f, length, field.ring);
    }
    gr_ptr result = gr_heap_init(field.ring);
    for (auto _ : state) {
        if (gr_poly_resultant(result, operands[0], operands[1], field.ring) != GR_SUCCESS)
            state.SkipWithError("FLINT gave no answer");
    }
    gr_heap_clear(result, field.ring);
    for (gr_poly_t& f : operands) gr_poly_clear(f, field.ring);
}

BENCHMARK(flint_resultant)->Name("resultant/flint")->Arg(4096);

} // namespace
} // namespace nimbers::bench
