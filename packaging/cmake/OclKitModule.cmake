# oclkit_add_module(NAME source... [OPTIONS oclcc-option...])
#
# Makes the static library NAME from device sources, objects and archives. What links it finds its stubs, for each
# language that the project has enabled. The target's definitions and include directories reach the device.
cmake_policy(PUSH)
cmake_policy(VERSION 3.20)

# Module oclkit is prebuilt for the gfortran that built the toolkit. Compiling its source serves every compiler.
function(_oclkit_add_fortran_api)
  if(TARGET oclkit_fortran)
    return()
  endif()
  get_target_property(oclcc OclKit::oclcc IMPORTED_LOCATION)
  cmake_path(SET source NORMALIZE "${oclcc}/../../include/oclkit/oclkit.f90")
  set(modules "${CMAKE_BINARY_DIR}/oclkit-modules")
  add_library(oclkit_fortran STATIC "${source}")
  set_target_properties(oclkit_fortran PROPERTIES Fortran_MODULE_DIRECTORY "${modules}" POSITION_INDEPENDENT_CODE ON)
  target_include_directories(oclkit_fortran PUBLIC "${modules}")
  target_compile_options(oclkit_fortran PRIVATE -O0)
  target_link_libraries(oclkit_fortran PUBLIC OclKit::OclKit)
endfunction()

function(oclkit_add_module name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" OPTIONS)
  if(NOT arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "oclkit_add_module(${name}) has no source")
  endif()
  if(NOT name MATCHES "^[A-Za-z_][A-Za-z0-9_]*$")
    message(FATAL_ERROR "oclkit_add_module: '${name}' names the stubs too, so it must be a C identifier")
  endif()
  set(directory "${CMAKE_CURRENT_BINARY_DIR}/${name}.ocl")
  file(MAKE_DIRECTORY "${directory}/device")

  # The host's /usr/include must not come before the device's C library.
  set(includes "$<FILTER:$<TARGET_PROPERTY:${name},INCLUDE_DIRECTORIES>,EXCLUDE,^/usr/include/?$>")
  set(definitions "$<TARGET_PROPERTY:${name},COMPILE_DEFINITIONS>")
  set(options "$<$<CONFIG:Debug,RelWithDebInfo>:-g>" ${arg_OPTIONS})

  set(objects)
  set(fortran_objects)
  foreach(source IN LISTS arg_UNPARSED_ARGUMENTS)
    cmake_path(ABSOLUTE_PATH source NORMALIZE)
    if(source MATCHES "\\.[oa]$")
      list(APPEND objects "${source}")
      continue()
    endif()
    cmake_path(GET source FILENAME file)
    list(LENGTH objects number)
    set(object "${directory}/device/${number}-${file}.o")
    # A Fortran file may use the modules of those that are listed before it.
    set(earlier)
    if(NOT source MATCHES "\\.(c|cl)$")
      set(earlier ${fortran_objects})
      list(APPEND fortran_objects "${object}")
    endif()
    add_custom_command(
      OUTPUT "${object}"
      COMMAND OclKit::oclcc -c "${source}" -o "${object}" -MMD -MF "${object}.d" -J "${directory}/device" ${options}
              "$<$<NOT:$<STREQUAL:${includes},>>:-I$<JOIN:${includes},;-I>>"
              "$<$<NOT:$<STREQUAL:${definitions},>>:-D$<JOIN:${definitions},;-D>>"
      DEPENDS "${source}" ${earlier} OclKit::oclcc
      DEPFILE "${object}.d"
      COMMENT "Compiling ${file} for the device"
      COMMAND_EXPAND_LISTS VERBATIM)
    list(APPEND objects "${object}")
  endforeach()

  set(stem "${directory}/${name}")
  set(outputs "${stem}.o")
  if(CMAKE_CXX_COMPILER_LOADED)
    set(language CXX)
    list(APPEND outputs "${stem}.hpp")
    list(APPEND options "--header=${stem}.hpp")
  endif()
  if(CMAKE_C_COMPILER_LOADED)
    set(language C)
    # A module named math must not hide <math.h>.
    set(header "${stem}.h")
    if(EXISTS "/usr/include/${name}.h")
      set(header "${stem}.ocl.h")
    endif()
    list(APPEND outputs "${header}")
    list(APPEND options "--c-header=${header}")
  endif()
  if(CMAKE_Fortran_COMPILER_LOADED)
    set(language Fortran)
    list(APPEND outputs "${stem}.f90")
    list(APPEND options "--fortran-module=${stem}.f90")
  endif()
  add_custom_command(
    OUTPUT ${outputs}
    COMMAND OclKit::oclcc ${objects} -o "${stem}.o" ${options}
    DEPENDS ${objects} OclKit::oclcc
    COMMENT "Linking device module ${name}"
    COMMAND_EXPAND_LISTS VERBATIM)

  add_library(${name} STATIC ${outputs})
  set_target_properties(${name} PROPERTIES LINKER_LANGUAGE ${language} POSITION_INDEPENDENT_CODE ON)
  target_include_directories(${name} INTERFACE "${directory}")
  if(CMAKE_Fortran_COMPILER_LOADED)
    _oclkit_add_fortran_api()
    set_target_properties(${name} PROPERTIES Fortran_MODULE_DIRECTORY "${directory}")
    target_link_libraries(${name} PUBLIC oclkit_fortran)
  else()
    target_link_libraries(${name} PUBLIC OclKit::OclKit)
  endif()
endfunction()

cmake_policy(POP)
