include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

get_property(modules GLOBAL PROPERTY TILELOOM_MODULES)
install(TARGETS ${modules} tileloom_c EXPORT tileloom
    INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/ TYPE INCLUDE)
install(FILES CHANGELOG.md LICENSE README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/tileloom)
install(EXPORT tileloom NAMESPACE tileloom:: FILE tileloom-targets.cmake
    DESTINATION ${package_folder})
write_basic_package_version_file(tileloom-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/dependencies.cmake cmake/tileloom-config.cmake
    ${PROJECT_BINARY_DIR}/tileloom-config-version.cmake DESTINATION ${package_folder})

if(TILELOOM_BUILD_APPS)
    install(TARGETS tileloom_cli)
    if(TILELOOM_HAS_VIEWER)
        install(TARGETS tileloom_viewer)
    endif()
    set(help ${PROJECT_BINARY_DIR}/help)
    set(share ${CMAKE_INSTALL_DATADIR})
    install(FILES ${help}/tileloom.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
    install(FILES ${help}/bash RENAME tileloom DESTINATION ${share}/bash-completion/completions)
    install(FILES ${help}/zsh RENAME _tileloom DESTINATION ${share}/zsh/vendor-completions)
    install(FILES ${help}/fish RENAME tileloom.fish DESTINATION ${share}/fish/vendor_completions.d)
endif()

set(CPACK_GENERATOR TGZ DEB)
set(CPACK_PACKAGE_CONTACT "The Tileloom developers")
set(CPACK_PACKAGE_DESCRIPTION "A command line program, C++20 libraries and a C library.")
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
# The static C++ libraries link to these.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "pkg-config, libdeflate-dev, libfmt-dev, libhwy-dev, \
libpcre2-dev, libpugixml-dev, libsimdjson-dev, libspng-dev, libsqlite3-dev, libwebp-dev, \
libyaml-cpp-dev, libzstd-dev, zlib1g-dev")
include(CPack)
