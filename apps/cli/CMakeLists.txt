find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(TBB REQUIRED)

add_library(tileloom_options OBJECT
    options/common.cpp
    options/help.cpp
    options/learning_options.cpp
    options/map_options.cpp
    options/parse.cpp
    options/rule_options.cpp)
tileloom_compile_options(tileloom_options)
target_link_libraries(tileloom_options PRIVATE tileloom::tools CLI11::CLI11 fmt::fmt)
# CLI11 is slow to optimise. But the linker gives the whole program the first copy that it meets of
# each standard template, so at -O0 these would slow the library down.
target_compile_options(tileloom_options PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-O$<IF:$<CONFIG:Debug>,0,2>>)

add_executable(tileloom_cli
    invocation.cpp
    learning_commands.cpp
    main.cpp
    map_commands.cpp
    process.cpp
    rule_commands.cpp
    starter.cpp
    terminal.cpp
    thread_pool.cpp)
set_target_properties(tileloom_cli PROPERTIES
    OUTPUT_NAME tileloom
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
tileloom_compile_options(tileloom_cli)
target_link_libraries(tileloom_cli PRIVATE
    tileloom::tileloom tileloom::gpu tileloom_options fmt::fmt TBB::tbb)

# The program sees only the library's public headers, as any other front end does.
set_property(TARGET tileloom_options tileloom_cli PROPERTY INCLUDE_DIRECTORIES ${CMAKE_CURRENT_SOURCE_DIR})

include(starter_files.cmake)
target_include_directories(tileloom_cli SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)

if(TILELOOM_INSTALL)
    set(help ${PROJECT_BINARY_DIR}/help)
    file(MAKE_DIRECTORY ${help})
    add_custom_command(OUTPUT ${help}/tileloom.1 ${help}/bash ${help}/fish ${help}/zsh
        DEPENDS tileloom_cli WORKING_DIRECTORY ${help}
        COMMAND tileloom_cli manual > tileloom.1
        COMMAND tileloom_cli completions bash > bash
        COMMAND tileloom_cli completions fish > fish
        COMMAND tileloom_cli completions zsh > zsh)
    add_custom_target(tileloom_help ALL DEPENDS ${help}/tileloom.1)
endif()
