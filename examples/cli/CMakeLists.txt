qpml_depend(CLI11 https://github.com/CLIUtils/CLI11.git v2.4.2)

# Only training.cpp has to be fast. It comes first, so that the linker keeps its copy of any shared function.
qpml_program(qpml_command training.cpp commands.cpp main.cpp)
set_source_files_properties(commands.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)
set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS -O0)
set_target_properties(qpml_command PROPERTIES OUTPUT_NAME qpml RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(qpml_command PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json)
if(QPML_MPI)
  target_compile_definitions(qpml_command PRIVATE QPML_MPI)
  target_link_libraries(qpml_command PRIVATE MPI::MPI_CXX)
endif()

if(QPML_INSTALL)
  install(TARGETS qpml_command)
  install(DIRECTORY ../models DESTINATION ${CMAKE_INSTALL_DATADIR}/qpml)
endif()
