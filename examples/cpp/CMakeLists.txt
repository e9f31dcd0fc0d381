# A project of its own, which needs the core installed: see docs/cpp.md.
cmake_minimum_required(VERSION 3.21...4.1)
project(enfilade_example LANGUAGES CXX)

find_package(enfilade REQUIRED)

add_executable(attack_odds attack_odds.cpp)
target_link_libraries(attack_odds PRIVATE enfilade::enfilade)

enable_testing()
add_test(NAME attack_odds COMMAND attack_odds)
set_tests_properties(attack_odds PROPERTIES PASS_REGULAR_EXPRESSION "Mean wounds: 2\\.7545463275")

find_package(nlohmann_json 3)
if(NOT nlohmann_json_FOUND)
  message(STATUS "The example with cards is left out: it needs nlohmann-json")
  return()
endif()
add_executable(cards cards.cpp)
target_link_libraries(cards PRIVATE enfilade::enfilade nlohmann_json::nlohmann_json)

find_program(ENFILADE_COMMAND enfilade)
if(ENFILADE_COMMAND)
  add_test(NAME export COMMAND ${ENFILADE_COMMAND} cards export --cards builtin exported.json)
  add_test(NAME cards COMMAND cards exported.json)
  set_tests_properties(export PROPERTIES FIXTURES_SETUP exported)
  set_tests_properties(cards PROPERTIES FIXTURES_REQUIRED exported PASS_REGULAR_EXPRESSION
    "Mean wounds: 2\\.118920\nThe Empire wins [1-9][0-9]? of 100 battles, in which [1-9][0-9][0-9]+ wounds")
endif()
