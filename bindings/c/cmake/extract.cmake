# Copies the library's own object from cargo's ARCHIVE to OBJECT. The other members are Rust's
# `memcpy`, maths and arithmetic, which would replace the firmware's.
cmake_minimum_required(VERSION 3.21)

set(members ${OBJECT}.members)
file(REMOVE_RECURSE ${members})
file(ARCHIVE_EXTRACT INPUT ${ARCHIVE} DESTINATION ${members} PATTERNS vmrp_c-*)
file(GLOB own ${members}/*)
file(COPY_FILE ${own} ${OBJECT} ONLY_IF_DIFFERENT)
