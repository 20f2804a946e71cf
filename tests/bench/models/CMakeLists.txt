find_library(PARI_LIBRARY pari REQUIRED)
nimbers_add_benchmark(models LIBRARIES ${NTL_LIBRARY} ${PARI_LIBRARY})
set_target_properties(bench_models PROPERTIES UNITY_BUILD OFF) # The peers' macros clash.
