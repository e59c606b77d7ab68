# Fails when MODULE includes a header of a module outside ALLOWED ("core|map").
# The linker alone would miss inline code.
file(GLOB_RECURSE files ${ROOT}/src/${MODULE}/*.?pp ${ROOT}/include/tileloom/${MODULE}/*.hpp
    ${ROOT}/internal/tileloom/${MODULE}/*.hpp)
foreach(file IN LISTS files)
    file(STRINGS ${file} includes REGEX "^#include [<\"]tileloom/")
    foreach(line IN LISTS includes)
        string(REGEX MATCH "tileloom/([a-z_]+)" ignored "${line}")
        if(NOT "|${MODULE}|${ALLOWED}|" MATCHES "\\|${CMAKE_MATCH_1}\\|")
            message(FATAL_ERROR "${file}: module '${MODULE}' may not use: ${line}")
        endif()
    endforeach()
endforeach()
