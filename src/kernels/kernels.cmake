# The kernels. Each instruction set is one source file with flags of its own, so none is part of a unity build.

file(GLOB kernel_sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/*.cpp ${CMAKE_CURRENT_LIST_DIR}/binary/*.cpp)
set(kernel_names "")

macro(nimbers_add_kernel name)
    list(APPEND kernel_names ${name})
    list(APPEND kernel_sources ${CMAKE_CURRENT_LIST_DIR}/isa/${name}.cpp)
    set_source_files_properties(${CMAKE_CURRENT_LIST_DIR}/isa/${name}.cpp PROPERTIES COMPILE_OPTIONS "${ARGN}")
endmacro()

if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|amd64|AMD64)$")
    nimbers_add_kernel(avx512 -mavx512f -mavx512bw -mavx512vl -mavx512vbmi -mgfni -mpclmul -mvpclmulqdq)
    nimbers_add_kernel(vpclmul -mavx2 -mpclmul -mvpclmulqdq)
    nimbers_add_kernel(avx2 -mavx2 -mpclmul)
    nimbers_add_kernel(pclmul -msse4.1 -mpclmul)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64)$")
    nimbers_add_kernel(pmull -march=armv8-a+crypto)
endif()
nimbers_add_kernel(portable)

target_sources(nimbers PRIVATE ${kernel_sources})
set_source_files_properties(${kernel_sources} PROPERTIES SKIP_PRECOMPILE_HEADERS ON SKIP_UNITY_BUILD_INCLUSION ON)
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize|--coverage")
    set_property(SOURCE ${kernel_sources} APPEND PROPERTY COMPILE_DEFINITIONS NIMBERS_INSTRUMENTED)
else()
    set_property(SOURCE ${kernel_sources} APPEND PROPERTY COMPILE_OPTIONS $<$<CONFIG:Release,RelWithDebInfo>:-O3>)
endif()
set(NIMBERS_KERNELS ${kernel_names} CACHE INTERNAL "The kernels built for this processor family")
