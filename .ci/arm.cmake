# Clang and Debian's cross libraries for 64-bit ARM, with tests run under QEMU.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_CXX_COMPILER clang++)
set(CMAKE_CXX_COMPILER_TARGET aarch64-linux-gnu)
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-aarch64)
set(CMAKE_EXE_LINKER_FLAGS_INIT -static)

# Only the solvers and rollers are optimized: that is where a compiler could round or vectorize otherwise.
set(core ${CMAKE_CURRENT_LIST_DIR}/../cpp/enfilade)
cmake_path(NORMAL_PATH core)
file(GLOB solvers ${core}/dice/*.cpp ${core}/helldorado/*.cpp ${core}/legion/attack/*.cpp)
set_source_files_properties(${solvers} PROPERTIES COMPILE_OPTIONS -O2 SKIP_PRECOMPILE_HEADERS ON)
