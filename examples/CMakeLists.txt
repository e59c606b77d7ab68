add_executable(dig dig/dig.cpp)
tileloom_compile_options(dig)
target_link_libraries(dig PRIVATE
    tileloom::autotile tileloom::collision tileloom::formats tileloom::render)

add_test(NAME Examples.DiggingChangesOneChunkAtATime
    COMMAND dig ${CMAKE_CURRENT_SOURCE_DIR}/dig/cave.tmx dug.png)
set_tests_properties(Examples.DiggingChangesOneChunkAtATime PROPERTIES
    PASS_REGULAR_EXPRESSION "column 26 changed 1 of 2 chunks" FAIL_REGULAR_EXPRESSION "error|Sanitizer")
