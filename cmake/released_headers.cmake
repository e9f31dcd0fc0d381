# Headers under the paths that they had in release 0.1.0, so that programs written against it still build.
set(released_headers ${PROJECT_BINARY_DIR}/released)

function(enfilade_forward folder target)
  foreach(name IN LISTS ARGN)
    string(REPLACE "*" ${name} header ${target})
    file(CONFIGURE OUTPUT ${released_headers}/enfilade/${folder}/${name}.hpp
         CONTENT "#pragma once\n#include \"enfilade/released/table.hpp\"\n#include \"enfilade/${header}\"\n")
  endforeach()
endfunction()

enfilade_forward(table geometry/*.hpp geometry terrain)
enfilade_forward(helldorado/game helldorado/battle/*.hpp battle game kinds plan state)
enfilade_forward(legion/game released/legion_game.hpp battle game keywords kinds rules state)
target_include_directories(enfilade PUBLIC $<BUILD_INTERFACE:${released_headers}>)
