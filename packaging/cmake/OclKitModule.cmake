# oclkit_add_module(NAME source... [OPTIONS oclcc-option...])
#
# Makes the static library NAME from device sources, objects and archives. What links it finds its stubs, for each
# language that the project has enabled. The device gets the macros, headers and layouts of the host's compilers.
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

# The targets below a directory that link a module directly.
function(_oclkit_find_users name directory result)
  get_directory_property(targets DIRECTORY "${directory}" BUILDSYSTEM_TARGETS)
  get_directory_property(children DIRECTORY "${directory}" SUBDIRECTORIES)
  set(users)
  foreach(target IN LISTS targets)
    get_property(libraries TARGET ${target} PROPERTY LINK_LIBRARIES)
    if(name IN_LIST libraries)
      list(APPEND users ${target})
    endif()
  endforeach()
  foreach(child IN LISTS children)
    _oclkit_find_users(${name} "${child}" more)
    list(APPEND users ${more})
  endforeach()
  set(${result} ${users} PARENT_SCOPE)
endfunction()

# Runs once the whole project has been read, since flags may be set after the module is added.
function(_oclkit_collect_flags name)
  get_property(directory TARGET ${name} PROPERTY SOURCE_DIR)
  get_directory_property(build_type DIRECTORY "${directory}" DEFINITION CMAKE_BUILD_TYPE)
  foreach(language C CXX Fortran)
    get_directory_property(common DIRECTORY "${directory}" DEFINITION CMAKE_${language}_FLAGS)
    foreach(type "" ${build_type} ${CMAKE_CONFIGURATION_TYPES})
      string(TOUPPER "${type}" type)
      get_directory_property(more DIRECTORY "${directory}" DEFINITION CMAKE_${language}_FLAGS_${type})
      set_property(TARGET ${name} PROPERTY OCLKIT_FLAGS_${language}_${type} "${common} ${more}")
    endforeach()
  endforeach()

  # One module serves all its users, so it can follow only what they agree on.
  _oclkit_find_users(${name} "${CMAKE_SOURCE_DIR}" users)
  foreach(property COMPILE_DEFINITIONS COMPILE_OPTIONS)
    unset(shared)
    foreach(user IN LISTS users)
      get_property(own TARGET ${user} PROPERTY ${property})
      if(NOT DEFINED shared)
        set(shared "${own}")
      elseif(NOT shared STREQUAL own)
        # Taking out one word of an option or of a generator expression would break it.
        list(FILTER shared INCLUDE REGEX "^(-[DUf])?[A-Za-z_][^<>]*$|^[$]<.*>$")
        if(property STREQUAL COMPILE_OPTIONS)
          list(FILTER shared INCLUDE REGEX "^[-$]")
        endif()
        foreach(item IN LISTS shared)
          if(NOT item IN_LIST own)
            list(REMOVE_ITEM shared "${item}")
          endif()
        endforeach()
        set(shared "${shared}")
      endif()
    endforeach()
    set_property(TARGET ${name} PROPERTY OCLKIT_USERS_${property} "${shared}")
  endforeach()
endfunction()

# For each language, describes the host's flags to OclKitPrepare.cmake, and has that run before the module is built.
function(_oclkit_prepare name directory outputs)
  cmake_language(EVAL CODE "cmake_language(DEFER DIRECTORY [[${CMAKE_SOURCE_DIR}]] CALL _oclkit_collect_flags ${name})")
  set(of "$<TARGET_PROPERTY:${name}")
  set(evaluated "$<TARGET_GENEX_EVAL:${name},${of}")
  file(GENERATE OUTPUT "${directory}/$<COMPILE_LANGUAGE>-$<CONFIG>.cmake" CONTENT "
    set(definitions [===[${evaluated},OCLKIT_USERS_COMPILE_DEFINITIONS>>;${of},COMPILE_DEFINITIONS>]===])
    set(standard [===[${of},CXX_STANDARD>]===])
    set(includes [===[${of},INCLUDE_DIRECTORIES>]===])
    set(flags [===[${of},OCLKIT_FLAGS_$<COMPILE_LANGUAGE>_$<UPPER_CASE:$<CONFIG>>> ${of},COMPILE_FLAGS>]===])
    set(options [===[${evaluated},OCLKIT_USERS_COMPILE_OPTIONS>>;${of},COMPILE_OPTIONS>]===])\n")
  list(JOIN outputs "\n" lines)
  file(WRITE "${directory}/outputs" "${lines}\n")
  add_custom_target(oclkit-prepare-${name}
    COMMAND "${CMAKE_COMMAND}" "-DDIRECTORY=${directory}" "-DCONFIG=$<CONFIG>"
            -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/OclKitPrepare.cmake"
    BYPRODUCTS "${directory}/c.flags" "${directory}/cxx.flags" "${directory}/cl.flags" "${directory}/fortran.flags"
               "${directory}/found"
    COMMENT "Checking the flags and headers of ${name}"
    VERBATIM)
  add_dependencies(${name} oclkit-prepare-${name})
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

  set(options "$<$<CONFIG:Debug,RelWithDebInfo>:-g>" ${arg_OPTIONS})

  set(objects)
  set(compiled)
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
    if(source MATCHES "\\.(c|cl)$")
      set(flags "${directory}/device/${CMAKE_MATCH_1}.flags")
    elseif(source MATCHES "\\.(cc|cpp|cxx|c[+][+]|C)$")
      set(flags "${directory}/device/cxx.flags")
    else()
      set(flags "${directory}/device/fortran.flags")
      set(earlier ${fortran_objects})
      list(APPEND fortran_objects "${object}")
    endif()
    add_custom_command(
      OUTPUT "${object}"
      COMMAND OclKit::oclcc -c "${source}" -o "${object}" -MMD -MF "${object}.d" -J "${directory}/device" ${options}
              "--lookups=${object}.lookups" "@${flags}"
      DEPENDS "${source}" "${flags}" "${directory}/device/found" ${earlier} OclKit::oclcc
      DEPFILE "${object}.d"
      COMMENT "Compiling ${file} for the device"
      COMMAND_EXPAND_LISTS VERBATIM)
    list(APPEND objects "${object}")
    list(APPEND compiled "${object}")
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
    COMMAND OclKit::oclcc ${objects} -o "${stem}.o" -MMD -MF "${stem}.o.d" "--lookups=${stem}.o.lookups" ${options}
    DEPENDS ${objects} "${directory}/device/found" OclKit::oclcc
    DEPFILE "${stem}.o.d"
    COMMENT "Linking device module ${name}"
    COMMAND_EXPAND_LISTS VERBATIM)

  add_library(${name} STATIC ${outputs})
  set_target_properties(${name} PROPERTIES LINKER_LANGUAGE ${language} POSITION_INDEPENDENT_CODE ON)
  _oclkit_prepare(${name} "${directory}/device" "${stem}.o;${compiled}")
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
