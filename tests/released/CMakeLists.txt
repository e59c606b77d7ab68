# What each release promised. Nothing in a release's folder is ever edited.
enable_language(C)
set(prints ${CMAKE_CURRENT_SOURCE_DIR}/prints)
foreach(release 1.0)
    set(folder ${CMAKE_CURRENT_SOURCE_DIR}/${release})
    string(MAKE_C_IDENTIFIER Release${release} suite)

    add_executable(${suite}_cpp ${release}/game.cpp)
    tileloom_compile_options(${suite}_cpp)
    target_link_libraries(${suite}_cpp PRIVATE tileloom::tileloom)
    add_test(NAME ${suite}.ItsCppProgramStillWorks
        COMMAND ${prints} ${folder}/game.txt $<TARGET_FILE:${suite}_cpp>)

    add_executable(${suite}_c ${release}/game.c)
    set_target_properties(${suite}_c PROPERTIES C_STANDARD 99 LINKER_LANGUAGE CXX)
    target_link_libraries(${suite}_c PRIVATE tileloom::c)
    add_test(NAME ${suite}.ItsCProgramStillWorks
        COMMAND ${prints} ${folder}/game.txt $<TARGET_FILE:${suite}_c>)

    if(TILELOOM_BUILD_APPS)
        set(program $<TARGET_FILE:tileloom_cli>)
        add_test(NAME ${suite}.StoredFilesGiveTheSameMaps
            COMMAND ${prints} ${folder}/commands.txt ${folder}/commands ${program})
        add_test(NAME ${suite}.NoNameIsGone
            COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/names ${program} ${folder}/names.txt)
    endif()
endforeach()
