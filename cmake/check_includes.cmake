# Fails when MODULE, or one of its HEADERS, includes a header of ours that does not start with one of
# ALLOWED ("core/|formats/files.hpp"). The linker alone would miss inline code.
file(GLOB_RECURSE files ${ROOT}/src/${MODULE}/*.?pp ${ROOT}/include/tileloom/${MODULE}/*.hpp
    ${ROOT}/internal/tileloom/${MODULE}/*.hpp)
string(REPLACE "|" ";" headers "${HEADERS}")
list(TRANSFORM headers PREPEND ${ROOT}/include/tileloom/)
foreach(file IN LISTS files headers)
    file(STRINGS ${file} includes REGEX "^#include [<\"]tileloom/")
    list(FILTER includes EXCLUDE REGEX "tileloom/(${ALLOWED})")
    if(includes)
        message(FATAL_ERROR "${file}: module '${MODULE}' may not use: ${includes}")
    endif()
endforeach()
