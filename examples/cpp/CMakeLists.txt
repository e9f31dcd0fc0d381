# A project of its own, which needs the core installed: see docs/cpp.md.
cmake_minimum_required(VERSION 3.21...4.1)
project(enfilade_example LANGUAGES CXX)

find_package(enfilade REQUIRED)

add_executable(attack_odds attack_odds.cpp)
target_link_libraries(attack_odds PRIVATE enfilade::enfilade)

enable_testing()
add_test(NAME attack_odds COMMAND attack_odds)
set_tests_properties(attack_odds PROPERTIES PASS_REGULAR_EXPRESSION "Mean wounds: 2\\.7545463275")
