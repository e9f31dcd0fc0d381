# Tests of the core that need no Python. They build against an installed copy, as a user's program does.
cmake_minimum_required(VERSION 3.21...4.1)
project(enfilade_tests LANGUAGES CXX)

find_package(enfilade REQUIRED)
enable_testing()

foreach(name answers core_test released_program)
  add_executable(${name} ${name}.cpp)
  target_link_libraries(${name} PRIVATE enfilade::enfilade)
  add_test(NAME ${name} COMMAND ${name})
endforeach()

# What this program prints when it is built against release 0.1.0.
set_tests_properties(released_program PROPERTIES PASS_REGULAR_EXPRESSION "^3fe5ab30138aa6fd\n$")
