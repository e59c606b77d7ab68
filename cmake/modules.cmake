if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    find_program(TILELOOM_CCACHE ccache)
    if(TILELOOM_CCACHE)
        set(CMAKE_CXX_COMPILER_LAUNCHER ${TILELOOM_CCACHE})
    endif()
endif()

# The flags that every target of the project is compiled with.
function(tileloom_compile_options target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
        # A fused multiply-add rounds differently, which would change seeded maps.
        target_compile_options(${target} PRIVATE -ffp-contract=off
            -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
            -Wno-missing-field-initializers
            $<$<BOOL:${TILELOOM_WARNINGS_AS_ERRORS}>:-Werror>)
    endif()
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
        # GCC 12 raises these falsely inside std::string and std::variant.
        target_compile_options(${target} PRIVATE -Wno-restrict -Wno-maybe-uninitialized)
    endif()
endfunction()

# Declares the library tileloom::<name>. USES lists every module whose headers it may
# include; any other include fails the build.
function(tileloom_module name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;SOURCES")
    set(target tileloom_${name})
    add_library(${target} STATIC ${arg_SOURCES})
    add_library(tileloom::${name} ALIAS ${target})
    tileloom_compile_options(${target})
    target_include_directories(${target}
        PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
        PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
    foreach(used IN LISTS arg_USES)
        target_link_libraries(${target} PUBLIC tileloom::${used})
    endforeach()

    list(JOIN arg_USES "|" allowed)
    add_custom_command(TARGET ${target} PRE_LINK VERBATIM
        COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DMODULE=${name}
                "-DALLOWED=${allowed}" -P ${PROJECT_SOURCE_DIR}/cmake/check_includes.cmake)
endfunction()
