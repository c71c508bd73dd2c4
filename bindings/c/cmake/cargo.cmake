# The target `vmrp_cargo`, which makes the files `object` and `sizes`.
set(object ${PROJECT_BINARY_DIR}/$<CONFIG>/vmrp${CMAKE_C_OUTPUT_EXTENSION})
set(sizes ${PROJECT_BINARY_DIR}/vmrp_sizes.h)

set(cargo ${CMAKE_COMMAND} -E env)
foreach(setting METHOD MAX_PARAMS MAX_RESIDUALS MAX_LIMITS POINTS_PER_PARAM)
  list(APPEND cargo VMRP_${setting}=${VMRP_${setting}})
endforeach()
# A .cargo/config.toml above the build may set a board's target and flags.
set(run_on_host ${cargo} CARGO_ENCODED_RUSTFLAGS= cargo --quiet run --target=${host_target})
list(APPEND cargo cargo --quiet)
set(package --manifest-path ${PROJECT_SOURCE_DIR}/Cargo.toml --target-dir ${VMRP_CARGO_DIR})

set(profile release)
set(profile $<IF:$<CONFIG:Debug>,debuggable,${profile}>)
set(profile $<IF:$<CONFIG:MinSizeRel>,min-size-rel,${profile}>)
set(profile $<IF:$<CONFIG:RelWithDebInfo>,rel-with-deb-info,${profile}>)

# It always runs, since only cargo knows what is out of date.
add_custom_target(vmrp_cargo
  COMMAND ${cargo} build ${package} --profile ${profile} --target=${rust_target}
    ${VMRP_CARGO_OPTIONS}
  COMMAND ${CMAKE_COMMAND} -DARCHIVE=${VMRP_CARGO_DIR}/${rust_target}/${profile}/${archive}
    -DOBJECT=${object} -P ${CMAKE_CURRENT_LIST_DIR}/extract.cmake
  COMMAND ${run_on_host} ${package} --example sizes -- ${sizes}.new
  COMMAND ${CMAKE_COMMAND} -E copy_if_different ${sizes}.new ${sizes}
  BYPRODUCTS ${object} ${sizes}
  COMMAND_EXPAND_LISTS VERBATIM)
