# Builds for Windows on another system, with the Clang and libc++ that Zig carries. MinGW's GCC frees
# a thread's variables before it destroys them, and its std::filesystem knows no links or shares.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES ZIG_TOOLS)
set(CMAKE_C_COMPILER ${ZIG_TOOLS}/cc)
set(CMAKE_CXX_COMPILER ${ZIG_TOOLS}/c++)
set(CMAKE_RC_COMPILER ${ZIG_TOOLS}/rc)
set(CMAKE_AR ${ZIG_TOOLS}/ar)
set(CMAKE_RANLIB ${ZIG_TOOLS}/ranlib)
# Without evex512, Zig rejects AVX-512 even in the functions that target it. Zig also rebuilds its
# own libraries for each choice of -O and -s, so CMake's test compiles use the program's flags.
set(flags "-target x86_64-windows-gnu -mcpu=baseline+evex512 -O2 -s")
set(CMAKE_C_FLAGS_INIT ${flags})
set(CMAKE_CXX_FLAGS_INIT ${flags})
set(THENCE_PRECOMPILED ${CMAKE_CURRENT_LIST_DIR}/standard_headers.h)
