# Host codes, whose units are compiled with flags of their own. Each exits with 0 if all is well.
function(qpml_host name)
  qpml_program(host_${name} make.cpp use.cpp)
  target_compile_options(host_${name} PRIVATE ${ARGN})
  add_test(NAME host_${name} COMMAND host_${name})
endfunction()

set(QPML_NATIVE OFF)
qpml_host(fast_math -ffast-math)
target_link_options(host_fast_math PRIVATE -ffast-math)

if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  qpml_host(avx2)
  set_source_files_properties(use.cpp PROPERTIES COMPILE_OPTIONS "$<TARGET_PROPERTY:WIDER_FLAGS>")
  set_target_properties(host_avx2 PROPERTIES WIDER_FLAGS "-mavx2;-mfma")
endif()
