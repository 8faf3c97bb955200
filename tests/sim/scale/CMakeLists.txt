# A small operator for the simulator's tests, written without opgen: y = x * factor + bias.
set(UNITS "ascend910b" "ascend950")
set(FOLDERS "arch22" "arch22")
add_modules_sources(DIR ${CMAKE_CURRENT_SOURCE_DIR} OPTYPE scale ACLNNTYPE aclnn COMPUTE_UNIT ${UNITS} TILING_DIR ${FOLDERS})
