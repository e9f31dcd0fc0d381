cmake_minimum_required(VERSION 3.21...4.1)

file(STRINGS pyproject.toml version_line REGEX "^version = ")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version_line}")
project(enfilade VERSION ${version} LANGUAGES CXX)

option(ENFILADE_PYTHON "Build the Python module" OFF)
option(ENFILADE_WERROR "Treat compiler warnings as errors" OFF)
option(ENFILADE_X86_LANES "Build the AVX2 and AVX-512 paths where the compiler has them" ON)
set(ENFILADE_BUILT_CORE "" CACHE FILEPATH "A libenfilade.a of these sources, to link into the Python module")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES AND PROJECT_IS_TOP_LEVEL)
  set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
find_package(Threads REQUIRED)

function(enfilade_compile_options target)
  if(MSVC)
    # Warning 5030 is for GCC's attributes, which only affect speed.
    target_compile_options(${target} PRIVATE /W3 /wd5030 /fp:precise /utf-8 $<$<BOOL:${ENFILADE_WERROR}>:/WX>)
  else()
    # Without contraction, every CPU rounds alike.
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow -ffp-contract=off -fno-trapping-math
                                             -fno-math-errno $<$<BOOL:${ENFILADE_WERROR}>:-Werror>)
  endif()
  # GCC 12 sees a copy of 2^63 bytes in `"x" + std::string()`: its bug 105329.
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION MATCHES "^12\\.")
    target_compile_options(${target} PRIVATE -Wno-restrict -Wno-stringop-overflow -Wno-array-bounds)
  endif()
endfunction()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS cpp/enfilade/*.cpp)
set(avx2_sources ${sources})
set(avx512_sources ${sources})
list(FILTER avx2_sources INCLUDE REGEX "_avx2\\.cpp$")
list(FILTER avx512_sources INCLUDE REGEX "_avx512\\.cpp$")
list(FILTER sources EXCLUDE REGEX "_avx(2|512)\\.cpp$")

add_library(enfilade STATIC ${sources})
add_library(enfilade::enfilade ALIAS enfilade)
target_compile_features(enfilade PUBLIC cxx_std_20)
target_include_directories(enfilade PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/cpp>
                                           $<INSTALL_INTERFACE:include>)
target_link_libraries(enfilade PUBLIC Threads::Threads)
# Some odds are worked out in headers, and so are compiled in a user's program.
target_compile_options(enfilade INTERFACE $<$<COMPILE_LANG_AND_ID:CXX,GNU,Clang,AppleClang>:-ffp-contract=off>)
set_target_properties(enfilade PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
target_precompile_headers(enfilade PRIVATE <algorithm> <array> <chrono> <functional> <memory> <optional> <span>
                                           <string> <thread> <vector>)
enfilade_compile_options(enfilade)
include(cmake/released_headers.cmake)

# Only these files may use the wider instructions: the core calls them after asking the CPU.
if(ENFILADE_X86_LANES AND NOT MSVC AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64|amd64"
   AND NOT CMAKE_OSX_ARCHITECTURES MATCHES "arm64")
  target_sources(enfilade PRIVATE ${avx2_sources} ${avx512_sources})
  target_compile_definitions(enfilade PRIVATE ENFILADE_X86_LANES)
  set_source_files_properties(${avx2_sources} ${avx512_sources} PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
  set_source_files_properties(${avx2_sources} PROPERTIES COMPILE_OPTIONS "-mavx2")
  set_source_files_properties(${avx512_sources} PROPERTIES COMPILE_OPTIONS
                              "-mavx512f;-mavx512bw;-mavx512dq;-mavx512vl")
endif()

if(ENFILADE_PYTHON)
  set(PYBIND11_FINDPYTHON ON)
  find_package(pybind11 CONFIG REQUIRED)
  file(GLOB bindings CONFIGURE_DEPENDS cpp/bindings/python/*.cpp)
  pybind11_add_module(_core NO_EXTRAS ${bindings})
  if(ENFILADE_BUILT_CORE)
    set_target_properties(enfilade PROPERTIES EXCLUDE_FROM_ALL ON)
    target_compile_features(_core PRIVATE cxx_std_20)
    target_include_directories(_core PRIVATE cpp)
    target_link_libraries(_core PRIVATE ${ENFILADE_BUILT_CORE} Threads::Threads)
  else()
    target_link_libraries(_core PRIVATE enfilade)
  endif()
  target_compile_definitions(_core PRIVATE ENFILADE_VERSION="${PROJECT_VERSION}")
  target_precompile_headers(_core PRIVATE <pybind11/pybind11.h> <pybind11/stl.h> <pybind11/numpy.h>)
  enfilade_compile_options(_core)
  install(TARGETS _core LIBRARY DESTINATION enfilade COMPONENT python)
else()
  include(cmake/install.cmake)
endif()
