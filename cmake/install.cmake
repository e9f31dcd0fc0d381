# Installs the core for C++ users, who then call find_package(enfilade).
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/enfilade)
install(TARGETS enfilade EXPORT enfilade-targets)
install(DIRECTORY cpp/enfilade ${released_headers}/enfilade DESTINATION include FILES_MATCHING PATTERN "*.hpp")
install(EXPORT enfilade-targets NAMESPACE enfilade:: DESTINATION ${package_dir})
write_basic_package_version_file(enfilade-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/enfilade-config.cmake ${PROJECT_BINARY_DIR}/enfilade-config-version.cmake
        DESTINATION ${package_dir})
