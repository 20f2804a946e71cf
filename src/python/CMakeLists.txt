# The package `nimbers`. A plain build leaves it in python/ in the build directory, and pip's installs the module alone.

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
set(PYBIND11_NOPYTHON ON) # Only its headers are used.
find_package(pybind11 2.10 CONFIG REQUIRED)

Python_add_library(nimbers_python MODULE WITH_SOABI)
nimbers_compile_options(nimbers_python)
set(package ${PROJECT_BINARY_DIR}/python/nimbers)
set_target_properties(nimbers_python PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY $<1:${package}>
                      CXX_VISIBILITY_PRESET hidden)
target_link_options(nimbers_python PRIVATE LINKER:--exclude-libs,ALL)

# The functions only pass arguments on, and are slow to optimise. The objects hold the loops and the scalar operators.
nimbers_add_folder(nimbers_python ${CMAKE_CURRENT_SOURCE_DIR}/bindings/functions)
nimbers_compile_quickly(nimbers_python $<IF:$<BOOL:${BUILD_TESTING}>,-O0,$<$<CONFIG:Release>:-O1>>)
add_library(nimbers_python_objects OBJECT)
nimbers_add_folder(nimbers_python_objects ${CMAKE_CURRENT_SOURCE_DIR}/bindings/objects)
nimbers_compile_options(nimbers_python_objects)
set_target_properties(nimbers_python_objects PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
target_compile_options(nimbers_python_objects PRIVATE $<$<CONFIG:Release>:-O3>)
target_include_directories(nimbers_python_objects PUBLIC ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(nimbers_python_objects PUBLIC nimbers::nimbers pybind11::headers Python::Module)
target_link_libraries(nimbers_python PRIVATE nimbers_python_objects)

if(SKBUILD)
    install(TARGETS nimbers_python DESTINATION nimbers)
else()
    file(MAKE_DIRECTORY ${package})
    file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/nimbers nimbers/*.py nimbers/*.pyi nimbers/*.typed)
    foreach(file ${files})
        file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/nimbers/${file} ${package}/${file} SYMBOLIC)
    endforeach()
endif()
