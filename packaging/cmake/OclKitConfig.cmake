# find_package(OclKit): the targets OclKit::OclKit and OclKit::oclcc, and oclkit_add_module. See docs/install.md.
if(CMAKE_VERSION VERSION_LESS 3.20)
  set(OclKit_FOUND FALSE)
  set(OclKit_NOT_FOUND_MESSAGE "OclKit needs CMake 3.20 or later, and this is ${CMAKE_VERSION}")
  return()
endif()

get_filename_component(OclKit_PREFIX "${CMAKE_CURRENT_LIST_DIR}" REALPATH)
get_filename_component(OclKit_PREFIX "${OclKit_PREFIX}/../../.." ABSOLUTE)

# FindOpenCL fails in a project that has only Fortran.
find_library(OpenCL_LIBRARY OpenCL)
find_path(OpenCL_INCLUDE_DIR CL/cl.h)
if(NOT OpenCL_LIBRARY OR NOT OpenCL_INCLUDE_DIR)
  set(OclKit_FOUND FALSE)
  set(OclKit_NOT_FOUND_MESSAGE
      "OpenCL was not found: install ocl-icd-opencl-dev, or set OpenCL_LIBRARY and OpenCL_INCLUDE_DIR")
  return()
endif()

if(NOT TARGET OclKit::OclKit)
  add_executable(OclKit::oclcc IMPORTED)
  set_target_properties(OclKit::oclcc PROPERTIES IMPORTED_LOCATION "${OclKit_PREFIX}/bin/oclcc")

  if(OclKit_SHARED)
    add_library(OclKit::OclKit SHARED IMPORTED)
    set_target_properties(OclKit::OclKit PROPERTIES IMPORTED_LOCATION "${OclKit_PREFIX}/lib/libOclWrapper.so")
  else()
    add_library(OclKit::OclKit STATIC IMPORTED)
    set_target_properties(OclKit::OclKit PROPERTIES IMPORTED_LOCATION "${OclKit_PREFIX}/lib/libOclWrapper.a")
  endif()
  set_target_properties(OclKit::OclKit PROPERTIES
    INTERFACE_INCLUDE_DIRECTORIES "${OclKit_PREFIX}/include;${OpenCL_INCLUDE_DIR}"
    INTERFACE_LINK_LIBRARIES "${OpenCL_LIBRARY};stdc++;m")
  if(CMAKE_CXX_COMPILER_LOADED)
    set_target_properties(OclKit::OclKit PROPERTIES INTERFACE_COMPILE_FEATURES cxx_std_17)
  endif()
endif()

include("${CMAKE_CURRENT_LIST_DIR}/OclKitModule.cmake")
