# A project that adds this one builds only the modules that it links, and needs only their libraries.
set(tileloom_search REQUIRED)
if(NOT PROJECT_IS_TOP_LEVEL AND NOT TILELOOM_INSTALL)
    set(tileloom_on_demand EXCLUDE_FROM_ALL)
    set(tileloom_search QUIET)
endif()

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    find_program(TILELOOM_CCACHE ccache)
    if(TILELOOM_CCACHE)
        set(CMAKE_C_COMPILER_LAUNCHER ${TILELOOM_CCACHE})
        set(CMAKE_CXX_COMPILER_LAUNCHER ${TILELOOM_CCACHE})
    endif()
endif()

# The flags that every target of the project is compiled with.
function(tileloom_compile_options target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    # Headers and the templates in them cost more than most of our files do, so a target is compiled
    # as one unit. Private names must therefore be unique within it.
    set_target_properties(${target} PROPERTIES
        UNITY_BUILD ${TILELOOM_UNITY_BUILD} UNITY_BUILD_BATCH_SIZE 0
        UNITY_BUILD_CODE_BEFORE_INCLUDE "// NOLINTNEXTLINE(bugprone-suspicious-include)")
    # The root is for platform/.
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/internal)
    target_include_directories(${target} SYSTEM PRIVATE
        ${TILELOOM_FAST_FLOAT_HEADERS} ${TILELOOM_UTFCPP_HEADERS})
    if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
        # A fused multiply-add rounds differently, which would change seeded maps.
        target_compile_options(${target} PRIVATE -ffp-contract=off
            -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
            -Wno-missing-field-initializers
            $<$<BOOL:${TILELOOM_WARNINGS_AS_ERRORS}>:-Werror>)
    endif()
    if(CMAKE_SIZEOF_VOID_P EQUAL 4)
        # Areas have 64 bits, and the stated limits keep them within 32.
        target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:Clang>:-Wno-shorten-64-to-32>)
    endif()
    # GCC takes a united source for a header, where such types would be a mistake.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
        # GCC 12 raises these falsely inside std::string and std::variant.
        target_compile_options(${target} PRIVATE -Wno-restrict -Wno-maybe-uninitialized)
    endif()
endfunction()

# The headers that nearly every unit above the module `map` reads.
set(tileloom_shared_headers <algorithm> <array> <atomic> <bit> <charconv> <cmath> <deque> <filesystem>
    <functional> <mutex> <numeric> <set> <unordered_set>
    <tileloom/core/job.hpp> <tileloom/map/map.hpp>)

# Declares `target`, which precompiles the headers that follow for others to reuse.
function(tileloom_headers target)
    file(CONFIGURE OUTPUT ${target}.cpp CONTENT "")
    add_library(${target} OBJECT EXCLUDE_FROM_ALL ${CMAKE_CURRENT_BINARY_DIR}/${target}.cpp)
    tileloom_compile_options(${target})
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/include)
    target_precompile_headers(${target} PRIVATE ${ARGN})
    set_target_properties(${target} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
endfunction()

# Gives `target` the shared headers precompiled. A level of optimisation may follow, since each
# level needs a copy of its own.
function(tileloom_precompile target)
    if(TILELOOM_PRECOMPILE)
        set(headers tileloom_headers${ARGN})
        if(NOT TARGET ${headers})
            tileloom_headers(${headers} ${tileloom_shared_headers})
            target_compile_options(${headers} PRIVATE ${ARGN})
        endif()
        target_precompile_headers(${target} REUSE_FROM ${headers})
    endif()
endfunction()

# Makes it an error, which names the packages that follow, for another project to link `target`.
# CMake reports a linked name with "::" that is no target. Our own modules do not see that name,
# since they are declared whether or not they will be built.
function(tileloom_refuse_without target)
    if(ARGN)
        set_property(GLOBAL APPEND PROPERTY TILELOOM_MISSING ${ARGN})
        get_target_property(name ${target} EXPORT_NAME)
        list(JOIN ARGN " and " packages)
        set(is_ours $<OR:$<BOOL:$<TARGET_PROPERTY:TILELOOM_HEADERS>>,$<STREQUAL:$<TARGET_PROPERTY:NAME>,tileloom_c>>)
        target_link_libraries(${target} INTERFACE "$<$<NOT:${is_ours}>:tileloom::${name} needs ${packages}>")
    endif()
endfunction()

# Declares the library tileloom::<name>. USES lists every module whose headers it may
# include; any other include fails the build. A module owns the headers in tileloom/<name>/, and
# the public HEADERS that it lists, such as formats/files.hpp.
function(tileloom_module name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;HEADERS;SOURCES")
    set(target tileloom_${name})
    add_library(${target} STATIC ${tileloom_on_demand} ${arg_SOURCES})
    add_library(tileloom::${name} ALIAS ${target})
    set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
    set_property(GLOBAL APPEND PROPERTY TILELOOM_MODULES ${target})
    tileloom_compile_options(${target})
    set(level)
    # The builds for checking optimise only where that saves more time than it takes.
    if(name IN_LIST TILELOOM_OPTIMISED_MODULES)
        set(level -O1)
    endif()
    target_compile_options(${target} PRIVATE ${level})
    if(map IN_LIST arg_USES)
        tileloom_precompile(${target} ${level})
    endif()
    target_include_directories(${target}
        PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
        PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
    set(allowed ${name}/ ${arg_HEADERS})
    set_property(TARGET ${target} PROPERTY TILELOOM_HEADERS ${allowed})
    foreach(used IN LISTS arg_USES)
        target_link_libraries(${target} PUBLIC tileloom::${used})
        get_target_property(headers tileloom_${used} TILELOOM_HEADERS)
        list(APPEND allowed ${headers})
    endforeach()
    tileloom_find_dependencies(${name} ${tileloom_search})
    tileloom_refuse_without(${target} ${tileloom_${name}_missing})
    target_link_libraries(${target} PRIVATE ${tileloom_${name}_needs})

    list(JOIN allowed "|" allowed)
    list(JOIN arg_HEADERS "|" owned)
    add_custom_command(TARGET ${target} PRE_LINK VERBATIM
        COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DMODULE=${name}
                "-DHEADERS=${owned}" "-DALLOWED=${allowed}"
                -P ${PROJECT_SOURCE_DIR}/cmake/check_includes.cmake)
endfunction()

# Declares tileloom::<name>, which links the modules that follow and has no code of its own.
function(tileloom_group name)
    set(target tileloom_${name})
    add_library(${target} INTERFACE)
    add_library(tileloom::${name} ALIAS ${target})
    set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
    set_property(GLOBAL APPEND PROPERTY TILELOOM_MODULES ${target})
    list(TRANSFORM ARGN PREPEND tileloom:: OUTPUT_VARIABLE modules)
    target_link_libraries(${target} INTERFACE ${modules})
endfunction()
